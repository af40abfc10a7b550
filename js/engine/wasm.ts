// What cpp/bindings/bindings.cpp exports. cpp/jobs/session.h says what each call does.

/** cpp/jobs/job.h's `Step`. */
export const Step = { needInput: 0, paused: 1, rewind: 2, done: 3 } as const;

/** What a call has left to fetch. A `State` is a sum of these and, from `run`, a `Step`. */
export const Has = { output: 4, pieces: 8, events: 16, error: 32 } as const;
export type State = number;
export const STEP_MASK = 3;

export interface Host {
  inCategory(category: string, codePoint: number): boolean;
  zoneOffset(zone: string, unixSeconds: number): number | undefined;
  changeCase(text: string, toUpper: boolean): string;
  monthNames(locale: string): string;
  now(): number;
}

export interface CoreSource {
  file: string;
  origin: string;
  format: string;
  isRepeatable: boolean;
}

/** The byte arrays are views of wasm memory, valid until the next call that is not a getter. */
export interface CoreSession {
  addInput(name: string, source: CoreSource): void;
  /** Gives the number of sweeps. */
  start(job: string, first: CoreSource): number;
  beginSweep(sweep: number): State;
  /** Gives the most passes. */
  beginFile(source: CoreSource): number;
  run(): State;
  undoFile(hasFailed: boolean): State;
  endSweep(): State;
  currentInput(): number;
  /** Nothing once the session has failed. */
  reserve(count: number): Uint8Array | undefined;
  commit(count: number): void;
  end(): void;
  output(): Uint8Array;
  /** JSON Lines: [name, size] or, for the last piece of an output, [name, size, details]. */
  pieces(): Uint8Array;
  events(): Uint8Array;
  rows(): number;
  /** JSON. */
  summary(): string;
  /** JSON. */
  error(): string;
  delete(): void;
}

export interface Core {
  /** Without options, it takes those of the last session. */
  Session: new (options: object | undefined, host: Host) => CoreSession;
  HEAPU8: Uint8Array;
}
