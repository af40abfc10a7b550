// A table of objects on its way to a worker. An array is cloned; any other iterable stays here and is read in batches.
import { mayHoldRows } from "../io/rows/read-objects.js";
import { isPlainObject } from "../base/declare.js";
import { asBytes, destroy, holdErrors } from "../io/sources/readings.js";

const ROWS_PER_BATCH = 1000;

/** A clone would lose the `toJSON` that gives a decimal or calendar class its text. */
function portableCell(value: unknown): unknown {
  if (typeof value === "function") return undefined;
  if (typeof value !== "object" || value === null || Object.prototype.toString.call(value) === "[object Date]")
    return value;
  const json: unknown = (value as { toJSON?: () => unknown }).toJSON?.();
  return typeof json === "string" ? json : {};
}

/** Always a copy: an iterable may hand out one row or buffer again and again. */
function portable(item: unknown): unknown {
  const bytes = asBytes(item);
  if (bytes) return new Uint8Array(bytes);
  if (!isPlainObject(item)) return item;
  return Object.fromEntries(Object.entries(item).map(([name, value]) => [name, portableCell(value)]));
}

export class LentTable {
  readonly #table: Iterable<unknown> | AsyncIterable<unknown>;
  #items: Iterator<unknown> | AsyncIterator<unknown> | undefined;
  #hasEnded = false;

  constructor(table: Iterable<unknown> | AsyncIterable<unknown>) {
    holdErrors(table);
    this.#table = table;
  }

  /** Some rows, or one chunk if the iterable turns out to give CSV. None at the end. */
  async take(): Promise<unknown[]> {
    const table = this.#table;
    this.#items ??= Symbol.asyncIterator in table ? table[Symbol.asyncIterator]() : table[Symbol.iterator]();
    const batch: unknown[] = [];
    while (!this.#hasEnded && batch.length < ROWS_PER_BATCH) {
      const next = await this.#items.next();
      if (next.done) this.#hasEnded = true;
      else batch.push(portable(next.value));
      if (!isPlainObject(next.value)) break;
    }
    return batch;
  }

  close(): unknown {
    if (this.#hasEnded) return undefined;
    this.#hasEnded = true;
    destroy(this.#table);
    return this.#items?.return?.();
  }
}

/** What stands for a function's `table` argument in the call. */
export function lendTable(table: unknown): unknown {
  if (Array.isArray(table)) return table.map((row) => portable(row));
  return mayHoldRows(table) ? new LentTable(table) : table;
}
