// Units of measure by UN/ECE Recommendations 20 and 21. Many of their codes look like other words, as PAL, the pascal,
// does like a pallet. So only everyday ones are taken unasked.
import { param } from "./parts.js";

const WORDS: Record<string, string> = {
  C62: "one unit units x",
  H87: "pc pcs piece pieces pièce pièces st stk stck stück stuk stuks",
  EA: "each",
  HUR: "h hr hrs hour hours std stunde stunden heure heures uur",
  MIN: "minute minutes minuten",
  DAY: "d days tag tage jour jours dag dagen",
  WEE: "week weeks woche wochen",
  MON: "month months monat monate mois maand",
  ANN: "year years jahr jahre jaar",
  KGM: "kg kilo",
  GRM: "g",
  MGM: "mg",
  TNE: "t tonne tonnes tonnen",
  LBR: "lb lbs",
  MTR: "m lfm",
  CMT: "cm",
  MMT: "mm",
  KMT: "km",
  MTK: "m2 m² qm sqm",
  MTQ: "m3 m³ cbm",
  LTR: "l litre litres liter",
  MLT: "ml",
  HLT: "hl",
  SET: "sets satz",
  PR: "pair pairs paar",
  DZN: "dozen",
  LS: "lumpsum pauschal psch forfait",
  XPX: "pal pallet pallets palette paletten",
  XBX: "box boxes",
  XPK: "pack package paket",
  XCT: "carton karton",
  XBO: "bottle flasche",
  XRO: "roll rolle",
  XBG: "bag",
};
const FURTHER_CODES = ["SEC", "QAN", "KWH", "MWH", "P1", "E48", "NAR", "NPR", "XPP", "XCS", "XSA"];

/** Such as " h=HUR", with each code padded to three characters. */
const table = [...Object.keys(WORDS), ...FURTHER_CODES]
  .flatMap((code) =>
    [code.toLowerCase(), ...(WORDS[code]?.split(" ") ?? [])].map((word) => ` ${word}=${code.padEnd(3)}`),
  )
  .join("");

export function unitCode(column: string): string {
  const word = `LOWER(TRANSLATE(TRIM([${column}]), ". ", ""))`;
  const place = `FIND(" " & ${word} & "=", "${table}")`;
  const isAsked = `FIND(" " & TRIM([${column}]) & " ", " " & TRANSLATE(${param("units")}, ",", " ") & " ") > 0`;
  const refusal = `ERROR("${column} """ & [${column}] & """ is no everyday unit such as h, kg or pcs; the param units lists further codes")`;
  const known = `TRIM(MID("${table}", ${place} + LEN(${word}) + 2, 3))`;
  return `IF(ISBLANK([${column}]), "C62", IF(${isAsked}, TRIM([${column}]), IF(${place} > 0, ${known}, ${refusal})))`;
}
