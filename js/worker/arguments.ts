// A call's arguments, ready to be posted to a worker.
import { clonesBlobs } from "#thread";
import { isPlainObject } from "../base/declare.js";
import { isValidator } from "../functions/validate.js";
import { asBytes } from "../io/sources/readings.js";
import { LazySource } from "../io/sources/source.js";
import type { LentSources } from "./lent-sources.js";
import { LentTable } from "./lent-table.js";
import { pack, type Packed } from "./packing.js";
import { CALLBACKS, type Stub } from "./protocol.js";

/** A longer string is read in slices: cloning it would block the thread, and double its memory. */
const LONGEST_CLONED_SOURCE = 2 ** 20;

/** Stands in the options for the signal that the worker makes. */
const SIGNAL = Symbol("signal");

export function signalIn(options: unknown): AbortSignal | undefined {
  const signal = isPlainObject(options) ? options.signal : undefined;
  const isSignal = typeof signal === "object" && signal !== null && "aborted" in signal && "addEventListener" in signal;
  return isSignal ? (signal as AbortSignal) : undefined;
}

function mustBeLent(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return false;
  if (part instanceof Blob) return !clonesBlobs;
  if (part instanceof LazySource || part instanceof URL || asBytes(part)) return true;
  return "getReader" in part || "bodyUsed" in part || "arrayBuffer" in part || Symbol.asyncIterator in part;
}

/** What is wrong with the arguments is left for the library in the worker to find, so that the errors are the same. */
export function packArguments(subject: unknown, options: unknown, sources: LentSources): Packed<Stub> {
  const given = options ?? {};
  const takesSignal = isPlainObject(given) && (given.signal === undefined || signalIn(given));
  const isLong = typeof subject === "string" && subject.length > LONGEST_CLONED_SOURCE;
  return pack<Stub>([subject, takesSignal ? { ...given, signal: SIGNAL } : given], (part, key) => {
    if (part === SIGNAL) return { kind: "signal" };
    if (key === "validate" && isValidator(part)) return { kind: "validator" };
    if (part instanceof LentTable) return sources.addTable(part);
    if (typeof part === "function") {
      const name = CALLBACKS.find((callback) => callback === key);
      return name ? { kind: "callback", name } : { kind: "function" };
    }
    return mustBeLent(part) || (isLong && part === subject) ? sources.add(part) : undefined;
  });
}
