// Compiles each wasm module once, when a job first needs it.
import { loadWasm } from "#platform";
import { messageOf, RowtreeError } from "../base/errors.js";
import { VITE_ADVICE, type WasmName, wasmUrls } from "./wasm-files.js";

export type { WasmName };

type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** For each module that should not come from beside the library: its URL, its bytes or the compiled module. */
export type InitOptions = { [Name in keyof typeof wasmUrls]?: WasmSource };

const compiled: Partial<Record<WasmName, Promise<WebAssembly.Module>>> = {};

async function compile(wasm: WasmSource): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  return WebAssembly.compile(typeof wasm === "string" || wasm instanceof URL ? await loadWasm(wasm) : wasm);
}

export function loadFailure(name: WasmName, failure: unknown): RowtreeError {
  const file = name === "wasm" ? "rowtree.wasm" : `rowtree-${name.slice(0, -"Wasm".length)}.wasm`;
  const advice = failure instanceof WebAssembly.CompileError ? `; ${VITE_ADVICE}` : "";
  const cause = `cannot load ${file} (${messageOf(failure)}); init({ ${name} }) can supply it${advice}`;
  return new RowtreeError({ code: "WASM_LOAD", cause }, { cause: failure });
}

/** The compiled module. A failure is not remembered, so the next job tries again. */
export function compiledModule(name: WasmName, given?: WasmSource): Promise<WebAssembly.Module> {
  if (given !== undefined || name === "wasm") return compileOnce(name, given);
  // The main module stands in for its parts, if it is loaded already or if a site serves no other.
  return compiled.wasm ?? compileOnce(name).catch(() => compileOnce("wasm"));
}

function compileOnce(name: WasmName, given?: WasmSource): Promise<WebAssembly.Module> {
  if (given !== undefined || !compiled[name]) {
    const load = async (): Promise<WebAssembly.Module> => compile(given ?? wasmUrls[name]());
    compiled[name] = load().catch((cause: unknown) => {
      compiled[name] = undefined;
      throw loadFailure(name, cause);
    });
  }
  return compiled[name];
}

/** Loads wasm modules now, or from somewhere else. Calling it is optional. */
export async function init(given: InitOptions = {}): Promise<void> {
  const names = (Object.keys(wasmUrls) as WasmName[]).filter((name) => given[name] !== undefined);
  await Promise.all(
    names.length > 0 ? names.map((name) => compiledModule(name, given[name])) : [compiledModule("wasm")],
  );
}

/** Where each new instance gets its module. A worker borrows the one that its caller's thread has at that time. */
export const modules = { get: (name: WasmName): Promise<WebAssembly.Module> => compiledModule(name) };
