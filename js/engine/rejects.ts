// Rejected rows as a file that a spreadsheet can open.
import type { RejectedRow } from "../base/report.js";

/** The ' keeps a spreadsheet from running the text as a formula. */
function cell(text: string): string {
  return `"${/^\s*[=+\-@]|^[\t\r]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** Writes what `onRejected` receives as CSV: `header`, then one `line(row)` for each. */
export const rejectsCsv = {
  header: "line,reason,text,file\r\n",
  line: (row: RejectedRow): string => `${row.line},${cell(row.reason)},${cell(row.text)},${cell(row.file ?? "")}\r\n`,
};
