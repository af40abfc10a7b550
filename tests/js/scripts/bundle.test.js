import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { bin } from "../../../scripts/lib/shell.js";
import { commandPath, folderWith, root } from "../support/index.js";

test("a bundle of one function holds its options, and no other function's", () => {
  const flags = ["--bundle", "--minify", "--format=esm", "--tsconfig-raw={}"];
  const input = 'export { readCsv } from "rowtree"';
  const { stdout } = spawnSync(bin("esbuild"), flags, { cwd: root, input, encoding: "utf8" });
  expect(stdout).toContain("raggedRight");
  const others = ["ignoreNestedChildNodes", "timeZoneMode", "includeRecordName"];
  expect(others.filter((text) => stdout.includes(text))).toEqual([]);
});

test("the command starts from its code cache", () => {
  const code = `process.argv.push("--version"); console.log(require(process.argv[1]).script.cachedDataRejected)`;
  expect(spawnSync(process.execPath, ["-e", code, commandPath], { encoding: "utf8" }).stdout).toMatch(/^false$/m);
});

test.each([
  ["missing", (path) => rmSync(path)],
  ["not one", (path) => writeFileSync(path, "something else")],
])("the command runs when its code cache is %s", (_, spoil) => {
  const cwd = folderWith();
  cpSync(join(root, "dist"), cwd, { recursive: true, filter: (path) => !/[\\/](types|cjs)$/.test(path) });
  for (const name of readdirSync(cwd)) if (name.endsWith(".cache")) spoil(join(cwd, name));
  const run = spawnSync(process.execPath, ["cli.cjs", "read-csv"], { cwd, input: "a\n1\n", encoding: "utf8" });
  expect(run.stdout).toBe('{"a":"1"}\n');
});
