import { RowtreeError } from "../base/errors.js";
import type { RejectedRow, Report } from "../base/report.js";
import { didYouMean } from "../base/declare.js";
import { badOption, parseOptions } from "../base/parse-options.js";
import type { FunctionDescriptor } from "../engine/descriptor.js";
import { readCsv } from "./convert/presets.js";
import { type ParseCsvCellOptions, parseCsvCellOptions } from "./table/options.js";
import type { CsvRecord } from "./table/types.js";

export interface ParsedCsvCell {
  valid: CsvRecord[];
  /** Lines count from the start of the cell. */
  invalid: RejectedRow[];
  report: Report;
}

function badTable(cause: string): RowtreeError {
  return new RowtreeError({ code: "SOURCE_INVALID", cause });
}

function cellOf(table: unknown, column: string): string {
  if (!Array.isArray(table)) throw badTable("the table must be an array that holds one object");
  if (table.length > 1) throw badTable(`the table must have one row, not ${table.length}`);
  if (table.length === 0) return "";
  const row: unknown = table[0];
  if (typeof row !== "object" || row === null) throw badTable("the table's row must be an object");
  if (!Object.hasOwn(row, column)) {
    throw badOption("column", `${JSON.stringify(column)} is not in the table${didYouMean(column, Object.keys(row))}`);
  }
  const cell: unknown = Reflect.get(row, column) ?? "";
  if (typeof cell !== "string") throw badTable(`the cell ${JSON.stringify(column)} holds a ${typeof cell}, not text`);
  return cell;
}

/** As a stream, a cell such as "a.csv" is not taken for a file name given by mistake. */
async function* streamOf(text: string): AsyncGenerator<string, void> {
  yield await Promise.resolve(text);
}

/** A doubt about where the cell's table lies is a warning, as its invalid rows are. */
const DOUBTS = [
  "CSV_DELIMITER_UNCLEAR",
  "CSV_HEADER_AS_RECORD",
  "CSV_HEADINGS_LOOK_LIKE_DATA",
  "CSV_LINE_ENDING_UNCLEAR",
  "CSV_NOTES_AT_END",
  "CSV_NO_HEADINGS",
  "CSV_SECOND_HEADER_ROW",
  "CSV_SECOND_TABLE",
  "CSV_TOTAL_ROW",
] as const;

export const parseCsvCellDescriptor: FunctionDescriptor<typeof parseCsvCellOptions> = {
  name: "parseCsvCell",
  call: parseCsvCell,
  options: parseCsvCellOptions,
  result: "value",
};

/** Parses the CSV that one cell of a one-row table holds. */
export async function parseCsvCell(table: readonly object[], given: ParseCsvCellOptions): Promise<ParsedCsvCell> {
  const { column, ...options } = parseOptions(parseCsvCellOptions, given);
  if (column === undefined) throw badOption("column", "is missing: it names the cell that holds the CSV");
  const invalid: RejectedRow[] = [];
  const onRejected = (row: RejectedRow): unknown => {
    invalid.push(row);
    return options.onRejected?.(row);
  };
  const source = { name: column, data: streamOf(cellOf(table, column)) };
  const allow = [...DOUBTS, ...(options.allow ?? [])];
  const records = readCsv(source, { ...options, keepTotals: options.keepTotals ?? true, allow, onRejected });
  return { valid: await records.toArray(), invalid, report: await records.report };
}
