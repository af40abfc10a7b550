import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, root } from "../support/index.js";

function evaluate(script, cwd, env) {
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd, env, encoding: "utf8" });
}

test.each([
  ["as its SDK has it", "keg/bin", "4.0.10", true],
  ["as Homebrew has it", "keg/libexec", "4.0.10", true],
  ["but not if it is too old", "keg/libexec", "3.1.6", false],
])("Emscripten is found %s", (_, files, version, isFound) => {
  const folder = realpathSync(folderWith({ "keg/bin/emcc": "", [`${files}/emscripten-version.txt`]: version }));
  chmodSync(join(folder, "keg/bin/emcc"), 0o755);
  mkdirSync(join(folder, "bin"));
  symlinkSync("../keg/bin/emcc", join(folder, "bin/emcc"));
  const script = 'console.log((await import("./scripts/lib/toolchain.js")).installedEmscripten()?.folder)';
  expect(evaluate(script, root, { PATH: join(folder, "bin") }).stdout).toBe(
    `${isFound ? join(folder, files) : undefined}\n`,
  );
});

test("on a new machine, the scripts install the packages that they find programs with", () => {
  const cwd = folderWith({ "bin/npm": `#!/bin/sh\necho "$1" >&2; /bin/ln -s "${root}/node_modules" .` });
  chmodSync(join(cwd, "bin/npm"), 0o755);
  for (const name of ["scripts", "package.json", "package-lock.json"])
    cpSync(join(root, name), join(cwd, name), { recursive: true });
  const script =
    'await import("./scripts/lib/steps.js"); console.log((await import("./scripts/lib/shell.js")).which("npm"))';
  expect(evaluate(script, cwd, { PATH: join(cwd, "bin") })).toMatchObject({
    stdout: `${join(cwd, "bin/npm")}\n`,
    stderr: "rowtree: installing npm packages\ninstall\n",
  });
});
