// What a whole conversion did, added up over its calls.
import type { Report } from "rowtree";
import { type Problem, problemOf, problemOfEntry } from "../job/problem.js";

const MOST_WARNINGS = 100;

export class Summary {
  rowsRead = 0;
  rowsWritten = 0;
  rowsRejected = 0;
  rowsLeftOut = 0;
  rowsSkipped = 0;
  /** How often the run went on past a loss that the user had accepted. */
  losses = 0;
  bytesWritten = 0;
  /** In a zip. */
  documents = 0;
  /** The names of related tables. */
  tables?: string[];
  mapping?: Report["mapping"];
  /** The record that the package took, if it was left to guess. */
  record?: string;
  /** One for each of several files that could not be converted. */
  readonly failures: Problem[] = [];
  readonly warnings: Problem[] = [];
  warningsOmitted = 0;

  /** Gives the names of the files that failed, of which nothing else counts. */
  add(report: Report): Set<string> {
    this.record = report.detected.nodePath;
    this.mapping = report.mapping;
    this.tables = report.tables?.map(({ name }) => name);
    for (const file of report.files) {
      if (file.status === "failed") this.failures.push(problemOf(file.error));
      else
        for (const count of ["rowsRead", "rowsWritten", "rowsRejected", "rowsLeftOut", "rowsSkipped"] as const)
          this[count] += file[count];
    }
    for (const [code, count] of Object.entries(report.losses ?? {})) if (code !== "FILE_FAILED") this.losses += count;
    const failed = new Set(report.files.filter(({ status }) => status === "failed").map(({ name }) => name));
    const warnings = (report.log ?? []).filter(({ level, file = "" }) => level === "warning" && !failed.has(file));
    const kept = warnings.slice(0, MOST_WARNINGS - this.warnings.length);
    this.warnings.push(...kept.map(problemOfEntry));
    this.warningsOmitted += warnings.length - kept.length + report.logEntriesOmitted;
    return failed;
  }
}
