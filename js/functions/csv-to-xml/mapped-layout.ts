import type { Layout } from "./layout.js";
import { badOption } from "../../base/parse-options.js";
import { linkedColumns, mappingJob } from "../generate/mapping-job.js";
import { type MappingOptions, mappingOptions } from "../generate/options.js";

export const mappedLayout = {
  job: "csv-to-schema",
  wasm: "schemaWasm",
  options: mappingOptions,
  takesManyFiles: false,
  linkedColumns: (options) => linkedColumns(options as MappingOptions),
  prepare(run, options, input) {
    if ((options as MappingOptions).documents !== "all") {
      throw badOption("documents", 'must be "all" here, since the result is one document; generateXml gives several');
    }
    return mappingJob(run, options as MappingOptions, input);
  },
} satisfies Layout;
