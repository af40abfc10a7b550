// The rules of cpp/formats/csv/formula_guard.h, for CSV with commas that is written without the core.

const PLAIN_NUMBER = /^[ \t\r\n]*[+-][.,]*\d[\d.,]*(?:[eE][+-]?\d+)?[ \t\r\n]*$/;
const FORMULA = /^(?:[\t\r][ \t\r\n]*[^ \t\r\n+-]|[ \t\r\n]*(?:[=@＝＋－＠]|[+-][^]))/;
const INNER_FORMULA = String.raw`(?=[ "]*(?:[=＝]=*(?!\1)[^=]|[+\-@＋－＠](?:(?!\1)[^])*?[A-Za-z\d][(|]))`;
const CALL = String.raw`(?=(?:(?!\1)[^])*?(?:\||'[!#]|\d\(|[A-Za-z\x80-\uFFFF] *\())`;
const BEFORE_INNER_CALL = new RegExp(String.raw`([;\t\r\n])${INNER_FORMULA}${CALL}`, "g");
const INNER_GUARD = new RegExp(String.raw`([;,\t\r\n])'${INNER_FORMULA}`);

const QUANTITY = String.raw`(?:[A-Z$]{1,3} |[$€£¥₹₩₽₺₪])? *(?!.*[A-Za-z$]\d)\d[\dA-Za-z .,:'%$€£¥₹₩₽₺₪°’\xA0\u202F‰²³µłč円元]*`;
const PERIOD = String.raw`P(?=.*\d)[\d.YMWDTHS]+[YMWDTHS]`;
const PHONE_NUMBER = String.raw`(?=.*[\d)] [\d(])\d[\d ()\-/.]*`;
const HARMLESS = new RegExp(String.raw`^[ \t\r\n]*(?:[+-](?:${QUANTITY}|${PERIOD})|\+${PHONE_NUMBER})$`);

const looksLikeFormula = (text: string): boolean => FORMULA.test(text) && !PLAIN_NUMBER.test(text);

/** Whether it holds a ' that a reader cannot tell from a guard. */
export function looksGuarded(text: string): boolean {
  return (text.startsWith("'") && looksLikeFormula(text.slice(1))) || INNER_GUARD.test(text);
}

/** Puts ' wherever a spreadsheet might begin a formula. */
export function guardFormulas(text: string): string {
  return (looksLikeFormula(text) && !HARMLESS.test(text) ? "'" : "") + text.replace(BEFORE_INNER_CALL, "$1'");
}
