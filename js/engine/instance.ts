// A wasm instance, and how values cross into it and out.
import createCore from "#glue";
import { loadFailure, modules, type WasmName } from "./engine.js";
import { host } from "./host.js";
import type { Job, JobInput } from "./job.js";
import type { Core } from "./wasm.js";

type Described = Parameters<Core["describeSource"]>;

function withoutCallbacks(options: object): object {
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => name !== "signal" && typeof value !== "function"),
  );
}

/** The core keeps the job and the source that it was last told of, so many small calls seldom tell it anything. */
export class Instance {
  readonly core: Core;
  readonly #initialBytes: number;
  #job: Pick<Job, "name" | "options"> | undefined;
  #source: Described | undefined;

  static async create(name: WasmName): Promise<Instance> {
    const module = await modules.get(name);
    return new Promise((resolve, reject) => {
      const fail = (cause: unknown): void => reject(loadFailure(name, cause));
      createCore({
        host,
        locateFile: (file) => file,
        instantiateWasm: (imports, ready) => void WebAssembly.instantiate(module, imports).then(ready).catch(fail),
      }).then((core) => resolve(new Instance(core)), fail);
    });
  }

  private constructor(core: Core) {
    this.core = core;
    this.#initialBytes = core.HEAPU8.length;
  }

  get hasGrown(): boolean {
    return this.core.HEAPU8.length > this.#initialBytes;
  }

  chooseJob({ name, options }: Job): void {
    if (this.#job?.options === options && this.#job.name === name) return;
    this.core.chooseJob(name, withoutCallbacks(options));
    // Only options that are frozen are used again (base/parse-options.ts).
    this.#job = Object.isFrozen(options) ? { name, options } : undefined;
  }

  describeSource(input: JobInput | undefined, isOneOfMany = false, alias?: string): void {
    const { name = "", origin = name, format = "", isRepeatable = false, parts } = input ?? {};
    const source: Described = [
      alias ?? name,
      origin,
      format,
      isRepeatable,
      isOneOfMany,
      parts?.number ?? 0,
      parts?.names ?? "",
    ];
    if (this.#source?.every((value, at) => value === source[at])) return;
    this.core.describeSource(...(this.#source = source));
  }

  room(count: number): Uint8Array | undefined {
    const start = this.core._reserve_input(count) >>> 0;
    return start === 0 ? undefined : this.core.HEAPU8.subarray(start, start + count);
  }

  feed(chunk: Uint8Array): void {
    if (chunk.buffer !== this.core.HEAPU8.buffer) {
      const room = this.room(chunk.length);
      if (!room) return;
      room.set(chunk);
    }
    this.core._commit_input(chunk.length);
  }

  /** A view of wasm memory, valid until the job is called again. */
  fetch(part: number): Uint8Array {
    const start = this.core._fetch_part(part) >>> 0;
    return this.core.HEAPU8.subarray(start, start + (this.core._fetched_size() >>> 0));
  }
}
