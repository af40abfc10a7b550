// What the driver runs, and what it gives.
import type { Message, Place } from "../base/errors.js";
import type { Detected } from "../base/report.js";
import type { Room } from "../io/sources/source.js";
import type { Run } from "./run.js";

/** A source as the driver reads it. */
export interface JobInput {
  /** Final once it is open, like `size` and `format`. */
  readonly name: string;
  readonly origin: string | undefined;
  readonly size: number | undefined;
  /** How the core reads its bytes (cpp/base/input.h). */
  readonly format: string;
  /** What the function takes, if that is not the same. */
  readonly expected?: string;
  /** Another pass needs no copy of this one. */
  readonly isRepeatable?: boolean;
  /** In the current pass. */
  readonly bytesRead: number;
  readonly charactersRemoved: number;
  readonly detected: Detected;
  /** For a package, such as a workbook. */
  readonly parts?: Parts;
  expectedSize(): number | undefined;
  open(run: Run): Promise<void>;
  /** Whether it is small, in memory and not packed. If so it is now open, with nothing to wait for. */
  opensAtOnce?(): boolean;
  /** In place of a pass: all of it as one chunk, if it opened at once and needs no decoding. */
  whole?(run: Run): Uint8Array | undefined;
  /** Lent chunks, from the start. `willRepeat` says that another pass may follow. */
  pass(run: Run, willRepeat: boolean, room?: Room): AsyncGenerator<Uint8Array, void>;
  /** Lets go of what the next pass can open again, so that one file of many is open at a time. */
  rest?(): void;
  close(): void;
}

/** The files in a package (cpp/base/parts.h). */
export interface Parts {
  /** The same for all inputs that stand for one file. */
  readonly number: number;
  /** Each ends in NUL. */
  readonly names: string;
  /** Lent chunks of one part. Several may be read at once. */
  read(run: Run, index: number, room: Room): AsyncGenerator<Uint8Array, void>;
  /** Brings the input's `bytesRead` up to date. Call it only once rows are being read. */
  measure(hasEnded: boolean): void;
}

/** An input with no source behind it. */
export function madeInput(name: string, format: string, pass: JobInput["pass"]): JobInput {
  const unread = { origin: undefined, size: undefined, bytesRead: 0, charactersRemoved: 0, detected: {} };
  return { ...unread, name, format, pass, expectedSize: () => undefined, async open() {}, close() {} };
}

/** What the core says of a file that it has read. */
export interface Summary {
  detected: Detected;
  extras?: Record<string, unknown>;
  /** By code, those past the cap. */
  entriesOmitted?: Record<string, number>;
}

export interface Job {
  /** As registered in cpp/jobs. */
  name: string;
  /** JSON, and bytes for texts such as schemas. Callbacks and the signal are left out here. */
  options: object;
  /** For remedies: the options that the function knows by another name than the core. */
  publicNames?: Readonly<Record<string, string>>;
  /** Absent for a job that works on its options alone. */
  input?: JobInput;
  /** In place of `input`: files that are read in turn. A bad one adds nothing to the output, and stops no other. */
  files?: readonly JobInput[];
  /** A zip given as `input` may turn into `files`. */
  takesMany?: boolean;
  /** Inputs that are read beside the main one, by the names that the job knows. */
  others?: Readonly<Record<string, JobInput>>;
  /** For those of `others` that have options of their own: makes a message say so, and aims its remedies at them. */
  aims?: ReadonlyMap<string, (message: Partial<Message> & Place & { code?: string }) => void>;
  /** Its inputs are those that it is to read: zips have been looked into. */
  isUnpacked?: boolean;
  /** It serves another job, and adds nothing to the report or the progress. Its inputs stay open. */
  isInner?: boolean;
  /** Which of its log entries reach the run. By default all, and none of an inner job. */
  passesOn?: (code: string) => boolean;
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
