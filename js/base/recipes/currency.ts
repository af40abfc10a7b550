// Formulas that keep an amount in one currency from being written as one in another.

/** What may stand for each currency beside its code, without points. A sign that is not listed fits none. */
const SIGNS: Record<string, string> = {
  EUR: "€ Euro",
  USD: "$ US$",
  CAD: "$ C$ CA$",
  AUD: "$ A$ AU$",
  NZD: "$ NZ$",
  SGD: "$ S$",
  HKD: "$ HK$",
  TWD: "$ NT$",
  MXN: "$ MX$",
  ARS: "$",
  CLP: "$",
  COP: "$",
  BRL: "R$",
  GBP: "£",
  CHF: "Fr",
  DKK: "kr",
  ISK: "kr",
  NOK: "kr",
  SEK: "kr",
  PLN: "zł",
  CZK: "Kč",
  HUF: "Ft",
  RON: "lei",
  BGN: "лв",
  RUB: "₽ руб",
  UAH: "₴",
  TRY: "₺ TL",
  ILS: "₪",
  NGN: "₦",
  INR: "₹ Rs",
  PKR: "₨ Rs",
  JPY: "¥ ￥ 円",
  CNY: "¥ ￥ 元",
  KRW: "₩ 원",
  THB: "฿",
  VND: "₫",
  PHP: "₱",
  IDR: "Rp",
  MYR: "RM",
};

export const CURRENCY_SYNONYMS = { Currency: ["Ccy", "Currency code", "Währung", "Waehrung", "Devise", "Valuta"] };

const withoutNumber = (text: string): string =>
  `TRANSLATE(TRIM(${text}), "0123456789.,'’+-−() \u00A0\u202F\u2009", "")`;

/** Whether `sign` is blank or stands for `currency`. Only the signs of a quoted code are listed for it. */
function fits(sign: string, currency: string): string {
  const own = Object.entries(SIGNS).filter(([code]) => !currency.startsWith('"') || currency === `"${code}"`);
  const pairs = own.flatMap(([code, signs]) => signs.split(" ").map((each) => `"${each}${code}"`));
  // E is what an exponent leaves.
  const cases = [`"" & ${currency}`, `"E" & ${currency}`, `${currency} & ${currency}`, ...pairs];
  return `SWITCH(${sign} & ${currency}, ${cases.map((each) => `${each}, TRUE`).join(", ")}, FALSE)`;
}

/** `result`, unless the text `amount` has the sign or code of another currency than `currency`. */
export function inCurrency(currency: string, amount: string, label: string, result: string): string {
  const isBare = `LEN(${withoutNumber(amount)}) = 0`;
  const refusal = `ERROR("${label} must be a number in " & ${currency} & ", not """ & ${amount} & """")`;
  return `IF(OR(${isBare}, ${fits(withoutNumber(amount), currency)}), ${result}, ${refusal})`;
}

/** `result`, unless the column names another currency than `currency`. */
export function ifColumnNames(currency: string, column: string, result: string): string {
  const agrees = fits(`SUBSTITUTE(TRIM([${column}]), ".", "")`, currency);
  const refusal = `ERROR("${column} must be " & ${currency} & ", not """ & [${column}] & """")`;
  return `IF(OR(ISBLANK([${column}]), ${agrees}), ${result}, ${refusal})`;
}
