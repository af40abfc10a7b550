// What a run tells its caller beside its output.
import type { Code } from "./code.js";
import type { Message, Place, Remedy } from "./errors.js";

export const LOG_LEVELS = ["error", "warning", "info", "debug"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** An entry before it is worded. */
export type NewEntry = { level: LogLevel; code: string } & Place & Message;

export interface LogEntry extends Message, Place {
  level: LogLevel;
  code: Code;
  /** The cause and the remedies, in the library's words. */
  message: string;
  remedies: readonly Remedy[];
  /** It would have stopped the run, had `allow` not listed it or the call not been an inspection. */
  isLoss?: true;
}

/** What is wrong with one cell. */
export interface RowIssue {
  /** Empty if `validate` or a formula found fault with the row as a whole. */
  field: string;
  value: string;
  code: string;
  /** Fit to show to the person who made the file. */
  message: string;
}

export interface RejectedRow {
  file?: string;
  line: number;
  /** Further down if a cell holds line breaks. */
  endLine: number;
  /** The row as it stands in the file. */
  text: string;
  code: string;
  reason: string;
  /** None when the fault is in no one cell, as with a row of the wrong width. */
  issues: RowIssue[];
}

export interface Progress {
  /** In the current pass over the input. */
  bytesRead: number;
  /** Unknown for a stream. */
  bytesTotal: number | undefined;
  /** From 0 to 1, over all passes. Unknown until the end when the size is. */
  fraction: number | undefined;
  rows: number;
}

export interface Counts {
  bytesRead: number;
  bytesWritten: number;
  rowsRead: number;
  rowsWritten: number;
  rowsRejected: number;
  /** Not data: titles, empty rows, repeated headers, the footer. */
  rowsSkipped: number;
  /** By `filter` or `when`. */
  rowsLeftOut: number;
  charactersRemoved: number;
  cellsGuarded: number;
}

export function zeroCounts(): Counts {
  return {
    bytesRead: 0,
    bytesWritten: 0,
    rowsRead: 0,
    rowsWritten: 0,
    rowsRejected: 0,
    rowsSkipped: 0,
    rowsLeftOut: 0,
    charactersRemoved: 0,
    cellsGuarded: 0,
  };
}

/** What was found in the input rather than given, under the name of the option that would give it. */
export interface Detected {
  encoding?: string;
  delimiter?: string;
  /** Only where they differ from the usual. */
  quote?: string;
  trim?: boolean;
  /** From a row of units below the header, by column name. No option gives it. */
  units?: Record<string, string>;
  /** The currency or unit that a sheet's number formats show, for each column in turn. No option gives it. */
  currencies?: (string | null)[];
  lineEnding?: string;
  nodePath?: string;
  sheet?: string;
  [option: string]: unknown;
}

export type Status = "done" | "failed" | "aborted";

/** What `repair` has fixed, by kind. */
export type Repairs = Partial<
  Record<
    | "lateDeclarations"
    | "brokenDoctypes"
    | "surrogatePairs"
    | "controlCharacters"
    | "htmlEntities"
    | "bareAmpersands"
    | "extraRoots",
    number
  >
>;

export interface FileReport extends Counts {
  repairs?: Repairs;
  name: string;
  status: Status;
  error?: unknown;
  detected: Detected;
}

export interface Report extends Counts {
  /** "aborted" also when the reader stopped early. */
  status: Status;
  /** What the run rejected with. */
  error?: unknown;
  files: FileReport[];
  /** False if the run, or any one of its files, did not finish. */
  allFilesTransformed: boolean;
  /** Of the first file. */
  detected: Detected;
  /** For a table from XML or JSON, and for the records layout: each column's name and path. */
  columns?: { heading: string; path: string; fallbacks?: string[] }[];
  /** The related or chosen tables. */
  tables?: { name: string; nodePath: string; columns: NonNullable<Report["columns"]>; rowsWritten: number }[];
  /** The options that rebuild the document from its related tables. */
  mapping?: {
    root: string;
    namespaces: Record<string, string>;
    prolog?: string;
    exactCells: true;
    links: Record<string, string | { xml: string } | { value: string }>;
    keepEmpty: (string | { path: string; when: string })[];
    order?: Record<string, string>;
    findTable: false;
    tables: Record<string, { parent: string; on: Record<string, string>; rowElement: string }>;
  };
  /** The prefixes that `columns` use, with their URIs. */
  namespaces?: Record<string, string>;
  /** How many documents a mapping wrote. */
  documents?: number;
  /** With `repair`, over all files. */
  repairs?: Repairs;
  /** Of the first file, if it is a workbook. */
  sheets?: { name: string; isHidden: boolean }[];
  /** How often each loss was met and did not stop the run. */
  losses?: Partial<Record<Code, number>>;
  /** Up to 1,000 entries, and 100 of one code for a file. Absent with `skipReport`. */
  log?: LogEntry[];
  /** How many entries the log's cap left out. */
  logEntriesOmitted: number;
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string): string {
  // toLocaleString would load ICU's data, which doubles a short run of the command.
  return `${count < 1000 ? count : String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
