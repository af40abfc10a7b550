import type { Report } from "../../base/report.js";

/** Any parameter may be, or hold, `${workflow.input.KEY}` or `${REFERENCE.output.KEY}`. */
export interface TaskParameters {
  /** "FILE" with `file`, or "FILES" with `files`. By default as the one that is given. */
  mode?: string;
  /** A Source, an http(s) URL, or `file://` and a path inside `baseDir`. */
  file?: unknown;
  files?: unknown;
  columnSeparator?: string;
  textDelimiter?: string | null;
  escapeCharacter?: string;
  encoding?: string;
  allowEmpty?: boolean | string;
  fileName?: string;
  skipReport?: boolean | string;
  logLevel?: string;
}

export interface TaskDefinition {
  /** "file-conversion-csv-to-xml". */
  name: string;
  /** What later tasks call this one. */
  taskReferenceName?: string;
  description?: string;
  /** "SUB_WORKFLOW". */
  type?: string;
  /** A failure gives the status "failed" in place of a rejection. */
  optional?: boolean;
  inputParameters: TaskParameters;
}

export interface TaskOutput<Stored = File> {
  file: Stored;
  /** In FILES mode only. */
  allFilesTransformed?: "YES" | "NO";
  /** Absent with `skipReport`. */
  report?: Report;
}

export type TaskResult<Stored = File> =
  | { status: "done"; output: TaskOutput<Stored> }
  | { status: "failed"; error: unknown; output: Partial<TaskOutput<never>> };
