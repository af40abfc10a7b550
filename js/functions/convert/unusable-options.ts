// An option that no input or output of a run could use is a mistake, which the result would not show.
import { formattingOptions } from "../../base/common-options.js";
import type { Shape } from "../../base/declare.js";
import type { Remedy } from "../../base/errors.js";
import { badOption } from "../../base/parse-options.js";
import { csvOptions } from "../csv-options.js";
import { readXmlOptions } from "../flatten/options.js";
import { mappingOptions } from "../generate/options.js";
import { readCsvOptions } from "../table/options.js";
import { convertOptions, csvWritingOptions, recordsWritingOptions } from "./options.js";
import { cellsOptions } from "./xml-layouts.js";

type Options = Readonly<Record<string, unknown>>;

const DIALECT = "delimiter quote escape lineEnding comment trim multilineCells unescapeFormulas".split(" ");
const OF_SHEETS = ["sheet", "range", "hidden", "keepCurrencies"];
/** Beside those of csvOptions, these say where a table lies in its file. */
const OF_LAYOUT = [
  "keepEmptyRows",
  "raggedRight",
  "unnamedColumns",
  "keepTotals",
  "appendTables",
  "findTable",
  "hierarchy",
];

export const isTree = (format: string): boolean => format === "xml" || format === "json";

/** Whether an input of that format could use the option. */
function servesInput(name: string, format: string): boolean {
  if (DIALECT.includes(name)) return format === "csv";
  if (OF_SHEETS.includes(name)) return !isTree(format) && format !== "csv" && format !== "frames";
  if (name in readXmlOptions) return name in readCsvOptions || isTree(format);
  return !isTree(format) || !(name in csvOptions || OF_LAYOUT.includes(name));
}

/** The options that only some outputs have, by the format or, for XML, the layout. */
const BY_OUTPUT: Record<string, object> = {
  csv: csvWritingOptions,
  tsv: csvWritingOptions,
  xlsx: { sheetName: 1 },
  json: { indent: 1 },
  cells: { ...cellsOptions, ...formattingOptions, layout: 1 },
  records: { ...recordsWritingOptions, ...formattingOptions, layout: 1 },
  mapped: { ...mappingOptions, ...formattingOptions, layout: 1 },
};

/** Those that were given, and say more than their default. */
function telling(given: Options, declared: Shape): string[] {
  return Object.keys(given).filter((name) => given[name] !== undefined && given[name] !== declared[name]?.default);
}

function outputTwin(name: string, value: unknown, output: string | undefined): Remedy[] {
  const option = `output${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  return output && option in (BY_OUTPUT[output] ?? {}) ? [{ option, value, effect: "concerns the output" }] : [];
}

/** `output` is the format or, for XML, the layout. */
export function refuseOptionsOfOtherOutputs(given: Options, output: string): void {
  for (const name of telling(given, convertOptions)) {
    const users = Object.keys(BY_OUTPUT).filter((each) => name in BY_OUTPUT[each]!);
    if (users.length === 0 || users.includes(output) || name in readXmlOptions || name === "tables") continue;
    const layouts = ["records", "mapped", "cells"];
    const [user = ""] = users;
    const remedy = !layouts.includes(user)
      ? { option: "to", value: user }
      : layouts.includes(output)
        ? { option: "layout", value: user }
        : { option: "to", value: "xml" };
    const cause = `has no effect ${layouts.includes(output) ? `in the ${output} layout` : `on ${output} output`}`;
    throw badOption(name, cause, [{ ...remedy, effect: "uses it" }]);
  }
}

/** An input whose format is not known could use any option. */
export function refuseOptionsOfOtherInputs(
  given: Options,
  declared: Shape,
  formats: (string | undefined)[],
  output?: string,
): void {
  for (const name of telling(given, declared)) {
    if (output && name in (BY_OUTPUT[output] ?? {})) continue;
    if (formats.some((format) => format === undefined || servesInput(name, format))) continue;
    const known = [...new Set(formats)].map((format) => (format === "frames" ? "objects" : `${format} input`));
    throw badOption(name, `has no effect on ${known.join(" or ")}`, outputTwin(name, given[name], output));
  }
}
