import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText } from "../xml-options.js";
import { type XmlToCsvOptions, xmlToCsvOptions } from "./options.js";

export const xmlToCsvDescriptor: FunctionDescriptor<typeof xmlToCsvOptions> = {
  name: "xmlToCsv",
  call: xmlToCsv,
  options: xmlToCsvOptions,
  reads: "xml",
  job: "xml-to-csv",
  prepare: withDtdText,
  result: "csv",
  command: {
    summary: "Convert the records of an XML document to CSV.",
    examples: [
      "catalogue.xml -o catalogue.csv --bom",
      "orders.xml --node-path //order --explode lines/line",
      "rates.xml --node-path //rate --columns ../@date,@currency,.",
    ],
  },
};

/** An XML document's records as the rows of a CSV file. With `nodePath` and `columns` it is read once, else twice. */
export function xmlToCsv(source: Source, options?: XmlToCsvOptions): Conversion {
  return conversionOf(xmlToCsvDescriptor, source, options);
}
