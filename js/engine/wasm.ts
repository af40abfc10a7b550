// What cpp/bindings/bindings.cpp exports.

/** cpp/jobs/job.h's `Step`. */
export const Step = { needInput: 0, paused: 1, rewind: 2, done: 3 } as const;

export interface Host {
  inCategory(category: string, codePoint: number): boolean;
  zoneOffset(zone: string, unixSeconds: number): number | undefined;
}

/** The byte arrays are views of wasm memory, valid until the next call that is not a getter. */
export interface Session {
  passes(): number;
  /** Nothing once the session has failed. */
  reserve(count: number): Uint8Array | undefined;
  commit(count: number): void;
  end(): void;
  run(): (typeof Step)[keyof typeof Step];
  output(): Uint8Array;
  events(): Uint8Array;
  rows(): number;
  /** JSON. */
  summary(): string;
  /** JSON: the error's details, or null. */
  error(): string;
  delete(): void;
}

export interface Core {
  Session: new (job: string, options: object, host: Host) => Session;
  HEAPU8: Uint8Array;
}
