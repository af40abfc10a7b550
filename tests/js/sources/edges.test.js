// Sources that fail or change in ways which could pass unnoticed, or end the process.
import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, readCsv } from "rowtree";
import { fromFile } from "rowtree/node";
import { failureOf, folderWith, root } from "../support/index.js";

describe.each(["rowtree", "rowtree/worker"])("in a fresh process, %s", (entry) => {
  test("only rejects when a stream fails before its turn, or onProgress rejects", () => {
    const script = `
      import { createReadStream } from "node:fs";
      import { csvToXml, generateXml, xmlToCsv } from "${entry}";
      const missing = () => createReadStream("nope.csv");
      const later = (conversion) => new Promise((resolve) => setTimeout(resolve, 50)).then(() => conversion.text());
      for (const call of [
        () => csvToXml(missing()).text(),
        () => later(csvToXml(["a", { name: "b.csv", data: missing() }])),
        () => later(xmlToCsv("<a/>", { dtd: missing() })),
        () => later(generateXml("a", { schemas: { "a.xsd": missing() } }).jsonLines()),
        () => csvToXml("a,b", { onProgress: () => Promise.reject({ code: "MINE" }) }).text(),
      ]) console.log(await call().catch((error) => error.code));`;
    const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: root, encoding: "utf8" });
    expect([run.stderr, run.stdout]).toEqual(["", `${"SOURCE_READ\n".repeat(4)}MINE\n`]);
  });
});

test.each([
  ["cut", (path) => truncateSync(path, 1_500_000)],
  ["rewritten", (path) => writeFileSync(path, "9,9\n".repeat(1_000_000))],
])("a file that is %s during its only pass is an error", async (_, change) => {
  const path = join(folderWith({ "a.csv": "1,2\n".repeat(1_000_000) }), "a.csv");
  let changes = 0;
  const converting = csvToXml(fromFile(path)).writeTo(() => changes++ === 2 && change(path));
  expect((await failureOf(converting)).code).toBe("SOURCE_CHANGED");
});

test("a Request without `body`, as in Firefox, is read", async () => {
  const request = new Request("http://files.invalid/", { method: "POST", body: "a\n1\n" });
  Object.defineProperty(request, "body", { value: undefined });
  expect(await readCsv(request).toArray()).toEqual([{ a: "1" }]);
});
