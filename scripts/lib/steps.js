// The build's steps. Each runs only if its inputs changed since it last succeeded.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bin, ensureNpmPackages, root, run, say } from "./shell.js";
import { emscriptenBuild } from "./toolchain.js";
import { builtWasm, isQuickLink, WASM_FILES } from "./wasm.js";

/**
 * The files at or below these paths, relative to the root.
 * @param {string[]} paths
 * @returns {string[]}
 */
export function filesIn(...paths) {
  return paths.flatMap((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [path] : [];
    const names = readdirSync(join(root, path)).filter((name) => name !== "dist");
    return filesIn(...names.toSorted().map((name) => `${path}/${name}`));
  });
}

/** @typedef {{ inputs: string[], output: string }} Files */

/**
 * @param {string} name
 * @param {Files} files
 */
function stateOf(name, { inputs, output }) {
  const hash = createHash("sha1");
  for (const file of filesIn(...inputs)) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const stamp = join(root, "build", `${name.replaceAll(" ", "-")}.stamp`);
  const isCurrent = existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest;
  return { digest, stamp, isCurrent };
}

/**
 * @param {string} name
 * @param {Files} files
 * @param {() => unknown} build
 */
async function step(name, files, build) {
  const { digest, stamp, isCurrent } = stateOf(name, files);
  if (isCurrent) return;
  say(`building the ${name}`);
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(stamp, digest);
}

/** @returns {[string, Files]} */
const wasmStep = () => [
  isQuickLink() ? "quick wasm" : "wasm",
  { inputs: ["cpp", "cmake", "CMakeLists.txt"], output: builtWasm("rowtree.wasm") },
];

const packageInputs = () => [
  ...WASM_FILES.map((name) => builtWasm(name)),
  "js",
  "package.json",
  "package-lock.json",
  "scripts/lib/bundle.js",
  "scripts/lib/command.js",
  "scripts/lib/slim.js",
];

/** What the command and the library need to run. */
export async function buildRuntime() {
  await step(...wasmStep(), emscriptenBuild);
  ensureNpmPackages();
  await step("package", { inputs: packageInputs(), output: "dist/cli.cjs" }, async () => {
    await (await import("./bundle.js")).bundleLibrary();
    await (await import("./command.js")).bundleCommand();
  });
}

/** The least with which the command runs: one quick module, unless the optimised ones are there and up to date. */
export async function buildToRun() {
  if (!stateOf(...wasmStep()).isCurrent) process.env.ROWTREE_QUICK_LINK = "1";
  await buildRuntime();
}

/** What is published. */
export async function buildPackage() {
  await buildRuntime();
  const inputs = ["js", "tsconfig.json", "scripts/lib/option-docs.js"];
  await step("types", { inputs, output: "dist/types/index.d.ts" }, async () => {
    rmSync(join(root, "dist/types"), { recursive: true, force: true });
    run(bin("tsc"), ["--noEmit", "false", "--noCheck", "--emitDeclarationOnly", "--outDir", "dist/types"]);
    await (await import("./option-docs.js")).documentOptions();
  });
  await step(
    "CommonJS",
    { inputs: [...packageInputs(), "scripts/lib/commonjs.js"], output: "dist/cjs/index.js" },
    async () => {
      const { bundleCommonJs } = await import("./commonjs.js");
      await bundleCommonJs();
    },
  );
}

export async function buildEverything() {
  await buildPackage();
  const inputs = [...packageInputs(), "web-demo", "examples", "NOTICES.md", "scripts/build-page.js"];
  await step("page", { inputs, output: "web-demo/dist/index.html" }, async () => {
    const { buildPage } = await import("../build-page.js");
    await buildPage();
  });
}
