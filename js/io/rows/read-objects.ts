// A reading of an array or iterable, which gives objects or else chunks of a file.
import { isPlainObject } from "../../base/declare.js";
import { asBytes, destroy, readIterable } from "../sources/readings.js";
import { CHUNK_BYTES, type Reading } from "../sources/source.js";
import { isNested, JsonEncoder, type Nesting } from "./object-json.js";
import { type ColumnUse, ObjectEncoder } from "./object-rows.js";

type Items = Iterable<unknown> | AsyncIterable<unknown>;
type Next = () => IteratorResult<unknown> | Promise<IteratorResult<unknown>>;

/** An iterable can be read only once, so its columns are those of its first rows, and those that the options name. */
const SAMPLED_ROWS = 10_000;

/** Only its first item tells whether an async iterable gives chunks or rows. */
export function mayHoldRows(table: unknown): table is Items {
  if (typeof table !== "object" || table === null || asBytes(table) || "getReader" in table) return false;
  if ("readableObjectMode" in table) return table.readableObjectMode === true;
  return Symbol.iterator in table || Symbol.asyncIterator in table;
}

export interface ObjectUse extends ColumnUse {
  /** Without it, objects are always rows. */
  nesting?: Nesting | undefined;
  /** The only object is the whole document. */
  isLone?: boolean;
  /** Flat objects are a tree too. */
  isTree?: boolean;
}

/** `rest` gives the rows after the sample, if there are any. */
function readRows(sample: readonly unknown[], rest: Next | undefined, use: ObjectUse, close: () => unknown): Reading {
  const { nesting, isLone } = use;
  const isTree = nesting && (use.isTree || sample.some((row) => isNested(row, nesting)));
  let tree = isTree ? new JsonEncoder(nesting, !isLone) : undefined;
  const encoder = tree ?? new ObjectEncoder(sample, !rest, use);
  let at = 0;
  let next = rest;
  return {
    ...(encoder instanceof ObjectEncoder ? { holdsFrames: true, text: encoder.text } : { holdsJson: true }),
    isRepeatable: false,
    close,
    async read() {
      while (at < sample.length && encoder.size < CHUNK_BYTES) encoder.add(sample[at++]);
      while (next && encoder.size < CHUNK_BYTES) {
        const pending = next();
        const item = "then" in pending ? await pending : pending;
        if (item.done) next = undefined;
        else encoder.add(item.value);
      }
      if (at === sample.length && !next) {
        tree?.finish();
        tree = undefined;
      }
      return encoder.size > 0 ? encoder.take() : undefined;
    },
  };
}

export async function readObjects(table: Items, use: ObjectUse, signal: AbortSignal): Promise<Reading> {
  if (Array.isArray(table)) return { ...readRows(table, undefined, use, () => {}), isRepeatable: true };
  const items = Symbol.asyncIterator in table ? table[Symbol.asyncIterator]() : table[Symbol.iterator]();
  const close = (): unknown => (destroy(table), items.return?.());
  let item = await items.next();
  if (Symbol.asyncIterator in table && !item.done && !isPlainObject(item.value)) {
    const first = [item];
    const chunks = { next: async () => first.pop() ?? items.next() };
    return Object.assign(readIterable({ [Symbol.asyncIterator]: () => chunks }), { close });
  }
  const sample: unknown[] = [];
  try {
    for (; !item.done; item = await items.next()) {
      // An iterable may hand out one object again and again, changed each time.
      sample.push(isPlainObject(item.value) ? { ...item.value } : item.value);
      // A tree needs no sample, and its inner objects must be read before they change too.
      const isTree = use.nesting && isNested(item.value, use.nesting);
      if (isTree || sample.length === SAMPLED_ROWS || signal.aborted) break;
    }
    return readRows(sample, item.done ? undefined : () => items.next(), use, close);
  } catch (error) {
    await close();
    throw error;
  }
}
