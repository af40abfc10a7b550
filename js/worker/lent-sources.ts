// The caller's half of a source that a worker reads. borrowed-source.ts is the other.
import { adaptSource } from "../io/adapt.js";
import type { Ranges } from "../io/sources/chunks.js";
import { quietly } from "../io/sources/readings.js";
import type { LazySourceParts, Reading } from "../io/sources/source.js";
import type { LentTable } from "./lent-table.js";
import { type CallerSide, copyInto, type ReadingState, type Stub } from "./protocol.js";

function stateOf(reading: Reading, withVersion: boolean): ReadingState {
  const { name, size, contentType, isRepeatable, text } = reading;
  const hasRanges = reading.readAt !== undefined;
  return {
    name,
    size,
    contentType,
    isRepeatable,
    text,
    hasRanges,
    version: withVersion ? reading.version?.() : undefined,
  };
}

export class LentSources implements Omit<CallerSide, "deliver"> {
  /** What a source threw last. The worker gets only its message. */
  failure: unknown;
  readonly #sources: LazySourceParts[] = [];
  readonly #unopened = new Set<LazySourceParts>();
  readonly #readings = new Map<number, Reading>();
  readonly #ranges = new Map<number, Ranges["readAt"]>();
  readonly #stopping = new AbortController();
  #openings = 0;
  #table: LentTable | undefined;

  add(source: unknown): Stub {
    const parts = adaptSource(source);
    this.#unopened.add(parts);
    const id = this.#sources.push(parts) - 1;
    return { kind: "source", id, name: parts.name, origin: parts.origin, size: parts.size?.() };
  }

  addTable(table: LentTable): Stub {
    this.#table = table;
    return { kind: "table" };
  }

  take(): Promise<unknown[]> {
    return this.#noting(() => (this.#table as LentTable).take());
  }

  open(source: number): ReturnType<CallerSide["open"]> {
    return this.#noting(async () => {
      const parts = this.#sources[source] as LazySourceParts;
      this.#stopping.signal.throwIfAborted();
      this.#unopened.delete(parts);
      const opened = await parts.open(this.#stopping.signal);
      const reading = this.#openings++;
      const state = stateOf(opened, true);
      this.#readings.set(reading, opened);
      if (opened.readAt) this.#ranges.set(source, opened.readAt);
      if (this.#stopping.signal.aborted) this.close(reading);
      return { reading, state };
    });
  }

  read(reading: number, spare?: ArrayBuffer): ReturnType<CallerSide["read"]> {
    return this.#noting(async () => {
      const opened = this.#readings.get(reading);
      if (!opened) throw new Error("it is closed");
      const chunk = await opened.read();
      return { chunk: chunk && copyInto(spare, chunk), state: stateOf(opened, !chunk) };
    });
  }

  /** A copy, since the answer is given away, and a range may be a view of the caller's own bytes. */
  readAt(source: number, offset: number, length: number): ReturnType<CallerSide["readAt"]> {
    return this.#noting(
      async () => new Uint8Array(await (this.#ranges.get(source) as Ranges["readAt"])(offset, length)),
    );
  }

  close(reading: number): void {
    const opened = this.#readings.get(reading);
    this.#readings.delete(reading);
    quietly(() => opened?.close());
  }

  closeAll(): void {
    this.#stopping.abort();
    for (const reading of this.#readings.keys()) this.close(reading);
    for (const parts of this.#unopened) quietly(() => parts.discard?.());
    this.#unopened.clear();
    quietly(() => this.#table?.close());
  }

  async #noting<Value>(action: () => Promise<Value>): Promise<Value> {
    try {
      return await action();
    } catch (error) {
      if (!this.#stopping.signal.aborted) this.failure = error;
      throw error;
    }
  }
}
