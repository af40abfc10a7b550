import { commonOptions, outputOptions } from "../../base/common-options.js";
import type { Given } from "../../base/declare.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { xmlTableOptions } from "../flatten/options.js";
import { withDtdText } from "../xml-options.js";
import { workbookOptions } from "./write-xlsx.js";

const xmlToXlsxOptions = { ...xmlTableOptions, ...workbookOptions, ...outputOptions, ...commonOptions };

export type XmlToXlsxOptions = Given<typeof xmlToXlsxOptions>;

export const xmlToXlsxDescriptor: FunctionDescriptor<typeof xmlToXlsxOptions> = {
  name: "xmlToXlsx",
  call: xmlToXlsx,
  options: xmlToXlsxOptions,
  reads: "xml",
  takesMany: true,
  job: "xml-to-frames",
  prepare: withDtdText,
  result: "xlsx",
  command: {
    summary: "Convert the records of XML documents to one sheet of an Excel workbook.",
    examples: ["catalogue.xml --types detect -o catalogue.xlsx", "invoices.zip --include-input-file -o invoices.xlsx"],
  },
};

/** The table of `xmlToCsv` as a workbook. Text stays text, and typed values get their types. */
export function xmlToXlsx(source: Source | readonly Source[], options?: XmlToXlsxOptions): Conversion {
  return conversionOf(xmlToXlsxDescriptor, source, options, async function* (call) {
    const { asWorkbook } = await import("../../engine/packed-outputs.js");
    yield* asWorkbook(call.run, call.runJob(), call.options.sheetName);
  });
}
