// Compiles the wasm once, and lends each job an instance of its own, so that no job can disturb another.
import createCore from "#glue";
import { loadWasm } from "#platform";
import { messageOf, RowtreeError } from "./errors.js";
import type { Core } from "./wasm.js";

export interface InitOptions {
  /** rowtree.wasm: its URL, its bytes or a compiled module. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
}

export interface Instance {
  core: Core;
  /** Offers the instance to a later job. One that is never given back is collected as garbage. */
  release(): void;
}

const MOST_IDLE = 2;
const idle: Instance[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(wasm: InitOptions["wasm"]): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  const isLocation = wasm === undefined || typeof wasm === "string" || wasm instanceof URL;
  return WebAssembly.compile(isLocation ? await loadWasm(wasm) : wasm);
}

function loadFailure(cause: unknown): RowtreeError {
  const reason = `cannot load rowtree.wasm (${messageOf(cause)}); init({ wasm }) can supply it`;
  return new RowtreeError({ code: "WASM_LOAD", reason }, { cause });
}

/** The compiled module. A failure is not remembered, so the next job tries again. */
export function compiledModule(wasm?: InitOptions["wasm"]): Promise<WebAssembly.Module> {
  if (wasm !== undefined || !compiled) {
    compiled = compile(wasm).catch((cause: unknown) => {
      compiled = undefined;
      throw loadFailure(cause);
    });
  }
  return compiled;
}

/** Optional: loads the wasm now rather than at the first conversion, or from somewhere else. */
export async function init({ wasm }: InitOptions = {}): Promise<void> {
  await compiledModule(wasm);
}

export async function acquireInstance(): Promise<Instance> {
  const spare = idle.pop();
  if (spare) return spare;
  const module = await compiledModule();
  const core = await new Promise<Core>((resolve, reject) => {
    const fail = (cause: unknown): void => reject(loadFailure(cause));
    createCore({
      locateFile: (name) => name,
      instantiateWasm: (imports, ready) => void WebAssembly.instantiate(module, imports).then(ready).catch(fail),
    }).then(resolve, fail);
  });
  const initialBytes = core.HEAPU8.length;
  const instance: Instance = {
    core,
    release() {
      // Wasm memory never shrinks.
      if (core.HEAPU8.length === initialBytes && idle.length < MOST_IDLE) idle.push(instance);
    },
  };
  return instance;
}
