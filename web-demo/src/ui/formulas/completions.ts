// What could come next in a formula.
import { referenceTo } from "../../job/formulas.js";

/** With their arguments, as docs/formulas.md lists them. */
const FUNCTIONS = `IF(condition, then, else); SWITCH(value, case, result, …, else); AND(…); OR(…); NOT(x); ISBLANK(x);
  COALESCE(…); EXACT(a, b); ERROR(text); ROUND(x, decimals); ROUNDUP(x, decimals); ROUNDDOWN(x, decimals); ABS(x);
  MOD(x, divisor); MIN(…); MAX(…); UPPER(text); LOWER(text); TRIM(text); LEFT(text, count); RIGHT(text, count);
  MID(text, start, count); LEN(text); SUBSTITUTE(text, old, new); TEXTJOIN(delimiter, skipBlanks, …); IBAN(text);
  TEXT(date, pattern); DATE(year, month, day); YEAR(date); MONTH(date); DAY(date); TODAY(); NOW(); PARAM("name"); ROW()`.split(
  /;\s+/,
);

/** Quoted text, a column, a word, or any other character. The first two may still be open. */
const TOKENS = /"[^"]*"?|\[(?:\]\]|[^\]])*\]?|[\p{L}\d_.]+|[^]/gu;

export interface Completion {
  label: string;
  /** The formula up to the caret, once it is taken. */
  start: string;
}

/** `typed` is the formula up to the caret. */
export function completionsOf(typed: string, columns: string[]): Completion[] {
  const token = typed.match(TOKENS)?.at(-1) ?? "";
  if (/^["\d)]|\]$/.test(token)) return [];
  const begun = /^[[\p{L}]/u.test(token) ? token : "";
  const kept = typed.slice(0, typed.length - begun.length);
  const wanted = begun.replace(/^\[/, "").toLowerCase();
  const fitting = columns.filter((name) => name.toLowerCase().includes(wanted)).map(referenceTo);
  const functions = begun.startsWith("[") ? [] : FUNCTIONS.filter((each) => each.toLowerCase().startsWith(wanted));
  return [
    ...fitting.map((label) => ({ label, start: kept + label })),
    ...functions.map((label) => ({ label, start: kept + label.replace(/\([^)].*/, "(") })),
  ];
}
