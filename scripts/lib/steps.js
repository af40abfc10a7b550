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

/**
 * @param {string} name
 * @param {{ inputs: string[], output: string }} files
 * @param {() => unknown} build
 */
async function step(name, { inputs, output }, build) {
  const hash = createHash("sha1").update(String(isQuickLink));
  for (const file of filesIn(...inputs)) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  const stamp = join(root, "build", `${name}.stamp`);
  if (existsSync(join(root, output)) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  say(`building the ${name}`);
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(stamp, digest);
}

const PACKAGE_INPUTS = [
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
  await step(
    "wasm",
    { inputs: ["cpp", "cmake", "CMakeLists.txt"], output: builtWasm("rowtree.wasm") },
    emscriptenBuild,
  );
  ensureNpmPackages();
  await step("package", { inputs: PACKAGE_INPUTS, output: "dist/cli.cjs" }, async () => {
    await (await import("./bundle.js")).bundleLibrary();
    await (await import("./command.js")).bundleCommand();
  });
}

/** What is published. */
export async function buildPackage() {
  await buildRuntime();
  await step("types", { inputs: ["js", "tsconfig.json"], output: "dist/types/index.d.ts" }, () => {
    rmSync(join(root, "dist/types"), { recursive: true, force: true });
    run(bin("tsc"), ["--noEmit", "false", "--noCheck", "--emitDeclarationOnly", "--outDir", "dist/types"]);
  });
  await step(
    "CommonJS",
    { inputs: [...PACKAGE_INPUTS, "scripts/lib/commonjs.js"], output: "dist/cjs/index.js" },
    async () => {
      const { bundleCommonJs } = await import("./commonjs.js");
      await bundleCommonJs();
    },
  );
}

export async function buildEverything() {
  await buildPackage();
  const inputs = [...PACKAGE_INPUTS, "web-demo", "examples", "scripts/build-page.js"];
  await step("page", { inputs, output: "web-demo/dist/index.html" }, async () => {
    const { buildPage } = await import("../build-page.js");
    await buildPage();
  });
}
