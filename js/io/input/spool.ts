// A copy of what a one-shot stream has given so far, for a job's next pass.
import { createOverflow } from "#platform";
import type { Chunks, Overflow } from "../sources/chunks.js";

const MOST_IN_MEMORY = 2 ** 20;

export class Spool {
  /** The bytes after those in the overflow. Gathering them also keeps tiny chunks from costing a write each. */
  #recent = new Uint8Array();
  #recentLength = 0;
  #overflow: Overflow | undefined;

  append(chunk: Uint8Array): void {
    if (this.#recentLength + chunk.length > MOST_IN_MEMORY) {
      this.#overflow ??= createOverflow();
      this.#overflow.append(this.#recent.subarray(0, this.#recentLength));
      this.#recentLength = 0;
    }
    const needed = this.#recentLength + chunk.length;
    if (needed > this.#recent.length) {
      const grown = new Uint8Array(Math.max(needed, Math.min(2 * needed, MOST_IN_MEMORY)));
      grown.set(this.#recent);
      this.#recent = grown;
    }
    this.#recent.set(chunk, this.#recentLength);
    this.#recentLength = needed;
  }

  async *replay(): Chunks {
    if (this.#overflow) yield* this.#overflow.replay();
    yield this.#recent.subarray(0, this.#recentLength);
  }

  close(): void {
    this.#overflow?.close();
    this.#overflow = undefined;
    this.#recent = new Uint8Array();
  }
}
