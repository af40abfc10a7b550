// What cpp/bindings/bindings.cpp exports. cpp/jobs/session.h says what each call does.

/** cpp/jobs/job.h's `Step`. */
export const Step = { needInput: 0, paused: 1, rewind: 2, done: 3 } as const;

export interface Host {
  inCategory(category: string, codePoint: number): boolean;
  zoneOffset(zone: string, unixSeconds: number): number | undefined;
  changeCase(text: string, toUpper: boolean): string;
  now(): number;
}

export interface CoreSource {
  file: string;
  origin: string;
  format: string;
}

/** The byte arrays are views of wasm memory, valid until the next call that is not a getter. None is empty. */
export interface CoreSession {
  addInput(name: string, source: CoreSource): void;
  /** Gives the number of sweeps. */
  start(job: string, first: CoreSource): number;
  beginSweep(sweep: number): void;
  /** Gives the most passes. */
  beginFile(source: CoreSource): number;
  run(): (typeof Step)[keyof typeof Step];
  undoFile(hasFailed: boolean): void;
  endSweep(): void;
  currentInput(): number;
  /** Nothing once the session has failed. */
  reserve(count: number): Uint8Array | undefined;
  commit(count: number): void;
  end(): void;
  take(): void;
  output(): Uint8Array | undefined;
  /** JSON Lines: [name, size] or, for the last piece of an output, [name, size, details]. */
  pieces(): Uint8Array | undefined;
  events(): Uint8Array | undefined;
  rows(): number;
  /** JSON. */
  summary(): string;
  /** The error's details as JSON, or empty. */
  error(): string;
  delete(): void;
}

export interface Core {
  Session: new (options: object, host: Host) => CoreSession;
  HEAPU8: Uint8Array;
}
