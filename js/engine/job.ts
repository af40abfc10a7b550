// What the driver runs, and what it gives.
import type { Detected } from "../base/report.js";
import type { Run } from "./run.js";
import type { WasmName } from "./wasm-files.js";

/** A source as the driver reads it. */
export interface JobInput {
  /** Final once it is open, like `size` and `format`. */
  readonly name: string;
  readonly origin: string | undefined;
  readonly size: number | undefined;
  /** How the core reads its bytes (cpp/base/input.h). */
  readonly format: string;
  /** In the current pass. */
  readonly bytesRead: number;
  readonly charactersRemoved: number;
  readonly detected: Detected;
  expectedSize(): number | undefined;
  open(run: Run): Promise<void>;
  /** Lent chunks, from the start. `willRepeat` says that another pass may follow. */
  pass(run: Run, willRepeat: boolean): AsyncGenerator<Uint8Array, void>;
  /** Lets go of what the next pass can open again, so that one file of many is open at a time. */
  rest?(): void;
  close(): Promise<void>;
}

export interface Job {
  /** As registered in cpp/jobs. */
  name: string;
  /** The module that holds it, if not the usual one. */
  wasm?: WasmName;
  /** JSON, and bytes for texts such as schemas. Callbacks and the signal are left out here. */
  options: object;
  /** Absent for a job that works on its options alone. */
  input?: JobInput;
  /** In place of `input`: files that are read in turn. A bad one adds nothing to the output, and stops no other. */
  files?: readonly JobInput[];
  /** Inputs that are read beside the main one, by the names that the job knows. */
  others?: Readonly<Record<string, JobInput>>;
  /** The job rewinds none of `others`, so no stream among them is spooled. */
  readsOthersOnce?: boolean;
  /** It serves another job: its log entries reach the report, but not its file, counts or progress. */
  isInner?: boolean;
}

/** Part of a named output. Those of several outputs may come in any order. */
export interface Piece {
  name: string;
  /** Lent, like any chunk. */
  bytes: Uint8Array;
  isLast: boolean;
  /** What the job says of a finished output. */
  details?: unknown;
}

/** What one step gives: a chunk of the main output or, from a job with named outputs, pieces of those. */
export type Output = Uint8Array | Piece[];
