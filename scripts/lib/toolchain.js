// Finds or installs the compilers, and runs CMake with them.
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { ensureCondaPackage } from "./install.js";
import { runBuild } from "./progress.js";
import { root, run, which } from "./shell.js";
import { isQuickLink, wasmFolder } from "./wasm.js";

const EMSCRIPTEN = "4.0.9";

/** The `emcc` on PATH may be Emscripten's own, a link to it, or a wrapper, as Homebrew's is. */
export function installedEmscripten() {
  const emcc = which("emcc");
  if (!emcc) return undefined;
  const beside = dirname(realpathSync(emcc));
  const versionIn = (/** @type {string} */ folder) => join(folder, "emscripten-version.txt");
  const folder = [beside, join(beside, "../libexec")].find((each) => existsSync(versionIn(each)));
  const version = folder ? readFileSync(versionIn(folder), "utf8").replaceAll('"', "") : "0";
  return version.localeCompare(EMSCRIPTEN, "en", { numeric: true }) >= 0 ? { folder, env: {} } : undefined;
}

/** The pinned Emscripten. Its `prefix` also holds the clang that has libFuzzer. */
export function pinnedEmscripten() {
  const prefix = ensureCondaPackage("emscripten", EMSCRIPTEN);
  // conda-forge pairs this Emscripten with a binaryen that is too old for -O3.
  const env = { EM_BINARYEN_ROOT: ensureCondaPackage("binaryen", "121") };
  return { prefix, folder: join(prefix, "lib", `emscripten-${EMSCRIPTEN}`), env };
}

/**
 * Configures and builds in build/NAME, and returns that folder.
 * @param {string} name
 * @param {{ settings?: string[], targets?: string[], env?: NodeJS.ProcessEnv }} how
 */
export async function cmakeBuild(name, { settings = [], targets = [], env = {} }) {
  const cmake = which("cmake") ?? join(ensureCondaPackage("cmake", "3"), "bin/cmake");
  const ninja = which("ninja") ?? (which("make") ? undefined : join(ensureCondaPackage("ninja", "1"), "bin/ninja"));
  const folder = join(root, "build", name);
  const configure = [
    ...settings,
    ...(ninja ? ["-GNinja", `-DCMAKE_MAKE_PROGRAM=${ninja}`] : []),
    ...(which("ccache") ? ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] : []),
  ];
  const environment = {
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
    CCACHE_SLOPPINESS: "pch_defines,time_macros",
    ...env,
  };
  const record = join(folder, "settings.txt");
  if (!existsSync(record) || readFileSync(record, "utf8") !== configure.join("\n")) {
    // CMake cannot change its generator or toolchain in place.
    rmSync(folder, { recursive: true, force: true });
    run(cmake, ["-S", root, "-B", folder, ...configure], environment);
    writeFileSync(record, configure.join("\n"));
  }
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  await runBuild(
    cmake,
    ["--build", folder, "--parallel", jobs, ...targets.flatMap((target) => ["--target", target])],
    environment,
  );
  return folder;
}

export function emscriptenBuild() {
  const { folder, env } = installedEmscripten() ?? pinnedEmscripten();
  const settings = [
    `-DCMAKE_TOOLCHAIN_FILE=${join(folder, "cmake/Modules/Platform/Emscripten.cmake")}`,
    `-DROWTREE_QUICK_LINK=${isQuickLink() ? "ON" : "OFF"}`,
  ];
  return cmakeBuild(wasmFolder(), { settings, env });
}
