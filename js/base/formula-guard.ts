// The rules of cpp/csv/formula_guard.h, for CSV with commas that is written without the core.

const PLAIN_NUMBER = /^[ \t\r\n]*[+-][.,]*\d[\d.,]*(?:[eE][+-]?\d+)?[ \t\r\n]*$/;
const FORMULA = /^(?:[\t\r][ \t\r\n]*[^ \t\r\n+-]|[ \t\r\n]*(?:[=@＝＋－＠]|[+-][^]))/;
const BEFORE_INNER_FORMULA = /([;\t\r\n])(?=[ "]*(?:[=＝]=*(?!\1)[^=]|[+\-@＋－＠](?:(?!\1)[^])*?[A-Za-z\d][(|]))/g;

/** Puts ' wherever a spreadsheet might begin a formula. */
export function guardFormulas(text: string): string {
  return (FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? "'" : "") + text.replace(BEFORE_INNER_FORMULA, "$1'");
}
