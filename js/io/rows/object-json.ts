// Nested objects as JSON text, which the core then reads as a tree.
import { isPlainObject } from "../../base/declare.js";
import { RowtreeError } from "../../base/errors.js";
import { plainNumber, textOf } from "./object-rows.js";

/** When objects are a tree and no rows. */
export interface Nesting {
  /** The keys "@name" and "#text" make them one too, and not only a nested value. */
  hasXmlKeys: boolean;
  /** The top-level keys that the options leave out. */
  hidden: string[];
}

/** An object that holds itself would go on for ever. */
const DEEPEST = 2000;

function isBranch(value: unknown): value is Record<string, unknown> | unknown[] {
  return Array.isArray(value) || (isPlainObject(value) && typeof value.toJSON !== "function");
}

export function isNested(row: unknown, { hasXmlKeys, hidden }: Nesting): boolean {
  if (!isPlainObject(row)) return false;
  return Object.keys(row).some(
    (key) => (isBranch(row[key]) || (hasXmlKeys && /^(@|#text$)/.test(key))) && !hidden.includes(key),
  );
}

/** Writes each object on a line of its own, so that the line of an error is the object's number. */
export class JsonEncoder {
  size = 0;

  readonly #hidden: string[];
  readonly #isList: boolean;
  #text = "";
  #line = 0;

  constructor({ hidden }: Nesting, isList: boolean) {
    this.#hidden = hidden;
    this.#isList = isList;
  }

  add(item: unknown): void {
    const opening = this.#line++ > 0 ? ",\n" : this.#isList ? "[" : "";
    this.#append(opening + this.#jsonOf(item, 0));
  }

  finish(): void {
    if (this.#isList) this.#append(this.#line > 0 ? "]" : "[]");
  }

  take(): Uint8Array {
    const bytes = new TextEncoder().encode(this.#text);
    this.#text = "";
    this.size = 0;
    return bytes;
  }

  #append(text: string): void {
    this.#text += text;
    this.size = this.#text.length;
  }

  #jsonOf(value: unknown, depth: number): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "number") return Number.isFinite(value) ? plainNumber(value) : `"${plainNumber(value)}"`;
    if (typeof value === "bigint" || typeof value === "boolean") return String(value);
    if (value === null || value === undefined || typeof value === "function") return "null";
    if (!isBranch(value)) {
      const text = textOf(value);
      if (text !== undefined) return JSON.stringify(text);
      const cause = "a value must be text, a number, a boolean, a valid Date, null, an array or a plain object";
      throw new RowtreeError({ code: "CSV_BAD_VALUE", cause, line: this.#line });
    }
    if (depth === DEEPEST) {
      const cause = `objects are nested more than ${DEEPEST} deep, as when one holds itself`;
      throw new RowtreeError({ code: "LIMIT_DEPTH", cause, line: this.#line });
    }
    let inner = "";
    if (Array.isArray(value)) {
      for (const item of value) inner += `${inner && ","}${this.#jsonOf(item, depth + 1)}`;
      return `[${inner}]`;
    }
    for (const key of Object.keys(value)) {
      if (value[key] === undefined || (depth === 0 && this.#hidden.includes(key))) continue;
      inner += `${inner && ","}${JSON.stringify(key)}:${this.#jsonOf(value[key], depth + 1)}`;
    }
    return `{${inner}}`;
  }
}
