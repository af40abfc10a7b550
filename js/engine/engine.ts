// Compiles the wasm once, and lends each job an instance of its own, so that no job can disturb another.
import createCore from "#glue";
import { loadWasm } from "#platform";
import { messageOf, RowtreeError } from "../base/errors.js";
import { wasmUrls } from "./wasm-files.js";
import type { Core } from "./wasm.js";

type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export interface InitOptions {
  /** rowtree.wasm: its URL, its bytes or a compiled module. */
  wasm?: WasmSource;
  /** rowtree-schema.wasm, likewise. Jobs that read an XSD schema load it in place of the other. */
  schemaWasm?: WasmSource;
}

/** The core is linked twice, so that nobody downloads the jobs of the other half. */
export type WasmName = keyof InitOptions;

export interface Instance {
  core: Core;
  /** Offers the instance to a later job. One that is never given back is collected as garbage. */
  release(): void;
}

const MOST_IDLE = 2;
const idle: Record<WasmName, Instance[]> = { wasm: [], schemaWasm: [] };
const compiled: Partial<Record<WasmName, Promise<WebAssembly.Module>>> = {};

async function compile(wasm: WasmSource): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  return WebAssembly.compile(typeof wasm === "string" || wasm instanceof URL ? await loadWasm(wasm) : wasm);
}

function loadFailure(name: WasmName, cause: unknown): RowtreeError {
  const file = name === "wasm" ? "rowtree.wasm" : "rowtree-schema.wasm";
  const reason = `cannot load ${file} (${messageOf(cause)}); init({ ${name} }) can supply it`;
  return new RowtreeError({ code: "WASM_LOAD", reason }, { cause });
}

/** The compiled module. A failure is not remembered, so the next job tries again. */
export function compiledModule(name: WasmName, given?: WasmSource): Promise<WebAssembly.Module> {
  if (given !== undefined || !compiled[name]) {
    const load = async (): Promise<WebAssembly.Module> => compile(given ?? wasmUrls[name]());
    compiled[name] = load().catch((cause: unknown) => {
      compiled[name] = undefined;
      throw loadFailure(name, cause);
    });
  }
  return compiled[name];
}

/** Optional: loads the wasm now rather than at the first conversion, or from somewhere else. */
export async function init({ wasm, schemaWasm }: InitOptions = {}): Promise<void> {
  await Promise.all([
    (wasm !== undefined || schemaWasm === undefined) && compiledModule("wasm", wasm),
    schemaWasm !== undefined && compiledModule("schemaWasm", schemaWasm),
  ]);
}

export async function acquireInstance(name: WasmName): Promise<Instance> {
  const spares = idle[name];
  const spare = spares.pop();
  if (spare) return spare;
  const module = await compiledModule(name);
  const core = await new Promise<Core>((resolve, reject) => {
    const fail = (cause: unknown): void => reject(loadFailure(name, cause));
    createCore({
      locateFile: (file) => file,
      instantiateWasm: (imports, ready) => void WebAssembly.instantiate(module, imports).then(ready).catch(fail),
    }).then(resolve, fail);
  });
  const initialBytes = core.HEAPU8.length;
  const instance: Instance = {
    core,
    release() {
      // Wasm memory never shrinks.
      if (core.HEAPU8.length === initialBytes && spares.length < MOST_IDLE) spares.push(instance);
    },
  };
  return instance;
}
