// npm run lint [-- PATH...]: formatters, linters and the type checker. With --format it rewrites the files instead.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { ensureCondaPackage, ensureSystemPackages, hasHeader } from "./lib/install.js";
import { wrongImports } from "./lib/layers.js";
import { attempt, bin, ensureNpmPackages, main, root, say, SetupError } from "./lib/shell.js";
import { buildPackage, filesIn } from "./lib/steps.js";
import { pinnedEmscripten } from "./lib/toolchain.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { format: { type: "boolean" } } });
const files = filesIn(
  ...(positionals.length > 0 ? positionals : ["cpp", "js", "web-demo", "tests", "scripts", "examples"]),
);
const cpp = files.filter((file) => /\.(cpp|h)$/.test(file));
const scripts = files.filter((file) => /\.(tsx?|m?js)$/.test(file));
const styled = [...scripts, ...files.filter((file) => file.endsWith(".css"))];

const CLANG = "22";

/** @param {string} name */
const clangTool = (name) => join(ensureCondaPackage("clang-tools", CLANG), "bin", name);

/** The core is checked as the wasm sees it, and its tests as the native build does. */
function compilerFlags(/** @type {string} */ file) {
  const { folder } = pinnedEmscripten();
  const flags = ["-std=c++23", "-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Icpp", "-Itests/cpp"];
  // The tools come without the compiler's own headers.
  flags.push(`-resource-dir=${join(ensureCondaPackage(`clang-${CLANG}`, CLANG), "lib/clang", CLANG)}`);
  if (file.startsWith("tests/")) return flags;
  const sysroot = join(process.env.EM_CACHE ?? join(folder, "cache"), "sysroot");
  const wasm = ["--target=wasm32-unknown-emscripten", "-msimd128", "-fwasm-exceptions", `--sysroot=${sysroot}`];
  return [...flags, ...wasm, `-isystem${join(sysroot, "include/compat")}`];
}

/**
 * Covers all that clang-tidy's verdict on a file depends on, apart from the pinned toolchain.
 * @param {string} file
 * @param {string[]} args
 */
function fingerprint(file, args) {
  const hash = createHash("sha1").update(args.join(" "));
  const sources = new Set([".clang-tidy", file]);
  for (const source of sources) {
    const text = readFileSync(join(root, source), "utf8");
    hash.update(text);
    for (const [, name] of text.matchAll(/^#include "(.*)"/gm)) {
      const found = ["cpp", "tests/cpp", dirname(source)].find((folder) => existsSync(join(root, folder, name)));
      if (found) sources.add(join(found, name));
    }
  }
  return hash.digest("hex");
}

/** It takes seconds a file, so one that has passed as it is now is not checked again. */
async function tidy() {
  const queue = cpp.filter((file) => file.endsWith(".cpp"));
  // The benchmark's peer is checked too.
  if (queue.some((file) => file.includes("pugixml")))
    ensureSystemPackages({ "libpugixml-dev": () => hasHeader("pugixml.hpp") });
  const passed = join(root, "build/tidy");
  mkdirSync(passed, { recursive: true });
  let isClean = true;
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const args = ["--quiet", file, "--", ...compilerFlags(file)];
      const stamp = join(passed, fingerprint(file, args));
      if (existsSync(stamp)) continue;
      const findings = await new Promise((resolve) => {
        execFile(clangTool("clang-tidy"), args, { cwd: root }, (error, out, err) => resolve(error && out + err));
      });
      if (findings) process.stderr.write(findings);
      else writeFileSync(stamp, "");
      isClean &&= !findings;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return isClean;
}

function checkLayers() {
  const sources = filesIn("js").map((file) => [file, readFileSync(join(root, file), "utf8")]);
  const findings = wrongImports(Object.fromEntries(sources));
  for (const finding of findings) console.error(finding);
  return findings.length === 0;
}

await main(async () => {
  ensureNpmPackages();
  const formatters = {
    "clang-format": () =>
      cpp.length === 0 || attempt(clangTool("clang-format"), [...(values.format ? ["-i"] : ["-n", "-Werror"]), ...cpp]),
    oxfmt: () => styled.length === 0 || attempt(bin("oxfmt"), [values.format ? "--write" : "--check", ...styled]),
  };
  const projects = [".", "web-demo", "examples/upload-form"].filter((folder) =>
    existsSync(join(root, folder, "tsconfig.json")),
  );
  const linters = {
    // The page and the tests are checked against the package's declarations.
    build: () => scripts.length === 0 || buildPackage().then(() => true),
    tsc: () => scripts.length === 0 || projects.map((folder) => attempt(bin("tsc"), ["-p", folder])).every(Boolean),
    oxlint: () => scripts.length === 0 || attempt(bin("oxlint"), ["--type-aware", "--deny-warnings", ...scripts]),
    layers: () => scripts.length === 0 || checkLayers(),
    "clang-tidy": tidy,
  };
  const failed = [];
  for (const [name, check] of Object.entries(values.format ? formatters : { ...formatters, ...linters })) {
    if (!(await Promise.resolve(check()))) failed.push(name);
  }
  if (failed.length > 0) throw new SetupError(`findings from ${failed.join(", ")}`);
  say(values.format ? "formatted" : "no findings");
});
