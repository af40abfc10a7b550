// What passes between the page and the thread that exports.
import type { InitOptions, Report } from "rowtree";
import type { Job } from "../job/job.js";
import type { Problem } from "../job/problem.js";

export const EXPORT_THREAD = "export";

export interface ExportRequest {
  modules: InitOptions;
  job: Job;
  files: File[];
  /** The page writes the output to a file that the user picked. */
  isRelayed: boolean;
  /** For large results, in the origin's private file system. Without it they stay in memory. */
  folder: string | undefined;
}

export interface Summary {
  rowsRead: number;
  rowsWritten: number;
  rowsRejected: number;
  rowsLeftOut: number;
  /** Of related tables: their names, and the way back to the XML. */
  tables?: string[];
  mapping?: Report["mapping"];
  /** The record that the package took, if it was left to guess. */
  record?: string;
  bytesWritten: number;
  /** In a zip. */
  documents: number;
  /** One for each of several files that could not be converted. */
  failures: Problem[];
  warnings: Problem[];
  warningsOmitted: number;
}

export interface ExportResult {
  summary: Summary;
  /** Absent if it was relayed. */
  output: Blob | undefined;
  rejects: Blob | undefined;
  /** One of those two is a file in `folder`. */
  usesFolder: boolean;
}

export type ThreadMessage =
  | { kind: "progress"; fraction: number; rows: number }
  /** The page writes it, and sends the buffer back. */
  | { kind: "chunk"; buffer: ArrayBuffer; length: number }
  | { kind: "done"; result: ExportResult }
  | { kind: "failed"; problem: Problem };
