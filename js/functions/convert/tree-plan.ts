// A tree goes to JSON, and JSON to XML, without becoming rows, unless an option is about rows.
import { withConfig } from "../../engine/results.js";
import type { CoreOptions, Plan } from "./plan.js";
import { isFlat } from "./records.js";

/** The nested objects of XML records have these. A whole document has not, and nor has JSON as it is. */
function changesRecords(options: CoreOptions): boolean {
  const { types, overrides, includeInputFile, includeRecordName, outsideValues, mixedContent, nested } = options;
  const given = [overrides, includeInputFile, includeRecordName, outsideValues, mixedContent, nested];
  return types === "detect" || given.some(Boolean);
}

/** Whether JSON keeps its shape on its way to that output. */
function keepsJson(options: CoreOptions): boolean {
  const { to, tables, outputColumns, cdata } = options;
  const isForTree = ["json", "jsonl", "xml"].includes(to);
  return isForTree && !tables && !outputColumns && !cdata && !isFlat(options) && !changesRecords(options);
}

/** The plan with the job that keeps the shape of inputs of that format, if there is one. */
export function asTreePlan(plan: Plan, format: string | undefined, given?: object): Plan {
  const { options } = plan;
  const by = (name: string): Plan => ({ ...plan, name, writesOneOutput: true });
  if (format === "json" && keepsJson(options)) {
    // Whoever names the root or the record wants a list of records, even of one.
    const { rootName, recordName } = withConfig(given);
    const isList = options.isList === true || (options.to === "xml" && (rootName ?? recordName) !== undefined);
    return { ...by("copy-json"), options: { ...options, isList } };
  }
  if (format !== "xml" || !options.to.startsWith("json") || options.tables || isFlat(options)) return plan;
  const isWhole = options.to === "json" && !options.nodePath && !changesRecords(options);
  return by(isWhole ? "document-to-json" : "read-nested");
}
