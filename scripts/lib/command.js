// Bundles the command, so that it starts quickly: js/cli/start.ts, the program that it runs, and V8's cache of that.
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { dist, LARGE_TABLES, manifest, shared } from "./bundle.js";

/** Large parts that few runs need. Each is bundled alone, so it may share no class or state with the rest. */
const APART = {
  "cli-fetch": { path: "./js/cli/fetch.ts", imported: /^\.\/fetch\.js$/ },
  "cli-glob": { path: "./js/io/zip/glob.ts", imported: /\/glob\.js$/ },
  "cli-recipes": { path: "./js/base/recipes/catalogue.ts", imported: /\/catalogue\.js$/ },
  "cli-zip": { path: "@zip.js/zip.js/lib/zip-core-reader.js", imported: /^@zip\.js\// },
};

/** @type {import("esbuild").Plugin} */
const partsApart = {
  name: "parts-apart",
  setup(bundler) {
    for (const [name, { imported }] of Object.entries(APART))
      bundler.onResolve({ filter: imported }, () => ({ path: `./${name}.cjs`, external: true }));
  },
};

/**
 * commander loads this for subcommands that are programs of their own. We have none, and it slows every start by a tenth.
 * @type {import("esbuild").Plugin}
 */
const withoutChildProcess = {
  name: "without-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      importer.includes("commander") ? { path, namespace: "empty" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

const settings = /** @type {const} */ ({ ...shared, format: "cjs", platform: "node", minify: true });

/** One function, which start.ts calls. Only ES modules go through `import`, since its loader is slow to start. */
async function bundleProgram() {
  const { outputFiles } = await build({
    ...settings,
    entryPoints: ["js/cli/main.ts"],
    plugins: [...(shared.plugins ?? []), withoutChildProcess, partsApart],
    external: [...Object.keys(manifest.peerDependencies), ...LARGE_TABLES],
    define: { "import.meta.url": "moduleUrl", ROWTREE_VERSION: JSON.stringify(manifest.version) },
    write: false,
  });
  const body = outputFiles[0].text
    .replace(/\bimport\(("(?:\.\/|node:)[^"]+")\)/g, "Promise.resolve(require($1))")
    .replaceAll(/\bimport\("/g, 'importModule("');
  const head = '"use strict";const moduleUrl=require("node:url").pathToFileURL(filename).href;';
  writeFileSync(join(dist, "cli-main.js"), `(function(require,filename,importModule){${head}${body}})`);
}

export async function bundleCommand() {
  await build({
    ...settings,
    entryPoints: Object.entries(APART).map(([out, { path }]) => ({ in: path, out })),
    outdir: dist,
    outExtension: { ".js": ".cjs" },
    keepNames: true,
  });
  await bundleProgram();
  const outfile = join(dist, "cli.cjs");
  await build({ ...settings, entryPoints: ["js/cli/start.ts"], outfile, banner: { js: "#!/usr/bin/env node" } });
  chmodSync(outfile, 0o755);
}
