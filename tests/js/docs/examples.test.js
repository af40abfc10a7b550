// Runs the manual's `js`, `ts` and `sh` blocks in order, each page in one folder. A block marked `output` is what the one
// before it prints, and one marked `no-run` needs a browser or a network.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { transformSync } from "esbuild";
import { examplesOf, installedFolder, pages } from "./pages.js";

const normal = (text) => text.replaceAll("\r\n", "\n").trimEnd();
const withExamples = pages
  .map(({ name, text }) => [name, examplesOf(text).filter(({ runs }) => runs)])
  .filter(([, list]) => list.length > 0);

describe.each(withExamples)("%s", (_, examples) => {
  let cwd;
  test.each(examples)("the example at line $line", ({ language, code, output }) => {
    cwd ??= installedFolder();
    writeFileSync(join(cwd, ".example.mjs"), language === "ts" ? transformSync(code, { loader: "ts" }).code : code);
    const command = language === "sh" ? code : `"${process.execPath}" .example.mjs`;
    const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
    const { status, stdout } = spawnSync("bash", ["-ec", `exec 2>&1\n${command}`], { cwd, env, encoding: "utf8" });
    // An example that shows an error ends with it.
    const shown = output === undefined ? { status: 0 } : { printed: normal(output) };
    expect({ status, printed: normal(stdout) }).toMatchObject(shown);
  });
});
