// What a step that reconciles is given, and what it gives.
import type { JobInput } from "../../engine/job.js";
import type { Run } from "../../engine/run.js";
import type { Column } from "../flatten/types.js";
import type { StandIns } from "./stand-ins.js";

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

export interface Step {
  /** A table's columns, given those that the options name. */
  columnsOf(table: TableOptions, own: string[]): string[];
  /** Reads a file, and adds its rows. If it throws, nothing of that file may count. */
  add(input: JobInput, file: number, standIns: StandIns): Promise<void>;
  /** Raises what the files together show, and leaves out the rows that do not count. */
  finish(standIns: StandIns): Promise<void>;
  close?(): void;
}
