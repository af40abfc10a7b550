// Bundles the library into dist/, as ES modules that share chunks.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform } from "esbuild";
import { root, SetupError } from "./shell.js";
import { slimmed } from "./slim.js";
import { builtWasm, WASM_FILES, wasmFolder } from "./wasm.js";

export const dist = join(root, "dist");
export const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Every run needs a small part of each, which loads sooner from the bundle than the whole from its package. */
const INLINED = ["content-type", "valibot", "fastest-levenshtein", "@exodus/bytes/encoding-lite.js"];

/**
 * Other dependencies stay imports, so that users can audit and update them. Each loads with the module that needs it.
 * @type {import("esbuild").Plugin}
 */
export const withDependenciesApart = {
  name: "dependencies-apart",
  setup(bundler) {
    const names = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) => {
      const isOwn = relative(root, importer).startsWith(`js${sep}`);
      const isDependency = names.some((name) => `${path}/`.startsWith(`${name}/`));
      return isOwn && isDependency && !INLINED.includes(path) ? { path, external: true } : undefined;
    });
  },
};

/** What package.json's "imports" chooses among, where the package is used. */
const PLATFORM_ENTRIES = {
  "deflate-node": "js/io/platform/deflate-node.ts",
  "deflate-web": "js/io/platform/deflate-web.ts",
  "fetch-node": "js/io/platform/fetch-node.ts",
  "fetch-web": "js/io/platform/fetch-web.ts",
  "platform-node": "js/io/platform/node.ts",
  "platform-web": "js/io/platform/web.ts",
  "storage-node": "js/functions/task/storage-node.ts",
  "storage-web": "js/functions/task/storage-web.ts",
  "thread-node": "js/worker/thread-node.ts",
  "thread-web": "js/worker/thread-web.ts",
};

/** Every file directly in js/ is an entry. */
function libraryEntries() {
  const names = readdirSync(join(root, "js")).filter((name) => name.endsWith(".ts"));
  return {
    ...Object.fromEntries(names.map((name) => [name.slice(0, -".ts".length), `js/${name}`])),
    ...PLATFORM_ENTRIES,
  };
}

/**
 * esbuild makes a chunk for each set of entries that share some code, and Node takes a millisecond to load each.
 * So every entry is made to import the same code: the whole library or, if the library imports that entry, its sources.
 * @param {Set<string | undefined>} entries those that are loaded lazily too
 * @returns {import("esbuild").Plugin}
 */
const inFewChunks = (entries) => ({
  name: "in-few-chunks",
  setup(bundler) {
    bundler.onResolve({ filter: /^anchor:/ }, ({ path }) => ({ path: join(root, path.slice("anchor:".length)) }));
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const name = relative(root, path).replaceAll(sep, "/");
      const { code } = await transform(readFileSync(path), { loader: "ts" });
      const anchor = Object.values(PLATFORM_ENTRIES).includes(name) ? "js/io/adapt.ts" : "js/index.ts";
      return { contents: slimmed(code) + (entries.has(name) ? `import "anchor:${anchor}";` : "") };
    });
  },
});

/**
 * The engine hands over the wasm. If the loader knew its own address, bundlers would look for the file beside it.
 * @type {import("esbuild").Plugin}
 */
const glue = {
  name: "glue",
  setup(bundler) {
    bundler.onResolve({ filter: /^#glue$/ }, () => ({ path: "rowtree.js", namespace: "glue" }));
    bundler.onLoad({ filter: /./, namespace: "glue" }, async ({ path }) => {
      const loader = readFileSync(join(root, "build", wasmFolder(), path));
      return { contents: (await transform(loader, { define: { "import.meta.url": '""' } })).code };
    });
  },
};

/** @type {import("esbuild").BuildOptions} */
export const shared = { absWorkingDir: root, bundle: true, target: "es2022", plugins: [glue], logLevel: "warning" };

/**
 * Lists the packages whose code is in a bundle, in build/bundled/NAME.json. A test holds NOTICES.md to these lists.
 * @param {string} name
 * @param {(import("esbuild").Metafile | undefined)[]} metafiles
 */
export function listBundled(name, ...metafiles) {
  const inputs = metafiles
    .flatMap((metafile) => Object.values(metafile?.outputs ?? {}))
    .flatMap((output) => Object.entries(output.inputs));
  const folders = inputs.flatMap(([path, { bytesInOutput }]) =>
    bytesInOutput > 0 ? (/node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []) : [],
  );
  mkdirSync(join(root, "build/bundled"), { recursive: true });
  writeFileSync(join(root, `build/bundled/${name}.json`), JSON.stringify([...new Set(folders)].toSorted()));
}

function requireOneLoader() {
  const loaderOf = (/** @type {string} */ path) =>
    readFileSync(join(root, path.replace(".wasm", ".js")), "utf8").replaceAll(basename(path), "");
  if (new Set(WASM_FILES.map((name) => loaderOf(builtWasm(name)))).size > 1)
    throw new SetupError("the wasm modules need different loaders, and only one is bundled");
}

export async function bundleLibrary() {
  requireOneLoader();
  mkdirSync(dist, { recursive: true });
  for (const name of readdirSync(dist)) if (name !== "types" && name !== "cjs") rmSync(join(dist, name));
  /** @type {import("esbuild").BuildOptions} */
  const settings = {
    ...shared,
    entryPoints: libraryEntries(),
    outdir: dist,
    format: "esm",
    splitting: true,
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*", ...Object.keys(manifest.imports)],
    plugins: [glue, withDependenciesApart],
  };
  try {
    const { metafile } = await build({ ...settings, write: false, metafile: true });
    const entries = new Set(Object.values(metafile.outputs).map((output) => output.entryPoint));
    listBundled("library", metafile);
    await build({
      ...settings,
      plugins: [glue, withDependenciesApart, inFewChunks(entries)],
      logOverride: { "ignored-bare-import": "silent" },
    });
  } catch (cause) {
    throw new SetupError("the bundle failed", { cause });
  }
  for (const name of WASM_FILES) copyFileSync(join(root, builtWasm(name)), join(dist, name));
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
