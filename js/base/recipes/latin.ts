// Formulas that bring text into the Latin set that every SEPA bank takes.
import { CAPITALS, DIGITS } from "./codes.js";
import { param } from "./parts.js";

export const BASIC = `${CAPITALS.toLowerCase()} ${DIGITS}${CAPITALS}/-?:().,'+`;

/** Each word is a character and what stands for it. */
const LETTERS =
  "ßss æae œoe þth øo ðd đd ħh łl ŧt " +
  "аa бb вv гg дd еe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хh цts чch шsh щsht ъa ьy юyu яya " +
  "αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs τt υy φf χch ψps ωo";
const SIGNS =
  "ıi ςs ªa ºo °o ²2 ³3 ×x €EUR £GBP $dollar %pct @(at) #No. §par. …... &+ _- =- ~- ‐- ‑- –- —- −- " +
  "!. *. ^. ·. •. ;, <( [( {( >) ]) }) \\/ |/ \"' `' ´' ‘' ’' ‚' “' ”' „' «' »'";
const SPACES = "\t\n\r\u00A0\u2009\u202F";

const between = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));

function listReplacements(): [string, string][] {
  const pairs = (words: string): [string, string][] => words.split(" ").map((word) => [word[0]!, word.slice(1)]);
  const capitals = pairs(LETTERS).map(
    ([from, to]) => [from.toUpperCase(), to[0]!.toUpperCase() + to.slice(1)] as const,
  );
  const known = new Map([...pairs(LETTERS), ...capitals.filter(([from]) => from.length === 1), ...pairs(SIGNS)]);
  for (const space of SPACES) known.set(space, " ");
  for (const letter of [...between(0xc0, 0x21b), ...between(0x386, 0x3ce)]) {
    const base = letter.normalize("NFD")[0]!;
    const plain = BASIC.includes(base) ? base : known.get(base);
    if (plain && !known.has(letter)) known.set(letter, plain);
  }
  return [...known];
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const replacements = listReplacements();
const KEPT = param("keep");

/** The trimmed text in the basic set and the characters of the param `keep`, as far as it can be. */
export function transliterated(text: string): string {
  const single = replacements.filter(([, to]) => to.length === 1);
  const spelledOut = replacements
    .filter(([, to]) => to.length > 1)
    .reduce((inner, [from, to]) => `SUBSTITUTE(${inner}, TRANSLATE("${from}", ${KEPT}, ""), "${to}")`, text);
  // Accents that stand apart from their letters have nothing in their place.
  const from = quoted(single.map(([each]) => each).join("") + between(0x300, 0x328).join(""));
  const to = quoted(single.map(([, each]) => each).join(""));
  const plain = `TRANSLATE(${spelledOut}, ${KEPT} & ${from}, ${KEPT} & ${to})`;
  return `TRIM(IF(LEN(TRANSLATE(${text}, "${BASIC}", "")) = 0, ${text}, ${plain}))`;
}

/** The characters of `text` that a bank would refuse. */
export const notLatin = (text: string): string => `TRANSLATE(${text}, "${BASIC}" & ${KEPT}, "")`;

/** `text`, unless it still has other characters. `original` is the formula for what the user wrote. */
export function inLatin(text: string, original: string, label: string): string {
  const others = notLatin(text);
  const refusal = `ERROR("${label} """ & ${original} & """ has characters that banks do not take: " & ${others})`;
  return `IF(LEN(${others}) = 0, ${text}, ${refusal})`;
}
