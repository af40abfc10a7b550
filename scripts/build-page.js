// Builds web-demo/dist. The wasm and the worker's script are embedded, so neither form of the page needs a connection,
// and the workers, which start from a Blob, inherit the page's security policy.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { listBundled } from "./lib/bundle.js";
import { root, SetupError } from "./lib/shell.js";

const source = join(root, "web-demo");
const dist = join(source, "dist");
/** @type {(import("esbuild").Metafile | undefined)[]} */
const metafiles = [];

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: source,
    entryPoints: [entry],
    // Else the root's would apply to the built package, and lead its imports to the sources for Node.
    tsconfig: "tsconfig.json",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "iife",
    target: ["chrome102", "firefox114", "safari16.4"],
    define: { "import.meta.url": "location.href" },
    loader: { ".wasm": "binary", ".svg": "dataurl", ".csv": "text", ".md": "text", ".xml": "text", ".xsd": "text" },
    logLevel: "warning",
    // The package's chunks have no effects. esbuild says so only of a package outside node_modules.
    logOverride: { "ignored-bare-import": "silent" },
    ...options,
  }).catch((cause) => {
    throw new SetupError("the page's bundle failed", { cause });
  });
  metafiles.push(metafile);
  return outputFiles[0].text;
}

/** @type {import("esbuild").Plugin} `import text from "script:./entry.ts"` gives that entry's bundle. */
const scriptAsText = {
  name: "script",
  setup(bundler) {
    bundler.onResolve({ filter: /^script:/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace("script:", "")),
      namespace: "script",
    }));
    bundler.onLoad({ filter: /./, namespace: "script" }, async ({ path }) => ({
      contents: await bundle(path),
      loader: "text",
    }));
  },
};

/** @param {string} text */
const sha256 = (text) => createHash("sha256").update(text).digest("base64");

/**
 * @param {{ script: string, style: string }} tags
 * @param {{ script: string, style: string, worker: string }} allowed
 */
function page(tags, allowed) {
  const policy = [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src ${allowed.script} 'wasm-unsafe-eval'`,
    `style-src ${allowed.style}`,
    `worker-src ${allowed.worker}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const icon = `data:image/svg+xml;base64,${readFileSync(join(source, "icon.svg"), "base64")}`;
  /** @type {Record<string, string>} */
  const parts = { ...tags, policy, icon };
  return readFileSync(join(source, "index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

export async function buildPage() {
  // Only the workers read PDFs, and their script holds this library already.
  const script = await bundle("src/main.tsx", { plugins: [scriptAsText], external: ["@cantoo/pdf-lib"] });
  const style = await bundle("styles/index.css");
  // esbuild escapes "</script". "<!--" would also change where an inline script ends.
  const inlineScript = script.replaceAll("<!--", "<\\x21--");
  const files = {
    "app.js": script,
    "app.css": style,
    "index.html": page(
      { script: '<script src="app.js"></script>', style: '<link rel="stylesheet" href="app.css" />' },
      { script: "'self'", style: "'self'", worker: "'self' blob:" },
    ),
    "rowtree.html": page(
      { script: `<script>${inlineScript}</script>`, style: `<style>${style}</style>` },
      { script: `'sha256-${sha256(inlineScript)}'`, style: `'sha256-${sha256(style)}'`, worker: "blob:" },
    ),
  };
  const offline = await bundle("src/offline.ts", {
    define: {
      FILES: JSON.stringify(["./", ...Object.keys(files)]),
      BUILD: JSON.stringify(sha256(files["rowtree.html"])),
    },
  });
  listBundled("page", ...metafiles);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [name, text] of Object.entries({ ...files, "offline.js": offline })) writeFileSync(join(dist, name), text);
}
