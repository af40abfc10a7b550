// The options of the presets that write. Those that read XML are in flatten/options.ts.
import * as v from "valibot";
import { commonOptions, formattingOptions, outputOptions } from "../../base/common-options.js";
import { type Given, oneOf, option } from "../../base/declare.js";
import { csvOptions, csvOutputOptions } from "../csv-options.js";
import { xmlTableOptions } from "../flatten/options.js";
import { mappingOptions } from "../generate/options.js";
import { tableOptions } from "../table/options.js";
import { recordsOptions } from "./xml-layouts.js";

function without<Options extends object, Name extends keyof Options>(
  options: Options,
  names: Name[],
): Omit<Options, Name> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name as Name))) as Omit<
    Options,
    Name
  >;
}

const flatTableOptions = without(tableOptions, ["hierarchy"]);

export const csvToXmlOptions = {
  layout: option(
    oneOf(["cells", "records", "mapped", "schema"]),
    'Numbered rows and cells, elements named after the columns, or the shape of a mapping. "schema" is the same as "mapped".',
    "cells",
  ),
  ...csvOptions,
  ...tableOptions,
  allowEmpty: recordsOptions.allowEmpty,
  ...without(recordsOptions, ["allowEmpty"]),
  ...mappingOptions,
  ...formattingOptions,
  ...outputOptions,
  ...commonOptions,
};

export const writeXmlOptions = {
  ...csvToXmlOptions,
  layout: option(
    oneOf(["records", "mapped", "schema"]),
    "Elements named after the columns, or the shape of a mapping. By default the latter if links or schemas are given.",
  ),
};

export const includeHeadingsOption = option(
  v.boolean(),
  "Write a header row. This is the default if the table has one, or fields are given.",
);

export const writeCsvOptions = {
  ...csvOutputOptions,
  includeHeadings: includeHeadingsOption,
  outputDecimalMark: option(oneOf([".", ","]), "How typed numbers are written, if not by decimalMark."),
  outputDateFormat: option(tableOptions.dateFormat.wrapped, "How typed dates are written, if not by dateFormat."),
  inputDelimiter: csvOptions.delimiter,
  inputLineEnding: csvOptions.lineEnding,
  ...without(csvOptions, ["delimiter", "lineEnding"]),
  ...flatTableOptions,
  ...outputOptions,
  ...commonOptions,
};

export const workbookOptions = { sheetName: option(v.string(), "The name of the sheet that is written.", "Sheet1") };

export const writeXlsxOptions = {
  ...workbookOptions,
  ...csvOptions,
  ...flatTableOptions,
  ...outputOptions,
  ...commonOptions,
};

export const xmlToXlsxOptions = { ...xmlTableOptions, ...workbookOptions, ...outputOptions, ...commonOptions };

export type CsvToXmlOptions = Given<typeof csvToXmlOptions>;
export type WriteXmlOptions = Given<typeof writeXmlOptions>;
export type WriteCsvOptions = Given<typeof writeCsvOptions>;
export type WriteXlsxOptions = Given<typeof writeXlsxOptions>;
export type XmlToXlsxOptions = Given<typeof xmlToXlsxOptions>;
