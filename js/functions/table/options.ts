// The options that turn rows into records (cpp/table), and those of each function that reads a table.
import * as v from "valibot";
import { commonOptions } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import { formulaOptions } from "../formula-options.js";
import { type Given, listOf, mapOf, object, oneOf, option, wholeNumber } from "../../base/declare.js";
import { validateOption } from "../validate.js";
import type { CsvRecord, Field, FieldOverride } from "./types.js";

const MOST_POSITIONS = 2 ** 30;

const nonEmpty = v.pipe(v.string(), v.nonEmpty("may not be empty"));
const decimalMark = oneOf([".", ","]);
const position = wholeNumber(1, MOST_POSITIONS);

const texts = listOf(v.string());

const settings = {
  type: v.optional(oneOf(["boolean", "integer", "decimal", "date", "dateTime", "time", "text"])),
  import: v.optional(v.boolean()),
  key: v.optional(wholeNumber(0, MOST_POSITIONS)),
  decimalMark: v.optional(decimalMark),
  dateFormat: v.optional(nonEmpty),
  unit: v.optional(nonEmpty),
  nullValues: v.optional(texts),
  required: v.optional(v.boolean()),
};

const override: v.GenericSchema<FieldOverride> = object({ name: v.optional(nonEmpty), ...settings });

const fields: v.GenericSchema<readonly Field[], Field[]> = listOf(
  object({
    name: nonEmpty,
    heading: v.optional(v.string()),
    aliases: v.optional(listOf(nonEmpty)),
    optional: v.optional(v.boolean()),
    position: v.optional(position),
    ...settings,
  }),
);

const hierarchy = object({
  style: oneOf(["ordered", "keyed"]),
  recordTypeField: v.union([nonEmpty, position]),
  recordTypes: v.optional(
    listOf(
      object({
        value: v.string(),
        name: v.optional(nonEmpty),
        parent: v.optional(nonEmpty),
        fields: v.optional(fields),
      }),
    ),
  ),
});

const types = oneOf(["text", "detect"]);

/** None has a default here, so that the cells layout can tell which were given. */
export const tableOptions = {
  findTable: option(
    v.boolean(),
    "Look for titles, units, totals and notes, as by default. If false, the first row is the header and all others are data.",
  ),
  keepTotals: option(
    v.boolean(),
    "Keep totals and subtotals as rows. By default proven ones are left out; false leaves out doubtful ones too.",
  ),
  appendTables: option(
    v.boolean(),
    "Append further tables below the first by column name. By default they stop the run.",
  ),
  keepEmptyRows: option(v.boolean(), "Keep rows whose cells are all empty. Only the cells layout does by default."),
  raggedRight: option(
    v.boolean(),
    "Read missing cells at a row's end as empty, and ignore empty extra ones. Otherwise such a row is invalid.",
  ),
  unnamedColumns: option(oneOf(["first", "last"]), "Where the unnamed columns are, if rows are wider than the header."),
  nullValues: option(texts, 'Values that count as blank, case-sensitive, such as ["NULL", "N/A"].'),
  fillDown: option(texts, "Columns in which a blank repeats the value above."),
  types: option(types, 'Whether values stay text (the default), or "detect" finds numbers, dates and booleans.'),
  sampleRows: option(
    v.union([wholeNumber(1), v.literal("all")]),
    'The number of rows used to detect types and formats: 10000 by default, or "all".',
  ),
  decimalMark: option(decimalMark, "The input's decimal separator. Detected for each column."),
  dateFormat: option(nonEmpty, "The input's date format, such as dd/MM/yyyy. Detected for each column."),
  locale: option(nonEmpty, "The language of month names, such as fr. English ones are always read."),
  fields: option(
    fields,
    "Every field: [{ name, type, heading, aliases, optional, position, required, unit, import, key }]. Only these columns are read.",
  ),
  overrides: option(mapOf(override), "Changes to some columns: { column: { name, type, required, unit, import } }."),
  matchBy: option(
    oneOf(["heading", "headingAtDesign", "position"]),
    "Whether fields find their columns by name (the default) or by their stored position.",
  ),
  includeInputFile: option(v.boolean(), "Add a last column, SYS.INPUTFILE, with the file's name or URL."),
  includeLine: option(v.boolean(), "Add the column SYS.LINE, with the line on which the row starts."),
  hierarchy: option(hierarchy, "Nest rows of several record types: { style, recordTypeField, recordTypes }."),
  ...formulaOptions,
};

export const readCsvOptions = {
  ...csvOptions,
  ...tableOptions,
  validate: validateOption<CsvRecord>(),
  ...commonOptions,
};

export const inspectCsvOptions = {
  ...csvOptions,
  ...tableOptions,
  ...commonOptions,
  previewRows: option(wholeNumber(0, 10_000), "How many records the preview holds.", 20),
};

export const parseCsvCellOptions = {
  column: option(v.string(), "The property of the row that holds the CSV."),
  ...readCsvOptions,
  types: option(types, 'Whether values stay "text", or numbers, dates and booleans are detected.', "detect"),
  onInvalidRow: option(csvOptions.onInvalidRow.wrapped, csvOptions.onInvalidRow.help, "warn"),
};

export type ReadCsvOptions = Given<typeof readCsvOptions>;
export type InspectCsvOptions = Given<typeof inspectCsvOptions>;
export type ParseCsvCellOptions = Given<typeof parseCsvCellOptions> & { column: string };
