// What a run says of its losses.
import { expect, test } from "@jest/globals";
import { csvToXml, read, writeXml } from "rowtree";
import { failureOf, folderWith, rowtree } from "../support/index.js";

const FILES = [
  { name: "a.csv", data: "n,t\n1,x\n" },
  { name: "b.csv", data: 'n,t\n2,"y\n' },
  { name: "c.csv", data: "n,t\n3,z\n" },
];

test("a failed file's rejection has that file's place, cause and remedies", async () => {
  const own = await failureOf(read(FILES[1]).toArray());
  const error = await failureOf(read(FILES).toArray());
  expect(error.toJSON()).toMatchObject({ code: "FILE_FAILED", file: "b.csv", line: 2, cause: own.cause });
  expect(error.remedies).toEqual([
    ...own.remedies,
    expect.objectContaining({ option: "allow", value: ["FILE_FAILED"] }),
  ]);
  expect(error.cause.code).toBe("CSV_UNCLOSED_QUOTE");
});

test("the cells layout needs no `allow`", async () => {
  const conversion = csvToXml([...FILES, "a\u0001\n"]);
  await conversion.text();
  expect((await conversion.report).losses).toEqual({ FILE_FAILED: 1, CHARACTERS_REMOVED: 1 });
});

test("the command writes the other files, and offers only the code that it lacks", () => {
  const cwd = folderWith({ "a.csv": FILES[0].data, "b.csv": "n,t\n2,y\u0001\n" });
  const { status, stdout, stderr } = rowtree(["convert", "a.csv", "b.csv", "--to", "xml"], { cwd });
  expect([status, stdout.includes("<t>x</t>"), stdout.includes("<n>2</n>")]).toEqual([3, true, false]);
  expect(stderr).toMatch(/b\.csv, line 2: .* --allow \S*CHARACTERS_REMOVED\S* accepts this\n$/);
  expect(stderr).not.toContain("FILE_FAILED");
});

test("losses are counted past the log's cap", async () => {
  const conversion = writeXml(`n,t\n${"1,x\u0001\n".repeat(250)}`, { allow: ["CHARACTERS_REMOVED"] });
  await conversion.text();
  expect(await conversion.report).toMatchObject({ losses: { CHARACTERS_REMOVED: 250 }, logEntriesOmitted: 150 });
});
