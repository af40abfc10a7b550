// Lends each job a wasm instance of its own, so that no job can disturb another.
import { Instance } from "./instance.js";
import type { WasmName } from "./wasm-files.js";

/** More jobs than this wait for an instance: making one costs as much as a dozen small conversions. */
const MOST_AT_ONCE = 4;
/** Jobs that give none back for this long are slow, or wait on a job in the queue. So they stop counting. */
const PATIENCE_MS = 5;
const MOST_IDLE = 2;

interface Waiting {
  admit(instance: Instance | Promise<Instance>): void;
  next: Waiting | undefined;
}

export class Pool {
  static readonly #all: Partial<Record<WasmName, Pool>> = {};

  readonly #name: WasmName;
  readonly #idle: Instance[] = [];
  #loans = 0;
  #first: Waiting | undefined;
  #last: Waiting | undefined;
  #isWatching = false;
  #hasMoved = false;

  static of(name: WasmName = "wasm"): Pool {
    return (Pool.#all[name] ??= new Pool(name));
  }

  private constructor(name: WasmName) {
    this.#name = name;
  }

  /** An instance that is never given back is collected as garbage. */
  acquire(): Instance | Promise<Instance> {
    if (this.#loans < MOST_AT_ONCE) return this.#lend();
    this.#watch();
    return new Promise((admit) => {
      const waiting = { admit, next: undefined };
      if (this.#last) this.#last.next = waiting;
      else this.#first = waiting;
      this.#last = waiting;
    });
  }

  release(instance: Instance, isReusable: boolean): void {
    // Wasm memory never shrinks.
    if (isReusable && !instance.hasGrown && this.#idle.length < MOST_IDLE) this.#idle.push(instance);
    this.#loans = Math.max(this.#loans - 1, 0);
    this.#hasMoved = true;
    this.#admit();
  }

  #lend(): Instance | Promise<Instance> {
    this.#loans++;
    return this.#idle.pop() ?? Instance.create(this.#name);
  }

  #admit(): void {
    for (; this.#first && this.#loans < MOST_AT_ONCE; this.#first = this.#first.next) this.#first.admit(this.#lend());
    if (!this.#first) this.#last = undefined;
  }

  #watch(): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    setTimeout(() => {
      this.#isWatching = false;
      if (!this.#hasMoved) this.#loans = 0;
      this.#hasMoved = false;
      this.#admit();
      if (this.#first) this.#watch();
    }, PATIENCE_MS);
  }
}
