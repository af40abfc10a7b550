// XML in the shape of a mapping.
import { RowtreeError } from "../../base/errors.js";
import { badOption } from "../../base/parse-options.js";
import { withMembers } from "../../engine/containers.js";
import { linkedColumns, mappingJob } from "../generate/mapping-job.js";
import type { MappingOptions } from "../generate/options.js";
import { rootTableOf } from "../generate/other-tables.js";
import type { TableSource } from "../table-source.js";
import type { Plan, Running } from "./plan.js";
import type { StoredMapping } from "./stored-mapping.js";

export async function mappedPlan(
  call: Running,
  options: MappingOptions,
  table: TableSource | undefined,
  stored?: StoredMapping,
): Promise<Plan> {
  const { run, inputs } = call;
  const main = stored?.main ?? inputs[0];
  if (!main) throw new RowtreeError({ code: "SOURCE_INVALID", cause: "the list of sources is empty" });
  const holdsTables = stored !== undefined || holdsOtherTables(options);
  if (holdsTables && !stored && inputs.length > 1)
    throw badOption("tables", "must give each table a source, since several files fill the main one");
  if (holdsTables && options.sheet === "all")
    throw badOption("sheet", 'cannot be "all" for a mapping whose tables name their sheets');
  const job = await mappingJob(run, options, main, stored);
  const opened = await table?.open({ run, inputs: [main] }, job.options, linkedColumns(options));
  const [input, ...later] = holdsTables ? [job.input!] : await withMembers(run, inputs);
  // No table's name has a NUL.
  const appended = Object.fromEntries(later.map((file, at) => [`\0${at}`, file]));
  const isJoined = later.length > 0 || options.sheet === "all";
  const forCore = {
    ...(opened ?? job.options),
    to: "xml",
    takesSeveral: options.documents !== "all",
    ...(isJoined && { appended: Object.keys(appended) }),
  };
  const others = { ...job.others, ...appended };
  return { ...job, name: "generate", input, others, files: undefined, takesMany: false, options: forCore };
}

/** Whether the main source is a workbook, a zip or a folder of several related tables. */
function holdsOtherTables(options: MappingOptions): boolean {
  return (
    Object.values(options.tables ?? {}).some(({ source }) => source === undefined) || rootTableOf(options) !== undefined
  );
}
