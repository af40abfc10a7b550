// The options of `convert`, `read` and `inspect`: those of every reader and every writer. Where both sides have one,
// its bare name concerns the input.
import * as v from "valibot";
import { commonOptions, formattingOptions, outputOptions } from "../../base/common-options.js";
import { type Given, isPlainObject, listOf, mapOf, oneOf, option, wholeNumber } from "../../base/declare.js";
import { OUTPUT_TYPES } from "../../engine/descriptor.js";
import { csvOptions, csvOutputOptions } from "../csv-options.js";
import { inspectXmlOptions, readXmlOptions, xmlTableOptions, xmlToTablesOptions } from "../flatten/options.js";
import { mappingOptions } from "../generate/options.js";
import { tableOptions } from "../table/options.js";
import { includeHeadingsOption, workbookOptions } from "./preset-options.js";
import { recordsOptions } from "./xml-layouts.js";

const anyObject = v.custom<object>(isPlainObject, (issue) => `must be an object, not ${issue.received}`);

const inputOptions = {
  config: option(
    anyObject,
    "A saved config. Other options override it, and those of its own that do not apply are ignored.",
  ),
  select: option(
    v.pipe(listOf(v.string()), v.nonEmpty("may not be empty")),
    "The columns to keep, by name, in their new order.",
  ),
  ...csvOptions,
  ...tableOptions,
  ...xmlTableOptions,
  // The tables' own help fits every format.
  overrides: tableOptions.overrides,
};

export const csvWritingOptions = {
  outputDelimiter: option(
    csvOutputOptions.delimiter.wrapped,
    "The output's delimiter. By default a comma, or a tab in TSV.",
  ),
  outputLineEnding: csvOutputOptions.lineEnding,
  outputDecimalMark: option(
    tableOptions.decimalMark.wrapped,
    "How the output writes typed numbers. By default with a point.",
  ),
  outputDateFormat: option(
    tableOptions.dateFormat.wrapped,
    "How the output writes typed dates. By default as ISO 8601.",
  ),
  outputEncoding: option(
    commonOptions.encoding.wrapped,
    "The output's encoding, such as windows-1252. A character that it cannot hold is an error. By default UTF-8.",
  ),
  bom: csvOutputOptions.bom,
  escapeFormulas: csvOutputOptions.escapeFormulas,
  includeHeadings: includeHeadingsOption,
};

const { columns: outputColumns, ...namingOptions } = recordsOptions;

export const recordsWritingOptions = { ...namingOptions, outputColumns };

export const convertOptions = {
  to: option(
    oneOf(Object.keys(OUTPUT_TYPES) as (keyof typeof OUTPUT_TYPES)[]),
    "The output's format. By default XML for a mapping, and otherwise CSV.",
  ),
  container: option(
    oneOf(["zip"]),
    "Put the output into a zip. By default several tables or documents go there, unless they are sheets.",
  ),
  ...inputOptions,
  ...csvWritingOptions,
  ...workbookOptions,
  layout: option(
    oneOf(["records", "mapped", "cells", "schema"]),
    "The shape of XML output. By default mapped if `links`, `schemas`, `sample` or `recipe` is given, and otherwise records.",
  ),
  ...recordsWritingOptions,
  ...mappingOptions,
  ...formattingOptions,
  namespaces: option(
    mapOf(v.string()),
    'Prefixes for paths in XML input, and for the root of XML output: { prefix: uri }. The prefix "" is the default one.',
  ),
  tables: option(
    v.union([v.literal("all"), mapOf(anyObject)]),
    `"all" for a document's related tables, or a table for each sheet or file. Or { name: options } for chosen tables, or for a mapping's further ones.`,
  ),
  includeMapping: xmlToTablesOptions.includeMapping,
  ...outputOptions,
  ...commonOptions,
};

export const readOptions = {
  ...inputOptions,
  arrays: readXmlOptions.arrays,
  validate: readXmlOptions.validate,
  longNumbers: option(oneOf(["text"]), "Keep a JSON number as a string if JavaScript would round it."),
  ...commonOptions,
};

export const inspectOptions = {
  ...inputOptions,
  previewRows: option(
    wholeNumber(0, 10_000),
    "How many rows a preview has. By default 20 of a table, and 10 of a document.",
  ),
  sampleBytes: inspectXmlOptions.sampleBytes,
  maxCandidates: inspectXmlOptions.maxCandidates,
  ...commonOptions,
};

export type ConvertOptions = Given<typeof convertOptions>;
export type ReadOptions = Given<typeof readOptions>;
export type InspectOptions = Given<typeof inspectOptions>;
