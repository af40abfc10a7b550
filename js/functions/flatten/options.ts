import * as v from "valibot";
import { commonOptions, outputOptions } from "../../base/common-options.js";
import { csvOptions, csvOutputOptions } from "../csv-options.js";
import { type Given, listOf, mapOf, object, oneOf, option, wholeNumber } from "../../base/declare.js";
import { recipeOption } from "../../base/recipes/index.js";
import { formulaOptions } from "../formula-options.js";
import { tableOptions } from "../table/options.js";
import { validateOption } from "../validate.js";
import { pathList, xmlOptions } from "../xml-options.js";
import { columns } from "./columns-option.js";
import type { XmlObject } from "./types.js";

const pivot = listOf(object({ path: v.string(), key: v.string(), value: v.optional(v.string(), ".") }));

const { computed, filter, optionalColumns, ...formulaSettings } = formulaOptions;
const overrides = option(
  tableOptions.overrides.wrapped,
  "Types, renames or hides columns, by name or path: { column: { type, name, import } }.",
);

/** What table to make of a document. */
const oneTableOptions = {
  nodePath: option(pathList, "The element that makes a row, such as //order. By default it is detected."),
  columns: option(
    columns,
    '{ column: path or paths }, or just paths, such as @id, tag[2], tag[@k="name"]/@v and ../@date. By default every column.',
  ),
  pivot: option(pivot, "Gives each key in repeated elements a column: [{ path, key, value }]."),
  repeated: option(
    oneOf(["join", "columns"]),
    "Values that repeat in a record share a cell, or get a column each.",
    "join",
  ),
  joinWith: option(v.pipe(v.string(), v.nonEmpty("may not be empty")), "The separator between joined values.", "|"),
  explode: option(v.string(), "A path below the record, such as lines/line. Each element there gets a row."),
  includeRecordName: option(v.boolean(), "Add a first column, name(), that holds the name of each record.", false),
  contextPaths: option(pathList, "Elements outside the records whose latest values are added as columns."),
  outsideValues: option(
    v.boolean(),
    "Add all values outside the records as last columns. This is the default unless nodePath, `columns` or contextPaths is given.",
  ),
  otherValues: option(
    oneOf(["skip", "stop", "add"]),
    "Values that `columns` does not name are skipped, stop the run as in a saved config, or get further columns.",
  ),
  mixedContent: option(
    oneOf(["text", "xml"]),
    "Text with elements in it gives only its text, or its inner XML. By default the XML wherever the text alone would lose something.",
  ),
  nested: option(
    oneOf(["rows", "skip"]),
    "A record inside another gets a row too, or is skipped. By default it stops the run if no column takes its values.",
  ),
  overrides,
  nullValues: tableOptions.nullValues,
  fillDown: tableOptions.fillDown,
  computed,
  filter,
  optionalColumns,
};

/** What all tables of a run share. */
const documentOptions = {
  recipe: recipeOption,
  reconcile: option(
    oneOf(["statements", "invoices"]),
    "Check and combine the rows of all files as bank statements or invoices, as their recipes do.",
  ),
  ignorePaths: option(pathList, "Elements to leave out, with all that is in them."),
  includeInputFile: tableOptions.includeInputFile,
  types: tableOptions.types,
  sampleRows: tableOptions.sampleRows,
  onInvalidRow: csvOptions.onInvalidRow,
  ...formulaSettings,
  ...xmlOptions,
};

/** For every function that reads XML as one table. */
export const xmlTableOptions = { ...oneTableOptions, ...documentOptions };

const writingOptions = {
  ...csvOutputOptions,
  decimalMark: option(tableOptions.decimalMark.wrapped, "How the CSV writes typed numbers. By default with a point."),
  dateFormat: option(tableOptions.dateFormat.wrapped, "How the CSV writes typed dates. By default as ISO 8601."),
  ...outputOptions,
};

export const xmlToCsvOptions = { ...xmlTableOptions, ...writingOptions, ...commonOptions };

export const readXmlOptions = {
  ...xmlTableOptions,
  arrays: option(
    listOf(v.string()),
    "The paths in a record that are arrays. By default a first pass finds those that repeat.",
  ),
  validate: validateOption<XmlObject>(),
  ...commonOptions,
};

export const xmlToTablesOptions = {
  tables: option(
    mapOf(object(oneTableOptions)),
    "The tables to fill: { name: { nodePath, columns, … } }. By default one for the root and for each element that repeats.",
  ),
  format: option(oneOf(["zip", "xlsx"]), "CSV files in a zip, or the sheets of a workbook.", "zip"),
  includeMapping: option(v.boolean(), "Add the mapping that rebuilds the document, as a last sheet or file.", false),
  overrides,
  nullValues: tableOptions.nullValues,
  ...documentOptions,
  ...writingOptions,
  ...commonOptions,
};

/** It takes all of xmlToCsv's, so that one set of options serves both. */
export const inspectXmlOptions = {
  sampleBytes: option(
    v.union([wholeNumber(1), v.literal("all")]),
    'How much of an XML document to read, or "all".',
    16 * 2 ** 20,
  ),
  previewRows: option(wholeNumber(0, 10_000), "How many rows a preview has.", 10),
  maxCandidates: option(wholeNumber(1, 100), "The maximum number of candidate records to describe.", 5),
  ...xmlToCsvOptions,
};

export type XmlToCsvOptions = Given<typeof xmlToCsvOptions>;
export type ReadXmlOptions = Given<typeof readXmlOptions>;
export type XmlToTablesOptions = Given<typeof xmlToTablesOptions>;
export type InspectXmlOptions = Given<typeof inspectXmlOptions>;
