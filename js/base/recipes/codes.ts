// Code lists, and formulas that check a value against one.
import { codeOf } from "./parts.js";

export const DIGITS = "0123456789";
export const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Regions that Unicode names and that ISO 3166 does not assign. */
const NO_COUNTRIES = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB XK ZZ";

function listCountries(): string {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = CAPITALS.split("");
  const isCurrent = (code: string): boolean => new Intl.Locale(`und-${code}`).region === code;
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return codes.filter((code) => names.of(code) && isCurrent(code) && !NO_COUNTRIES.includes(code)).join(" ");
}

export const COUNTRIES = listCountries();

/** ISO 4217, as EN 16931 takes it. `Intl` does not tell these from the withdrawn ones. */
export const CURRENCIES =
  "AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP CNY " +
  "COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR " +
  "ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK " +
  "MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF " +
  "SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS " +
  "VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG";
export const WITHOUT_CENTS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";

/** `list` has spaces between its codes, and `code` has none. */
export const isIn = (list: string, code: string): string => `FIND(" " & ${code} & " ", " ${list} ") > 0`;
export const consistsOf = (characters: string, text: string): string =>
  `LEN(TRANSLATE(${text}, "${characters}", "")) = 0`;

export function listed(list: string, value: string, label: string, example: string): string {
  const refusal = `ERROR("${label} must be a code such as ${example}, not """ & ${value} & """")`;
  return `IF(${isIn(list, codeOf(value))}, ${codeOf(value)}, ${refusal})`;
}

/** The sum of each digit times its weight. */
export const weightedSum = (digits: string, weights: number[]): string =>
  weights.flatMap((weight, at) => (weight === 0 ? [] : `MID(${digits}, ${at + 1}, 1) * ${weight}`)).join(" + ");

/** GS1's check digit, of up to 14 digits. */
export function hasGs1Digit(digits: string): string {
  const padded = `RIGHT("000000" & ${digits}, 14)`;
  const weights = Array.from({ length: 14 }, (_, at) => (at % 2 === 0 ? 3 : 1));
  return `AND(${consistsOf(DIGITS, digits)}, MOD(${weightedSum(padded, weights)}, 10) = 0)`;
}
