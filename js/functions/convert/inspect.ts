import { soleFile } from "../../engine/containers.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { computeValue, withConfig } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { inspectXml } from "../flatten/inspect-xml.js";
import { inspectXmlOptions } from "../flatten/options.js";
import type { XmlInspection } from "../flatten/types.js";
import { inspectCsv } from "../table/inspect-csv.js";
import { inspectCsvOptions } from "../table/options.js";
import type { CsvInspection } from "../table/types.js";
import { type InspectOptions, inspectOptions } from "./options.js";
import { isTree } from "./unusable-options.js";

export type Inspection =
  | ({ format: "csv" | "xlsx" | "xls" | "ods" | "spreadsheetml" | "html" } & CsvInspection)
  | ({ format: "xml" | "json" } & XmlInspection);

export const inspectDescriptor: FunctionDescriptor<typeof inspectOptions> = {
  name: "inspect",
  call: inspect,
  inspects: true,
  options: inspectOptions,
  reads: "any",
  result: "value",
};

/** Describes a source: its format, and a table's columns and preview or a document's paths and likely records. */
export async function inspect(source: Source, given: InspectOptions = {}): Promise<Inspection> {
  const { value } = await computeValue(
    inspectDescriptor,
    source,
    given,
    async ({ run, inputs: [input] }) => {
      const { format } = await soleFile(run, input!);
      const [inspectIt, declared] = isTree(format) ? [inspectXml, inspectXmlOptions] : [inspectCsv, inspectCsvOptions];
      const options = Object.entries(withConfig(given)).filter(([name]) => name in declared);
      // An Input goes on where it stands, so even a stream can be inspected once its format is known.
      return { format, ...(await inspectIt(input as unknown as Source, Object.fromEntries(options))) } as Inspection;
    },
    // The inspection itself calls these.
    (options) => ({ ...options, onWarning: undefined, onProgress: undefined }),
  );
  return value;
}
