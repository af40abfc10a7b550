// A copy of what a one-shot stream has given so far, for a job's next pass or for reading at any place.
import { createOverflow } from "#platform";
import { type Chunks, concatBytes, type Overflow, type Ranges } from "../sources/chunks.js";

const MOST_IN_MEMORY = 2 ** 20;

export class Spool implements Ranges {
  size = 0;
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
    this.size += chunk.length;
  }

  async readAt(offset: number, length: number): Promise<Uint8Array> {
    const recentStart = this.size - this.#recentLength;
    const [start, end] = [offset, offset + length].map((at) => Math.max(Math.min(at, this.size) - recentStart, 0));
    const recent = this.#recent.slice(start, end);
    if (offset >= recentStart || !this.#overflow) return recent;
    const older = await this.#overflow.readAt(offset, Math.min(length, recentStart - offset));
    return recent.length > 0 ? concatBytes([older, recent]) : older;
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
