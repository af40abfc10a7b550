import * as v from "valibot";
import { commonOptions, outputOptions } from "../../base/common-options.js";
import { type Given, option } from "../../base/declare.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import { csvOptions } from "../csv-options.js";
import { type Table, TableSource } from "../table-source.js";
import { tableOptions } from "../table/options.js";

const { hierarchy: _hierarchy, ...flatTableOptions } = tableOptions;

export const workbookOptions = {
  sheetName: option(v.string(), "The name of the sheet that is written.", "Sheet1"),
};

const writeXlsxOptions = { ...workbookOptions, ...csvOptions, ...flatTableOptions, ...outputOptions, ...commonOptions };

export type WriteXlsxOptions = Given<typeof writeXlsxOptions>;

export const writeXlsxDescriptor: FunctionDescriptor<typeof writeXlsxOptions> = {
  name: "writeXlsx",
  call: writeXlsx,
  options: writeXlsxOptions,
  reads: "csv",
  takesObjects: true,
  job: "write-frames",
  wasm: "tableWasm",
  result: "xlsx",
  command: {
    summary: "Write a CSV file or another workbook's sheet as an Excel workbook.",
    examples: [
      "orders.csv --types detect -o orders.xlsx",
      `members.csv --overrides '{"Fee":{"type":"decimal"}}' --sheet-name Members -o members.xlsx`,
    ],
  },
};

/** Objects, a CSV file or another workbook's sheet as a workbook. Text stays text, and typed values get their types. */
export function writeXlsx(table: Table, options?: WriteXlsxOptions): Conversion {
  const source = new TableSource(table);
  return conversionOf(writeXlsxDescriptor, source.source, options, async function* (call) {
    const { asWorkbook } = await import("../../engine/packed-outputs.js");
    yield* asWorkbook(call.run, call.runJob({ options: await source.open(call) }), call.options.sheetName);
  });
}
