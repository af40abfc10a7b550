// The rules of cpp/formats/csv/formula_guard.h, for CSV with commas that is written without the core.

const PLAIN_NUMBER = /^[ \t\r\n]*[+-][.,]*\d[\d.,]*(?:[eE][+-]?\d+)?[ \t\r\n]*$/;
const FORMULA = /^(?:[\t\r][ \t\r\n]*[^ \t\r\n+-]|[ \t\r\n]*(?:[=@＝＋－＠]|[+-][^]))/;
const INNER_FORMULA = String.raw`(?=[ "]*(?:[=＝]=*(?!\1)[^=]|[+\-@＋－＠](?:(?!\1)[^])*?[A-Za-z\d][(|]))`;
const BEFORE_INNER_FORMULA = new RegExp(String.raw`([;\t\r\n])${INNER_FORMULA}`, "g");
const INNER_GUARD = new RegExp(String.raw`([;,\t\r\n])'${INNER_FORMULA}`);

const looksLikeFormula = (text: string): boolean => FORMULA.test(text) && !PLAIN_NUMBER.test(text);

/** Whether it holds a ' that a reader cannot tell from a guard. */
export function looksGuarded(text: string): boolean {
  return (text.startsWith("'") && looksLikeFormula(text.slice(1))) || INNER_GUARD.test(text);
}

/** Puts ' wherever a spreadsheet might begin a formula. */
export function guardFormulas(text: string): string {
  return (looksLikeFormula(text) ? "'" : "") + text.replace(BEFORE_INNER_FORMULA, "$1'");
}
