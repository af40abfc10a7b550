import type { Conversion } from "../../engine/conversion.js";
import { runJob } from "../../engine/driver.js";
import { conversionOf } from "../../engine/results.js";
import { parseOptions } from "../../base/parse-options.js";
import { withDtdText } from "../xml-options.js";
import type { Source } from "../../io/sources/source.js";
import { type XmlToCsvOptions, xmlToCsvOptions } from "./options.js";

/** An XML document's records as the rows of a CSV file. With `nodePath` and `columns` it is read once, else twice. */
export function xmlToCsv(source: Source, given?: XmlToCsvOptions): Conversion {
  return conversionOf(
    { source, format: "xml", options: given, parseOptions: () => parseOptions(xmlToCsvOptions, given) },
    {
      extension: ".csv",
      mediaType: "text/csv",
      async *produce(run, options, input) {
        yield* runJob(run, { name: "xml-to-csv", options: await withDtdText(run, options), input });
      },
    },
  );
}
