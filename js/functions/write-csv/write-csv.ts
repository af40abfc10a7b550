import * as v from "valibot";
import { commonOptions, outputOptions } from "../../base/common-options.js";
import { type Given, oneOf, option, type Parsed } from "../../base/declare.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import { csvOptions, csvOutputOptions } from "../csv-options.js";
import { type Table, TableSource } from "../table-source.js";
import { tableOptions } from "../table/options.js";

const { delimiter: inputDelimiter, lineEnding: inputLineEnding, ...readingOptions } = csvOptions;
const { hierarchy: _hierarchy, ...flatTableOptions } = tableOptions;

const writeCsvOptions = {
  ...csvOutputOptions,
  includeHeadings: option(
    v.boolean(),
    "Write a heading row. By default if the table has headings, or fields are given.",
  ),
  outputDecimalMark: option(oneOf([".", ","]), "How typed numbers are written, if not by decimalMark."),
  outputDateFormat: option(tableOptions.dateFormat.wrapped, "How typed dates are written, if not by dateFormat."),
  inputDelimiter,
  inputLineEnding,
  ...readingOptions,
  ...flatTableOptions,
  ...outputOptions,
  ...commonOptions,
};

export type WriteCsvOptions = Given<typeof writeCsvOptions>;

export const writeCsvDescriptor: FunctionDescriptor<typeof writeCsvOptions> = {
  name: "writeCsv",
  call: writeCsv,
  options: writeCsvOptions,
  reads: "csv",
  takesObjects: true,
  job: "write-csv",
  wasm: "tableWasm",
  result: "csv",
  command: {
    summary: "Write a workbook's sheet or another CSV file as CSV, with chosen columns and rows.",
    examples: [
      "members.xlsx -o members.csv --bom",
      "export.csv --delimiter ';' --types detect --output-decimal-mark ,",
      `orders.csv --filter '[Total] > 100' -o large.csv`,
    ],
  },
};

function forCore(options: Parsed<typeof writeCsvOptions>): object {
  const { delimiter, lineEnding, bom, escapeFormulas } = options;
  const output = {
    delimiter,
    lineEnding,
    bom,
    escapeFormulas,
    includeHeadings: options.includeHeadings ?? (options.fields ? true : undefined),
    decimalMark: options.outputDecimalMark ?? options.decimalMark,
    dateFormat: options.outputDateFormat ?? options.dateFormat,
  };
  return { ...options, delimiter: options.inputDelimiter, lineEnding: options.inputLineEnding, output };
}

/** Objects, a workbook's sheet or another CSV file as CSV. */
export function writeCsv(table: Table, options?: WriteCsvOptions): Conversion {
  const source = new TableSource(table);
  return conversionOf(writeCsvDescriptor, source.source, options, async function* (call) {
    yield* call.runJob({
      options: await source.open(call, forCore(call.options)),
      publicNames: { delimiter: "inputDelimiter", lineEnding: "inputLineEnding" },
    });
  });
}
