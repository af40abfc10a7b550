// Objects as CSV, so that one reader serves both kinds of table.
import { RowtreeError } from "../../base/errors.js";
import { isPlainObject } from "../../base/declare.js";

export type Row = Readonly<Record<string, unknown>>;

/** A number's digits with no exponent, which xs:decimal does not allow. */
export function plainNumber(number: number): string {
  if (!Number.isFinite(number)) return String(number).replace("Infinity", "INF");
  const [, sign = "", first, rest = "", exponent] = /^(-?)(\d)\.?(\d*)e(.+)$/.exec(String(number)) ?? [];
  if (exponent === undefined) return String(number);
  const places = Number(exponent);
  return sign + (places < 0 ? `0.${"0".repeat(-places - 1)}${first}${rest}` : `${first}${rest.padEnd(places, "0")}`);
}

function refusal(reason: string, rowNumber: number): RowtreeError {
  return new RowtreeError({ code: "GENERATE_BAD_ROW", reason, line: rowNumber });
}

export function requireRow(row: unknown, rowNumber: number): Row {
  if (isPlainObject(row)) return row;
  throw refusal("each row of the table must be an object, with a member for each column", rowNumber);
}

function quoted(text: string): string {
  return `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
}

export interface Column {
  name: string;
  hasDecimalComma: boolean;
  /** The mapping may use it, so a value that cannot be a cell is an error. */
  isUsed: boolean;
}

export function headingLine(columns: readonly Column[]): string {
  return `${columns.map(({ name }) => quoted(name)).join(",")}\n`;
}

function cellOf(value: unknown, column: Column, rowNumber: number): string {
  if (typeof value === "string") return value;
  if (typeof value === "number")
    return column.hasDecimalComma ? plainNumber(value).replace(".", ",") : plainNumber(value);
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (value === null || value === undefined || !column.isUsed) return "";
  // Dates have it, and so do the classes of decimal and calendar libraries.
  const json: unknown = (value as { toJSON?: () => unknown }).toJSON?.();
  if (typeof json === "string") return json.replace(/(?<=T\d\d:\d\d:\d\d)\.000Z$/, "Z");
  throw refusal(
    `the member ${JSON.stringify(column.name)} must be text, a number, a boolean, a valid Date or null`,
    rowNumber,
  );
}

export function rowLine(row: Row, columns: readonly Column[], rowNumber: number): string {
  const cells = columns.map((column) => {
    const value = row[column.name];
    // A row that lacks the member "constructor" still inherits one.
    return quoted(cellOf(typeof value === "function" ? undefined : value, column, rowNumber));
  });
  return `${cells.join(",")}\n`;
}
