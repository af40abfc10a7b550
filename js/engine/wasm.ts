// What cpp/bindings/bindings.cpp exports. cpp/jobs/session.h says what each call does.

/** cpp/pipeline/status.h's `Status`. */
export const Status = { needInput: 0, paused: 1, rewind: 2, end: 3 } as const;

/** What a call has left to fetch. A `State` is a sum of these and, from `run`, a `Status`. */
export const Has = { output: 4, pieces: 8, events: 16, error: 32 } as const;
export type State = number;
export const STATUS_MASK = 3;

/** What can be fetched. `pieces` is JSON Lines: [name, size] or, for an output's last piece, [name, size, details]. */
export const Part = { output: 0, pieces: 1, events: 2, error: 3, summary: 4 } as const;

export interface Host {
  inCategory(category: string, codePoint: number): boolean;
  zoneOffset(zone: string, unixSeconds: number): number | undefined;
  changeCase(text: string, toUpper: boolean): string;
  collate(locale: string, left: string, right: string): number;
  monthNames(locale: string): string;
  now(): number;
}

/** An address above 2 GiB arrives as a negative number. */
type Address = number;

/** It holds one session at a time. */
export interface Core {
  HEAPU8: Uint8Array;
  /** For all sessions from now on. */
  chooseJob(name: string, options: object): void;
  /** The source that `addInput`, `_start_job` and `_begin_file` mean from now on. */
  describeSource(
    file: string,
    origin: string,
    format: string,
    isRepeatable: boolean,
    isOneOfMany: boolean,
    packageNumber: number,
    partNames: string,
  ): void;
  _open_session(): void;
  addInput(name: string): void;
  /** Gives the number of sweeps. */
  _start_job(): number;
  _begin_sweep(sweep: number): State;
  /** Gives the most passes. */
  _begin_file(): number;
  _run_job(): State;
  _undo_file(hasFailed: boolean): State;
  _end_sweep(): State;
  _current_input(): number;
  /** Of a package that needs input: the part's place among its names, and a number for this reading of it. */
  _awaited_part(): number;
  _awaited_serial(): number;
  _is_part_open(serial: number): number;
  /** 0 once the session has failed. */
  _reserve_input(count: number): Address;
  _commit_input(count: number): void;
  _end_input(): void;
  _fetch_part(part: number): Address;
  _fetched_size(): number;
  /** By its place in cpp/base/report.h's `Counts`. */
  _report_count(which: number): number;
  _close_session(): void;
}
