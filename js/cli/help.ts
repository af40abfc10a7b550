// The headings under which --help lists a command's flags.
import { commonOptions, formattingOptions } from "../base/common-options.js";
import type { Shape } from "../base/declare.js";
import { recordsOptions } from "../functions/convert/xml-layouts.js";
import { csvOptions, csvOutputOptions } from "../functions/csv-options.js";
import { readXmlOptions } from "../functions/flatten/options.js";
import { mappingOptions } from "../functions/generate/options.js";
import { tableOptions } from "../functions/table/options.js";

export const FILES = "Files:";
export const COMMON = "Common options:";
const READING_CSV = "Reading CSV and sheets:";
const WRITING = "Writing CSV and workbooks:";
const WRITING_XML = "Writing XML:";
const MAPPING = "Writing XML by a mapping:";
const COLUMNS = "Columns, types and formulas:";
const READING_XML = "Reading XML and JSON:";
const LIMITS = "Log and limits:";

export const GROUPS = [COMMON, READING_CSV, READING_XML, COLUMNS, WRITING, WRITING_XML, MAPPING, LIMITS];

const MOST_USED =
  "select filter types recipe sheet nodePath tables encoding inputFormat entry indent layout allow".split(" ");

const SHAPES: [group: string, shape: object][] = [
  [LIMITS, commonOptions],
  [READING_CSV, csvOptions],
  [WRITING, csvOutputOptions],
  [COLUMNS, tableOptions],
  [READING_XML, readXmlOptions],
  [WRITING_XML, { ...recordsOptions, ...formattingOptions }],
  [MAPPING, mappingOptions],
];

/** One name may stand for an option of the input here and of the output there, so the declaration itself counts first. */
export function groupOf(name: string, declared: Shape[string]): string {
  if (MOST_USED.includes(name)) return COMMON;
  if (name === "outputColumns") return WRITING_XML;
  if (/^(output[A-Z]|sheetName|includeHeadings|includeMapping|container)/.test(name)) return WRITING;
  const found =
    SHAPES.find(([, shape]) => Object.values(shape).includes(declared)) ?? SHAPES.find(([, shape]) => name in shape);
  return found?.[0] ?? COMMON;
}
