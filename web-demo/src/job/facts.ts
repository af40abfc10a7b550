// What holds for one file or sheet, such as the line of its header, as against the choices that serve any file.
import type { InputFile } from "../files/input-file.js";
import { patched, type Settings } from "./settings.js";

export type Facts = ReadonlyMap<InputFile, Settings>;

export const OF_TEXT = "delimiter quote escape lineEnding comment trim multilineCells unescapeFormulas".split(" ");
export const OF_WORKBOOKS = ["sheet", "range", "hidden", "keepCurrencies"];
/** Where the table lies. In another sheet, these would remove real rows. */
export const OF_ONE_PLACE = ["headerRows", "headingLine", "dataStartLine", "dataEndLine", "footerRows", "range"];

const OF_ONE_FILE = new Set([
  ...OF_TEXT,
  ...OF_WORKBOOKS,
  ...OF_ONE_PLACE,
  ..."encoding keepTotals appendTables findTable unnamedColumns decimalMark dateFormat allow".split(" "),
]);

/** Whether an answer with this option says something of the file that raised the question. */
export function isFact(option: string): boolean {
  return OF_ONE_FILE.has(option);
}

/** The number of one file's last line would cut any longer file short. */
export function canShare(option: string): boolean {
  return option !== "dataEndLine";
}

export function withFacts(settings: Settings, own: Settings = {}): Settings {
  const allow = own.allow && [...new Set([...(settings.allow ?? []), ...own.allow])];
  const tables = Object.entries((own.tables && settings.tables) ?? {}).map(
    ([name, table]) => [name, { ...table, ...own.tables![name] }] as const,
  );
  return patched(settings, {
    ...own,
    ...(allow && { allow }),
    ...(own.tables && { tables: Object.fromEntries(tables) }),
  });
}

/** One run reads all its files by the same options, though each may have its own encoding. */
export function areReadAlike(files: InputFile[], facts: Facts): boolean {
  const described = files.map((file) => {
    const own = Object.entries(facts.get(file) ?? {}).filter(([option]) => option !== "encoding");
    return JSON.stringify(own.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return new Set(described).size <= 1;
}
