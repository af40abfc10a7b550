import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText } from "../xml-options.js";
import { type XmlToCsvOptions, xmlToCsvOptions } from "./options.js";
import { plainJob } from "./plain-job.js";

export const xmlToCsvDescriptor: FunctionDescriptor<typeof xmlToCsvOptions> = {
  name: "xmlToCsv",
  call: xmlToCsv,
  options: xmlToCsvOptions,
  reads: "xml",
  takesMany: true,
  job: "xml-to-csv",
  prepare: withDtdText,
  result: "csv",
  command: {
    summary: "Convert the records of XML documents to one CSV file.",
    examples: [
      "catalogue.xml -o catalogue.csv --bom",
      "orders.xml --node-path //order --explode lines/line",
      "statements/ --node-path //Ntry --include-input-file -o year.csv",
      "rates.xml --node-path //rate --columns ../@date,@currency,.",
    ],
  },
};

/** The records of XML documents as one CSV file. With `nodePath` and `columns` they are read once, else twice. */
export function xmlToCsv(source: Source | readonly Source[], options?: XmlToCsvOptions): Conversion {
  return conversionOf(xmlToCsvDescriptor, source, options, (call) => call.runJob(plainJob("xml-to-csv", call.options)));
}
