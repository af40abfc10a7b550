// What the caller's thread and a worker say to each other about one call.
//
// The caller asks the worker to `run` a function. The worker `deliver`s callbacks' arguments and results, and each
// answer lets it go on, which is the backpressure. It reads the caller's sources with `open`, `read` and `close`.
// Byte buffers are transferred, and sent back once used: making one for each chunk costs hundreds of megabytes.
import type { WasmName } from "../engine/engine.js";
import type { Report } from "../base/report.js";
import type { Check, Outcome } from "../functions/validate.js";
import type { Reading } from "../io/sources/source.js";
import type { Packed } from "./packing.js";

export const CALLBACKS = ["onProgress", "onWarning", "onRejected"] as const;
export type CallbackName = (typeof CALLBACKS)[number];

/** What is taken from the function's result. */
export type Taking = "bytes" | "jsonLines" | "batches" | "value";

/** Stands for an argument's part that cannot be cloned. */
export type Stub =
  | { kind: "source"; id: number; name?: string; origin?: string; size?: number }
  | { kind: "table" }
  | { kind: "callback"; name: CallbackName }
  | { kind: "validator" }
  | { kind: "signal" }
  | { kind: "function" };

export interface Request {
  name: string;
  taking: Taking;
  args: Packed<Stub>;
}

export interface Ending {
  /** Absent for a function that gives one value. */
  report?: Report;
  value?: unknown;
  failure?: { error: unknown };
}

export interface Delivery {
  /** They come before `item`. */
  events: [CallbackName, unknown][];
  item?: Uint8Array<ArrayBuffer> | unknown[];
  fileName?: string;
  /** Records for the caller's `validate`. The answer has their outcomes. */
  check?: Check;
}

export interface Receipt {
  spare?: ArrayBuffer;
  outcomes?: Outcome[];
}

export type ReadingState = Pick<Reading, "name" | "size" | "contentType" | "isRepeatable" | "text"> & {
  version?: string;
  hasRanges: boolean;
};

/** The number of the link that belongs to the worker itself, and to none of its calls. */
export const MODULES_LINK = -1;

export interface ModuleLender {
  module(name: WasmName): Promise<WebAssembly.Module>;
}

export interface WorkerSide {
  run(request: Request): Promise<Packed<unknown>>;
  stop(): void;
}

export interface CallerSide {
  deliver(delivery: Delivery): Promise<Receipt>;
  open(source: number): Promise<{ reading: number; state: ReadingState }>;
  read(reading: number, spare?: ArrayBuffer): Promise<{ chunk?: Uint8Array<ArrayBuffer>; state: ReadingState }>;
  close(reading: number): void;
  /** Of a source that was opened and `hasRanges`. */
  readAt(source: number, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
  /** The next items of the call's table. None at its end. */
  take(): Promise<unknown[]>;
}

/** A copy of a lent chunk that can be transferred, in `spare` if it fits. */
export function copyInto(spare: ArrayBuffer | undefined, chunk: Uint8Array): Uint8Array<ArrayBuffer> {
  const fits = spare !== undefined && spare.byteLength >= chunk.length;
  const copy = new Uint8Array(fits ? spare : new ArrayBuffer(Math.ceil(chunk.length * 1.25)), 0, chunk.length);
  copy.set(chunk);
  return copy;
}
