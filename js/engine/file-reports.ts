// A file's entry in the report, and what the log says when it is done.
import { counted, type FileReport, zeroCounts } from "../base/report.js";
import type { Run } from "./run.js";

const UNREAD: FileReport = { name: "", status: "aborted", ...zeroCounts(), detected: {} };

export function newFileReport(name: string): FileReport {
  return { ...UNREAD, name, detected: {} };
}

export async function finishFile(run: Run, report: FileReport): Promise<void> {
  const file = report.name;
  const level = "warning";
  if (report.charactersRemoved > 0 && run.placedRemovalsIn !== file) {
    const cause = `${counted(report.charactersRemoved, "character")} that the output cannot hold, such as control codes, must be removed`;
    await run.log({ level, code: "CHARACTERS_REMOVED", cause, file });
  }
  if (report.cellsGuarded > 0) {
    const cause = `put ' before ${counted(report.cellsGuarded, "cell")} that a spreadsheet would run as a formula`;
    const remedies = [{ option: "escapeFormulas", value: false, effect: "turns this off" }];
    await run.log({ level, code: "CELLS_GUARDED", cause, remedies, file });
  }
  if (report.rowsRejected > 0) {
    const cause = `left out ${counted(report.rowsRejected, "invalid row")}`;
    await run.log({ level, code: "ROWS_REJECTED", cause, file });
  }
  report.status = "done";
  if (run.keeps("debug"))
    run.note({ level: "debug", code: "DETECTED", cause: `detected ${JSON.stringify(report.detected)}`, file });
  const skipped = report.rowsSkipped > 0 ? `, and skipped ${report.rowsSkipped} that held no data` : "";
  const cause = `read ${counted(report.rowsRead, "row")} and wrote ${counted(report.rowsWritten, "row")}${skipped}`;
  run.note({ level: "info", code: "FILE_DONE", cause, file });
}
