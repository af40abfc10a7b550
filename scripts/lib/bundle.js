// Bundles the library into dist/, as ES modules that share chunks.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root, SetupError } from "./shell.js";

export const dist = join(root, "dist");
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const wasmFiles = Object.keys(manifest.exports).flatMap((path) =>
  path.endsWith(".wasm") ? path.slice("./".length) : [],
);

/** Every file directly in js/ is an entry. */
function libraryEntries() {
  const names = readdirSync(join(root, "js")).filter((name) => name.endsWith(".ts"));
  return {
    ...Object.fromEntries(names.map((name) => [name.slice(0, -".ts".length), `js/${name}`])),
    "deflate-node": "js/io/platform/deflate-node.ts",
    "deflate-web": "js/io/platform/deflate-web.ts",
    "platform-node": "js/io/platform/node.ts",
    "platform-web": "js/io/platform/web.ts",
    "storage-node": "js/functions/task/storage-node.ts",
    "storage-web": "js/functions/task/storage-web.ts",
    "thread-node": "js/worker/thread-node.ts",
    "thread-web": "js/worker/thread-web.ts",
  };
}

/** @type {import("esbuild").Plugin} */
const glue = {
  name: "glue",
  setup(bundler) {
    bundler.onResolve({ filter: /^#glue$/ }, () => ({ path: join(root, "build/wasm/rowtree.js") }));
    // The engine hands over the wasm. Left in, this line would make bundlers look for the file from the wrong place.
    bundler.onLoad({ filter: /build.wasm.rowtree\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/new URL\(["']rowtree\.wasm["'], ?import\.meta\.url\)\.href/, '""'),
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
export const shared = { absWorkingDir: root, bundle: true, target: "es2022", plugins: [glue], logLevel: "warning" };

function requireOneLoader() {
  const loaderOf = (/** @type {string} */ name) =>
    readFileSync(join(root, `build/wasm/${name}.js`), "utf8").replaceAll(`${name}.wasm`, "");
  if (new Set(wasmFiles.map((file) => loaderOf(file.replace(".wasm", "")))).size > 1)
    throw new SetupError("the wasm modules need different loaders, and only one is bundled");
}

/** esbuild keeps them for side effects. The chunks have none, and a user's bundler would warn of each. */
function dropBareImports() {
  for (const name of readdirSync(dist).filter((each) => each.endsWith(".js"))) {
    const path = join(dist, name);
    writeFileSync(path, readFileSync(path, "utf8").replace(/^import "\.\/chunk-\w+\.js";\n/gm, ""));
  }
}

export async function bundleLibrary() {
  requireOneLoader();
  mkdirSync(dist, { recursive: true });
  for (const name of readdirSync(dist)) if (name !== "types" && name !== "cjs") rmSync(join(dist, name));
  try {
    await build({
      ...shared,
      entryPoints: libraryEntries(),
      outdir: dist,
      format: "esm",
      splitting: true,
      platform: "neutral",
      mainFields: ["module", "main"],
      // package.json's "imports" chooses the platform where the package is used.
      external: [
        "node:*",
        ...Object.keys({ ...manifest.imports, ...manifest.dependencies, ...manifest.peerDependencies }),
      ],
    });
  } catch (cause) {
    throw new SetupError("the bundle failed", { cause });
  }
  dropBareImports();
  for (const name of wasmFiles) copyFileSync(join(root, "build/wasm", name), join(dist, name));
}

/**
 * A module of js/ that is no entry of the package.
 * @param {string} path
 */
export async function importSource(path) {
  const outfile = join(root, "build/imported", `${path.replaceAll("/", "-")}.mjs`);
  await build({ ...shared, entryPoints: [path], outfile, format: "esm", platform: "node", packages: "external" });
  return import(pathToFileURL(outfile).href);
}
