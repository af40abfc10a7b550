// Runs the manual's `js` and `sh` blocks in order, each page in one folder. A block marked `output` is what the one
// before it prints, and one marked `no-run` needs a browser or a network.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { commandPath, folderWith, root } from "../support/index.js";
import { pages } from "./pages.js";

function examplesOf(text) {
  const blocks = [...text.matchAll(/^```(\w*) ?([\w-]*)\n(.*?)^```$/gms)];
  return blocks.flatMap(({ 1: language, 2: mark, 3: code, index }, at) => {
    if (!["js", "sh"].includes(language) || mark === "no-run") return [];
    const output = blocks[at + 1]?.[2] === "output" ? blocks[at + 1][3] : undefined;
    return [{ line: text.slice(0, index).split("\n").length, language, code, output }];
  });
}

function installedFolder() {
  const folder = folderWith();
  cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(root, join(folder, "node_modules/rowtree"));
  symlinkSync(commandPath, join(folder, "node_modules/.bin/rowtree"));
  return folder;
}

const normal = (text) => text.replaceAll("\r\n", "\n").trimEnd();
const withExamples = pages.map(({ name, text }) => [name, examplesOf(text)]).filter(([, list]) => list.length > 0);

describe.each(withExamples)("%s", (_, examples) => {
  let cwd;
  test.each(examples)("the example at line $line", ({ language, code, output }) => {
    cwd ??= installedFolder();
    writeFileSync(join(cwd, ".example.mjs"), code);
    const command = language === "js" ? `"${process.execPath}" .example.mjs` : code;
    const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
    const { status, stdout } = spawnSync("bash", ["-ec", `exec 2>&1\n${command}`], { cwd, env, encoding: "utf8" });
    // An example that shows an error ends with it.
    const shown = output === undefined ? { status: 0 } : { printed: normal(output) };
    expect({ status, printed: normal(stdout) }).toMatchObject(shown);
  });
});
