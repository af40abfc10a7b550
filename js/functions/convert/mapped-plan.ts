// XML in the shape of a mapping.
import { badOption } from "../../base/parse-options.js";
import type { Input } from "../../io/input/input.js";
import { linkedColumns, mappingJob } from "../generate/mapping-job.js";
import type { MappingOptions } from "../generate/options.js";
import type { TableSource } from "../table-source.js";
import type { Plan, Running } from "./plan.js";
import type { StoredMapping } from "./stored-mapping.js";

export async function mappedPlan(
  call: Running,
  options: MappingOptions,
  table: TableSource | undefined,
  stored?: StoredMapping,
): Promise<Plan> {
  const main = stored?.main ?? soleInput(call);
  const job = await mappingJob(call.run, options, main, stored);
  const opened = await table?.open({ run: call.run, inputs: [main] }, job.options, linkedColumns(options));
  const forCore = { ...(opened ?? job.options), to: "xml", takesSeveral: options.documents !== "all" };
  return { ...job, name: "generate", files: undefined, takesMany: false, options: forCore };
}

function soleInput({ inputs }: Running): Input {
  if (inputs.length === 1) return inputs[0]!;
  const cause = `"mapped" takes one file, not ${inputs.length}; convert them to one table first`;
  throw badOption("layout", cause, [{ option: "tables", effect: "names files that hold further tables" }]);
}
