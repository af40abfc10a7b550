import { explain } from "../../base/errors.js";
import { decodeJson } from "../../engine/json-lines.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { computeValue } from "../../engine/results.js";
import { linkedColumns, mappingJob } from "./mapping-job.js";
import { type SuggestLinksOptions, suggestLinksOptions } from "./options.js";
import { type Table, TableSource } from "../table-source.js";
import type { LinkSuggestions } from "./types.js";

export const suggestLinksDescriptor: FunctionDescriptor<typeof suggestLinksOptions> = {
  name: "suggestLinks",
  call: suggestLinks,
  inspects: true,
  options: suggestLinksOptions,
  reads: "csv",
  takesObjects: true,
  job: "suggest-links",
  result: "value",
  command: {
    summary: "Suggest links from a table's columns to a schema's paths, and list what the mapping still lacks.",
    examples: [
      "payments.csv --schemas pain.001.001.09.xsd -o mapping.json",
      "payments.csv --schemas pain.001.001.09.xsd --config mapping.json",
    ],
  },
};

/**
 * Suggests links from a table's column names, and lists what a mapping still lacks. It reads only the table's start.
 */
export async function suggestLinks(table: Table, given: SuggestLinksOptions): Promise<LinkSuggestions> {
  const tableSource = new TableSource(table);
  const { value } = await computeValue(suggestLinksDescriptor, tableSource.source, given, async (call) => {
    const job = await mappingJob(call.run, call.options, call.inputs[0]!);
    const options = await tableSource.open(call, job.options, linkedColumns(call.options));
    const found = await decodeJson<Omit<LinkSuggestions, "links">>(call.runJob({ ...job, options }));
    const problems = found.problems.map(({ path, ...rest }) => ({
      ...rest,
      message: explain(rest),
      ...(path && { path }),
    }));
    return { ...found, problems, links: { ...call.options.links, ...found.suggested } };
  });
  return value;
}
