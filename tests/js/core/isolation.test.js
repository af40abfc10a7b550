// What a run leaves behind, and what it can do to its neighbours.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, root } from "../support/index.js";

function runModule(code, ...flags) {
  const prelude = 'import * as rowtree from "rowtree"; import { fromFile } from "rowtree/node";';
  const args = [...flags, "--input-type=module", "-e", prelude + code];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("runs that end, fail, throw, abort or are dropped leave no descriptor open", () => {
  const table = join(folderWith({ "spaced.csv": "a, b\n1, 2\n" }), "spaced.csv");
  const args = ["--expose-gc", "tests/bench/program.js", "endings", table, "100"];
  const { stderr, status } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect([stderr, status]).toEqual(["", 0]);
});

test("a job that runs out of memory says so, and harms neither a running job nor the next", () => {
  const outcome = runModule(
    `const neighbour = rowtree.readCsv("a\\n" + "1\\n".repeat(1e6)).batches();
     let rows = (await neighbour.next()).value.length;
     const error = await rowtree.csvToXml('"' + "x".repeat(40e6) + '"').blob().catch((thrown) => thrown);
     for await (const batch of neighbour) rows += batch.length;
     const [{ option }] = error.remedies;
     const named = await rowtree.csvToXml('"' + "x".repeat(40e6) + '"', { [option]: 2 ** 20 }).blob().catch((thrown) => thrown);
     console.log(JSON.stringify([error.code, named.code, rows, await rowtree.readCsv("a\\n2").toArray()]));`,
    "--wasm-max-mem-pages=512",
  );
  expect(outcome).toEqual(["LIMIT_MEMORY", "LIMIT_RECORD_BYTES", 1e6, [{ a: "2" }]]);
});

test("text() past the engine's longest string points to streaming", () => {
  const outcome = runModule(
    `const rows = Buffer.from(("&".repeat(999) + "\\n").repeat(1000));
     const source = (async function* () { for (let count = 0; count < 300; count++) yield rows; })();
     const { code, message } = await rowtree.csvToXml(source).text().catch((thrown) => thrown);
     console.log(JSON.stringify([code, message]));`,
  );
  expect(outcome).toEqual(["LIMIT_STRING", expect.stringContaining("stream()")]);
});

test("the wrong module is named as such, and forgotten once the right one is given", () => {
  const outcome = runModule(
    `await rowtree.init({ wasm: "dist/rowtree-schema.wasm" });
     const error = await rowtree.readCsv("a\\n1").toArray().catch((thrown) => thrown);
     await rowtree.init({ wasm: "dist/rowtree.wasm" });
     console.log(JSON.stringify([error.code, await rowtree.readCsv("a\\n1").toArray()]));`,
  );
  expect(outcome).toEqual(["WASM_LOAD", [{ a: "1" }]]);
});

test("many files are opened one at a time", () => {
  const folder = folderWith({ "a.csv": "a,b\n" });
  const outcome = runModule(
    `import { readdirSync } from "node:fs";
     const open = () => readdirSync("/dev/fd").length;
     const counts = [];
     const files = Array.from({ length: 200 }, () => fromFile(${JSON.stringify(join(folder, "a.csv"))}));
     const conversion = rowtree.csvToXml(files);
     await conversion.writeTo(() => counts.push(open()));
     console.log(JSON.stringify([Math.max(...counts) - open(), (await conversion.report).rowsWritten]));`,
  );
  expect(outcome[0]).toBeLessThanOrEqual(1);
  expect(outcome[1]).toBe(200);
});
