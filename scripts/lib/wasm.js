// Where the build leaves the wasm modules.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

export const isQuickLink = () => Boolean(process.env.ROWTREE_QUICK_LINK);

/** In build. The two kinds of link have a folder each, so that neither undoes the other. */
export const wasmFolder = () => (isQuickLink() ? "wasm-quick" : "wasm");

/** The modules that the package exports. */
export const WASM_FILES = Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports)
  .filter((path) => path.endsWith(".wasm"))
  .map((path) => path.slice("./".length));

/**
 * From the root. A quick link makes one module, which stands for all.
 * @param {string} name
 */
export function builtWasm(name) {
  return `build/${wasmFolder()}/${isQuickLink() ? "rowtree.wasm" : name}`;
}
