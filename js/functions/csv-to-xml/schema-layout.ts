import type { Layout } from "./layout.js";
import { badOption } from "../../base/parse-options.js";
import { linkedColumns, type MappingOptions, mappingForCore, mappingOptions } from "../generate/options.js";

export const schemaLayout = {
  job: "csv-to-schema",
  wasm: "schemaWasm",
  options: mappingOptions,
  takesManyFiles: false,
  linkedColumns: (options) => linkedColumns(options as MappingOptions),
  prepare(run, options) {
    if ((options as MappingOptions).documents !== "all") {
      throw badOption("documents", 'must be "all" here, since the result is one document; generateXml gives several');
    }
    return mappingForCore(run, options as MappingOptions);
  },
} satisfies Layout;
