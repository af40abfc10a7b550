import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { BuildLog } from "../../../scripts/lib/progress.js";
import { bin } from "../../../scripts/lib/shell.js";
import { commandPath, folderWith, root, rowtree } from "../support/index.js";

test("a bundle of one function holds its options, and no other function's", () => {
  const flags = ["--bundle", "--minify", "--format=esm", "--tsconfig-raw={}"];
  const input = 'export { readCsv } from "rowtree"';
  const { stdout } = spawnSync(bin("esbuild"), flags, { cwd: root, input, encoding: "utf8", maxBuffer: Infinity });
  expect(stdout).toContain("raggedRight");
  const others = ["ignoreNestedChildNodes", "timeZoneMode", "maxCandidates"];
  expect(others.filter((text) => stdout.includes(text))).toEqual([]);
});

test("a plain run of the command loads no package but commander", () => {
  const cwd = folderWith({ "a.csv": "a\n1\n" });
  const env = { ...process.env, NODE_DEBUG: "module,esm" };
  const { stdout, stderr } = rowtree(["read-csv", "a.csv"], { cwd, env });
  expect(stdout).toBe('{"a":"1"}\n');
  expect([...new Set(stderr.match(/(?<=node_modules\/)[\w@.-]+(?=\/)/g))]).toEqual(["commander"]);
});

test("of a build's output, only the diagnostics are kept", () => {
  const log = new BuildLog();
  const printed = [
    "[1/4] Building a.o",
    "FAILED: b.o",
    "em++ -c b.cpp",
    "b.cpp:1:1: error: no",
    "ninja: build stopped.",
  ];
  for (const line of printed) log.add(line);
  expect(log).toMatchObject({ percent: 25, diagnostics: ["b.cpp:1:1: error: no"] });
});

test("each package that the command requires has an entry for that", () => {
  const names = readFileSync(commandPath, "utf8").match(/(?<=require\(")[^"]+/g);
  const script = `${JSON.stringify(names)}.forEach((name) => require.resolve(name))`;
  expect(names).toContain("undici");
  expect(spawnSync(process.execPath, ["-e", script], { cwd: root, encoding: "utf8" }).stderr).toBe("");
});
