// Objects as row frames. Their members keep their names here: the core matches them to what the options name.
import { isPlainObject } from "../../base/declare.js";
import { RowtreeError } from "../../base/errors.js";
import { CellType, Frame, FrameEncoder } from "./frames.js";

type Row = Readonly<Record<string, unknown>>;

/** What the options say of the columns, in their own spelling. */
export interface ColumnUse {
  /** No other column matters, if that is known. */
  used: string[] | undefined;
  /** These are columns even if the first rows lack them. */
  awaited: string[];
}

/** A number's digits with no exponent, which xs:decimal does not allow. */
export function plainNumber(number: number): string {
  if (!Number.isFinite(number)) return String(number).replace("Infinity", "INF");
  const text = String(number);
  if (!text.includes("e")) return text;
  const [, sign = "", first, rest = "", exponent] = /^(-?)(\d)\.?(\d*)e(.+)$/.exec(text) ?? [];
  const places = Number(exponent);
  return sign + (places < 0 ? `0.${"0".repeat(-places - 1)}${first}${rest}` : `${first}${rest.padEnd(places, "0")}`);
}

/** By `toJSON`, which Dates have, and so do the classes of decimal and calendar libraries. */
export function textOf(value: unknown): string | undefined {
  const json: unknown = (value as { toJSON?: () => unknown }).toJSON?.();
  return typeof json === "string" ? json.replace(/^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)\.000Z$/, "$1Z") : undefined;
}

function requireRow(row: unknown, line: number): Row {
  if (isPlainObject(row)) return row;
  const cause = "each row of the table must be an object, with a property for each column";
  throw new RowtreeError({ code: "GENERATE_BAD_ROW", cause, line });
}

export class ObjectEncoder extends FrameEncoder {
  readonly #names = new Set<string>();
  readonly #sampled: number;
  #line = 0;

  /** The columns are the members of `sample`, the first rows. */
  constructor(sample: readonly unknown[], isWholeTable: boolean, { used, awaited }: ColumnUse) {
    super();
    this.#sampled = sample.length;
    for (const [at, row] of sample.entries())
      for (const name of Object.keys(requireRow(row, at + 1))) this.#names.add(name);
    if (used) this.names(Frame.usedColumns, 0, used);
    if (!isWholeTable || sample.length === 0) this.names(Frame.awaitedColumns, 0, awaited);
    this.names(Frame.headings, 0, this.#names);
  }

  add(item: unknown): void {
    const row = requireRow(item, ++this.#line);
    if (this.#line > this.#sampled) this.#addLateMembers(row);
    this.begin(Frame.row, this.#line);
    for (const name of this.#names) this.#addValue(row[name]);
    this.end();
  }

  #addLateMembers(row: Row): void {
    for (const name of Object.keys(row)) {
      if (this.#names.has(name)) continue;
      this.#names.add(name);
      this.names(Frame.lateHeadings, this.#line, [name]);
    }
  }

  #addValue(value: unknown): void {
    if (typeof value === "string") return this.cell(CellType.unknown, value);
    if (typeof value === "number")
      return this.cell(Number.isFinite(value) ? CellType.number : CellType.unknown, plainNumber(value));
    if (typeof value === "bigint") return this.cell(CellType.number, String(value));
    if (typeof value === "boolean") return this.cell(CellType.boolean, String(value));
    // A row that lacks the member "constructor" still inherits one.
    if (value === null || value === undefined || typeof value === "function") return this.cell(CellType.unknown, "");
    const text = textOf(value);
    if (text === undefined) {
      return this.cell(CellType.unreadable, "the value must be text, a number, a boolean, a valid Date or null");
    }
    this.cell(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z$/.test(text) ? CellType.moment : CellType.unknown, text);
  }
}
