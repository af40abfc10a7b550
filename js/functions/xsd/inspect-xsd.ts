import * as v from "valibot";
import { decodeJsonLines } from "../../engine/json-lines.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, computeValue } from "../../engine/results.js";
import { commonOptions } from "../../base/common-options.js";
import { type Given, option, wholeNumber } from "../../base/declare.js";
import { readSchemas, schemaOptions, type Schemas } from "./schemas.js";
import type { XsdInspection, XsdItem } from "./types.js";

const { version, maxBufferedBytes, signal, onWarning } = commonOptions;

export const inspectXsdOptions = {
  ...schemaOptions,
  path: option(v.string(), "The element whose items to list, as a path below the root. By default the root."),
  depth: option(wholeNumber(1, 1000), "How many levels of items to list. By default 1, and all with `search`."),
  search: option(v.string(), "List only the items whose name contains this text, or whose path ends in it: Dbtr/Nm."),
  maxItems: option(
    wholeNumber(1, 100_000),
    "The maximum number of items to list. By default 5,000, and 100 with `search`.",
  ),
  version,
  maxBufferedBytes,
  signal,
  onWarning,
};

export type InspectXsdOptions = Omit<Given<typeof inspectXsdOptions>, "schemas">;

type Summary = Omit<XsdInspection, "items" | "truncated" | "warnings">;

/** The core lists items level by level, so each comes after its parent. */
function nest(items: XsdItem[]): XsdItem[] {
  const byPath = new Map(items.map((item) => [item.path, item]));
  const top: XsdItem[] = [];
  for (const item of items) {
    const parent = byPath.get(item.path.slice(0, Math.max(0, item.path.lastIndexOf("/"))));
    (parent ? (parent.items ??= []) : top).push(item);
  }
  return top;
}

async function inspect({
  run,
  options,
  runJob,
}: Call<typeof inspectXsdOptions>): Promise<Omit<XsdInspection, "warnings">> {
  const batches: unknown[][] = [];
  for await (const batch of decodeJsonLines(runJob())) batches.push(batch);
  const [summary, ...items] = batches.flat() as [Summary, ...XsdItem[]];
  return { ...summary, items: options.search ? items : nest(items), truncated: run.extras.truncated === true };
}

export const inspectXsdDescriptor: FunctionDescriptor<typeof inspectXsdOptions> = {
  name: "inspectXsd",
  call: inspectXsd,
  inspects: true,
  options: inspectXsdOptions,
  job: "inspect-xsd",
  prepare: async (run, options) => ({
    ...options,
    depth: options.depth ?? (options.search ? Number.MAX_SAFE_INTEGER : 1),
    maxItems: options.maxItems ?? (options.search ? 100 : 5000),
    schemas: await readSchemas(run, options.schemas),
  }),
  result: "value",
};

/** Lists the roots of a schema, and the items under any path. Only what is asked for is expanded. */
export async function inspectXsd(schemas: Schemas, options: InspectXsdOptions = {}): Promise<XsdInspection> {
  const { value, report } = await computeValue(inspectXsdDescriptor, undefined, { ...options, schemas }, inspect);
  const warnings = (report.log ?? []).filter(({ level }) => level === "warning").map(({ message }) => message);
  return { ...value, warnings };
}
