// Rejected rows as a file that a spreadsheet can open.
import { guardFormulas } from "../base/formula-guard.js";
import type { RejectedRow } from "../base/report.js";

function cell(text: string): string {
  return `"${guardFormulas(text).replaceAll('"', '""')}"`;
}

/** Writes what `onRejected` receives as CSV: `header`, then one `line(row)` for each. */
export const rejectsCsv = {
  header: "line,reason,text,file\r\n",
  line: (row: RejectedRow): string => `${row.line},${cell(row.reason)},${cell(row.text)},${cell(row.file ?? "")}\r\n`,
};
