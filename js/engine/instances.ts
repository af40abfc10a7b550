// Lends each job a wasm instance of its own, so that no job can disturb another.
import createCore from "#glue";
import { loadFailure, modules } from "./engine.js";
import type { WasmName } from "./wasm-files.js";
import type { Core } from "./wasm.js";

export interface Instance {
  core: Core;
  /** Ends the loan. An instance that is never given back is collected as garbage. */
  release(isReusable: boolean): void;
}

/** More jobs than this wait for an instance: making one costs as much as a dozen small conversions. */
const MOST_AT_ONCE = 4;
/** Jobs that give none back for this long are slow, or wait on a job in the queue. So they stop counting. */
const PATIENCE_MS = 5;
const MOST_IDLE = 2;

async function instantiate(name: WasmName): Promise<Core> {
  const module = await modules.get(name);
  return new Promise((resolve, reject) => {
    const fail = (cause: unknown): void => reject(loadFailure(name, cause));
    createCore({
      locateFile: (file) => file,
      instantiateWasm: (imports, ready) => void WebAssembly.instantiate(module, imports).then(ready).catch(fail),
    }).then(resolve, fail);
  });
}

class Pool {
  readonly #name: WasmName;
  readonly #idle: Core[] = [];
  readonly #loans = new Set<object>();
  /** In order of arrival. */
  readonly #queue = new Set<() => void>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasMoved = false;

  constructor(name: WasmName) {
    this.#name = name;
  }

  acquire(): Promise<Instance> {
    if (this.#loans.size < MOST_AT_ONCE) return this.#lend();
    this.#watch();
    return new Promise((resolve) => this.#queue.add(() => resolve(this.#lend())));
  }

  async #lend(): Promise<Instance> {
    const loan = {};
    this.#loans.add(loan);
    const core = this.#idle.pop() ?? (await instantiate(this.#name));
    const initialBytes = core.HEAPU8.length;
    const release = (isReusable: boolean): void => {
      // Wasm memory never shrinks.
      if (isReusable && core.HEAPU8.length === initialBytes && this.#idle.length < MOST_IDLE) this.#idle.push(core);
      this.#loans.delete(loan);
      this.#hasMoved = true;
      this.#admit();
    };
    return { core, release };
  }

  #admit(): void {
    for (const resume of this.#queue) {
      if (this.#loans.size >= MOST_AT_ONCE) return;
      this.#queue.delete(resume);
      resume();
    }
  }

  #watch(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      if (!this.#hasMoved) this.#loans.clear();
      this.#hasMoved = false;
      this.#admit();
      if (this.#queue.size > 0) this.#watch();
    }, PATIENCE_MS);
  }
}

const pools: Partial<Record<WasmName, Pool>> = {};

export function acquireInstance(name: WasmName): Promise<Instance> {
  return (pools[name] ??= new Pool(name)).acquire();
}
