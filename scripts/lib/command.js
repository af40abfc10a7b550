// Bundles the command as one file of CommonJS, which Node starts sooner than ES modules.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { dist, listBundled, manifest, shared, withDependenciesApart } from "./bundle.js";

/**
 * zip.js offers its parts only to `import`. The whole, as CommonJS, is one file and has them all.
 * @type {import("esbuild").Plugin}
 */
const zipJsAsCommonJs = {
  name: "zip-js-as-commonjs",
  setup(bundler) {
    bundler.onResolve({ filter: /^@zip\.js\// }, () => ({ path: "@zip.js/zip.js/index-native.cjs", external: true }));
  },
};

export async function bundleCommand() {
  const outfile = join(dist, "cli.cjs");
  const { metafile } = await build({
    ...shared,
    entryPoints: ["js/cli/main.ts"],
    outfile,
    format: "cjs",
    platform: "node",
    minify: true,
    metafile: true,
    plugins: [...(shared.plugins ?? []), zipJsAsCommonJs, withDependenciesApart],
    define: { "import.meta.url": "moduleUrl", ROWTREE_VERSION: JSON.stringify(manifest.version) },
    banner: {
      js: '#!/usr/bin/env node\n"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;',
    },
  });
  listBundled("command", metafile);
  chmodSync(outfile, 0o755);
}
