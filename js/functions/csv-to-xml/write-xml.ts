import { type Given, oneOf, option } from "../../base/declare.js";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { conversionOf } from "../../engine/results.js";
import { type Table, TableSource } from "../table-source.js";
import { jobFor, optionsOfOtherLayouts } from "./csv-to-xml.js";
import { csvToXmlOptions, layouts } from "./options.js";

const writeXmlOptions = {
  ...csvToXmlOptions,
  layout: option(
    oneOf(["records", "mapped", "schema"]),
    "Elements named by the headings, or the shape of a mapping. By default the latter if links or schemas are given.",
  ),
};

export type WriteXmlOptions = Given<typeof writeXmlOptions>;

const MAPPING_OPTIONS = new Set(["links", "schemas", "sample", "recipe"]);

function layoutOf(options: Pick<WriteXmlOptions, "layout">): NonNullable<WriteXmlOptions["layout"]> {
  const isMapped = Object.entries(options).some(([name, value]) => value !== undefined && MAPPING_OPTIONS.has(name));
  return options.layout ?? (isMapped ? "mapped" : "records");
}

export const writeXmlDescriptor: FunctionDescriptor<typeof writeXmlOptions> = {
  name: "writeXml",
  call: writeXml,
  options: writeXmlOptions,
  idleOptions: (options) => optionsOfOtherLayouts(layoutOf(options as WriteXmlOptions)),
  reads: "csv",
  takesObjects: true,
  result: "xml",
  command: {
    summary: "Write one table as XML: an element for each row, or the shape of a mapping.",
    examples: ["products.xlsx --root-name catalog --record-name product --indent"],
  },
};

/** Objects, a workbook's sheet or a CSV file as one XML document. */
export function writeXml(table: Table, given?: WriteXmlOptions): Conversion {
  const source = new TableSource(table);
  return conversionOf(writeXmlDescriptor, source.source, given, async function* (call) {
    const options = { ...call.options, layout: layoutOf(call.options) };
    const job = await jobFor(call.run, options, call.inputs[0]!);
    const linked = layouts[options.layout].linkedColumns?.(options);
    yield* call.runJob({ ...job, options: await source.open(call, job.options, linked) });
  });
}
