// Which files of a zip or a folder are read.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { convert, toZip, xmlToCsv } from "rowtree";
import { failureOf, folderWith, rowtree } from "../support/index.js";
import { bytesOf, unzip, warningsOf, zipOf } from "./support.js";

const item = (name) => `<s><i>${name}</i></s>`;

async function outcomeOf(conversion) {
  const lines = (await conversion.text()).trim().split("\r\n");
  return [lines, warningsOf(await conversion.report).map(({ cause }) => cause)];
}

test("text is a table if it has the header of the others, in any order and below a title", async () => {
  const zip = await zipOf({
    "1.csv": "item,qty\nLamp,3\n",
    "2.txt": 'February\n\n"Qty";"Item"\n4;Desk\n5;Chair\n',
    "notes.txt": "Ask the office, or Ada.\nThanks, Bo\n",
    README: "item,qty\n",
  });
  expect(await outcomeOf(convert(zip, { to: "csv" }))).toEqual([
    ["item,qty", "Lamp,3", "Desk,4", "Chair,5"],
    ['left out 2 files with no data like the others: "notes.txt", "README"', expect.stringContaining("February")],
  ]);
});

test("XML is read by its content, also from a zip in the zip, but a schema or a picture is not", async () => {
  const inner = await zipOf({ "c.camt": item("c") });
  const zip = await zipOf({
    "a.xml": item("a"),
    b: item("b"),
    "more.zip": inner,
    "s.xsd": "<schema/>",
    "t.svg": "<svg/>",
  });
  expect(await outcomeOf(xmlToCsv(zip, { nodePath: "//i", includeInputFile: true }))).toEqual([
    ["i,SYS.INPUTFILE", "a,input/a.xml", "b,input/b", "c,input/more.zip/c.camt"],
    ['left out 2 files with no XML data: "s.xsd", "t.svg"'],
  ]);
});

test("zips inside a zip share its limit on expansion, and have one on their depth", async () => {
  const large = await zipOf({ "a.xml": item(" ".repeat(40 * 2 ** 20)) });
  const two = xmlToCsv(await zipOf({ "1.zip": large, "2.zip": large }), {
    nodePath: "/s",
    columns: ["@k"],
    optionalColumns: ["@k"],
    maxExpansion: 2,
  });
  await failureOf(two.text());
  expect((await two.report).files.map(({ error }) => error?.code)).toEqual([undefined, "LIMIT_EXPANSION"]);
  let nested = await zipOf({ "a.xml": item("a") });
  for (let depth = 0; depth < 3; depth++) nested = await zipOf({ "in.zip": nested });
  expect((await failureOf(xmlToCsv(nested).text())).code).toBe("ZIP_UNSUPPORTED");
});

test("a linked folder is read, and one that leads back only once", () => {
  const cwd = folderWith({ "in/1.xml": item("a"), "elsewhere/2.xml": item("b") });
  symlinkSync(join(cwd, "elsewhere"), join(cwd, "in/linked"));
  symlinkSync(join(cwd, "in"), join(cwd, "elsewhere/back"));
  expect(rowtree(["xml-to-csv", "in", "--node-path", "//i"], { cwd })).toMatchObject({
    stdout: "i\r\na\r\nb\r\n",
    stderr: "",
  });
});

test("a large entry says in its local header that its sizes are Zip64, and a small one does not", async () => {
  const large = "x".repeat(20 * 2 ** 20);
  const zip = Buffer.from(
    await bytesOf(
      toZip([
        { name: "large.txt", data: large },
        { name: "small.txt", data: "x" },
      ]),
    ),
  );
  const headerOf = (name) => {
    const at = zip.indexOf(name) - 30;
    return { version: zip.readUInt16LE(at + 4), size: zip.readUInt32LE(at + 22), extra: zip.readUInt16LE(at + 28) };
  };
  expect(headerOf("large.txt")).toEqual({ version: 45, size: 2 ** 32 - 1, extra: 20 });
  expect(zip.readBigUInt64LE(zip.indexOf("small.txt") - 30 - 8)).toBe(BigInt(large.length));
  expect(headerOf("small.txt")).toEqual({ version: 20, size: 0, extra: 0 });
  expect((await unzip(zip))["large.txt"]).toHaveLength(large.length);
});
