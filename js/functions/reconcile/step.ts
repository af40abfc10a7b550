// What a step that reconciles is given, and what it gives.
import type { JobInput } from "../../engine/job.js";
import type { Run } from "../../engine/run.js";
import type { Column } from "../flatten/types.js";

export type Row = Record<string, string>;

/** The options of one table, as the core takes them. */
export interface TableOptions {
  /** Absent for a run's only table. */
  name?: string;
  columns?: Column[];
  [option: string]: unknown;
}

export interface Context {
  run: Run;
  tables: TableOptions[];
  /** The rows of a file as text, in batches, with the index of their table. No formula has seen them. */
  read: (input: JobInput, tables: TableOptions[]) => AsyncIterable<[table: number, rows: Row[]]>;
}

/** Rows of one table, for the file with that index. */
export interface FileRows {
  file: number;
  table: number;
  rows: Row[];
}

export interface Step {
  /** A table's columns, given those that the options name. */
  columnsOf(table: TableOptions, own: string[]): string[];
  /** Reads a file. If it throws, nothing of that file may count. */
  add(input: JobInput, file: number): Promise<void>;
  /** Raises what the files together show, and gives their rows in order. */
  finish(): AsyncIterable<FileRows>;
  close(): void;
}
