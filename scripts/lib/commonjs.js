// dist/cjs: the library for loaders that cannot require an ES module, such as Jest's. Node itself never uses it.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { listBundled, manifest, shared } from "./bundle.js";
import { root } from "./shell.js";

const folder = join(root, "dist/cjs");

/** jsdom runs in Node, but hides these of its globals. The wasm and the worker's script are in the folder above. */
const BANNER = `"use strict";
const { TextDecoder, TextEncoder } = require("node:util");
const { CompressionStream, DecompressionStream, ReadableStream, TransformStream, WritableStream } = require("node:stream/web");
const { setImmediate } = require("node:timers");
const moduleUrl = require("node:url").pathToFileURL(__dirname).href;`;

/** esbuild shares chunks only among ES modules, and the entries must share their classes. So each is converted after. */
export async function bundleCommonJs() {
  const { outputFiles, metafile } = await build({
    ...shared,
    entryPoints: ["index", "node", "worker", "email-node"].map((name) => `js/${name}.ts`),
    outdir: folder,
    format: "esm",
    splitting: true,
    platform: "node",
    external: [...Object.keys(manifest.peerDependencies), "@cantoo/pdf-lib"],
    define: { "import.meta.url": "moduleUrl" },
    write: false,
    metafile: true,
  });
  listBundled("CommonJS", metafile);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(root, "dist/types"), join(folder, "types"), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }\n');
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, { format: "cjs", banner: BANNER, supported: { "dynamic-import": false } });
    writeFileSync(path, code);
  }
}
