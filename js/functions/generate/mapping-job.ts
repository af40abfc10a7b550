// A mapping as the core takes it: the schemas read, every constant as text, and the other tables as further inputs.
import { UNNAMED } from "../../base/errors.js";
import { badOption, optionError } from "../../base/parse-options.js";
import type { Job } from "../../engine/job.js";
import type { Run } from "../../engine/run.js";
import { type Input, loadText } from "../../io/input/input.js";
import { plainNumber } from "../../io/rows/object-rows.js";
import type { Linked } from "../table-source.js";
import { readSchemas } from "../xsd/schemas.js";
import { checkAddedLinks } from "./added-links.js";
import type { MappingOptions } from "./options.js";
import { aimsOf, openTables, rootTableOf } from "./other-tables.js";
import type { Condition, Link } from "./types.js";

function columnOf(link: Link | Condition): string[] {
  if (typeof link === "string") return [link];
  if ("xml" in link) return [link.xml];
  return "sum" in link ? [link.sum] : "column" in link ? [link.column] : [];
}

/** For a table of objects, whose other members need not be fit for cells. */
export function linkedColumns({
  links = {},
  keys = {},
  when = {},
  order = {},
  keepEmpty = [],
  documents,
  autoLink,
  tables,
}: MappingOptions): Linked {
  if (tables) return { names: [], usesOthers: true };
  const markers = keepEmpty.flatMap((kept) => (typeof kept === "string" ? [] : kept.when));
  const rules = [...Object.values(links), ...Object.values(when), ...Object.values(order), ...markers];
  const by = typeof documents === "object" && "by" in documents ? [documents.by] : [];
  return {
    names: [...rules.flatMap(columnOf), ...Object.values(keys).flat(), ...by],
    usesOthers: autoLink || rules.some((rule) => typeof rule === "object" && "formula" in rule),
  };
}

function linkForCore(given: Link): Link {
  if (typeof given === "string" || !("value" in given) || given.value === null) return given;
  return { value: typeof given.value === "number" ? plainNumber(given.value) : String(given.value) };
}

async function shapeOf(run: Run, { schemas, sample, root }: MappingOptions): Promise<object> {
  if (schemas !== undefined && sample !== undefined)
    throw badOption("sample", "stands in for a schema, so give only one of the two");
  if (schemas !== undefined) return { schemas: await readSchemas(run, schemas) };
  if (sample !== undefined) return { sample: await loadText(run, sample, "sample") };
  if (root) return {};
  throw optionError("nothing gives the document its shape", [
    { option: "schemas", effect: "names an XSD schema" },
    { option: "sample", effect: "names an example document" },
    { option: "root", effect: "names the root, below which the links give the shape" },
  ]);
}

export async function mappingJob(
  run: Run,
  options: MappingOptions,
  main: Input,
  stored?: { others?: Readonly<Record<string, Input>> },
): Promise<Pick<Job, "options" | "input" | "others" | "aims">> {
  if (options.hierarchy) throw badOption("hierarchy", "does not apply here: a mapping reads a flat table");
  const links = Object.entries(options.links ?? {}).map(([path, given]) => [path, linkForCore(given)] as const);
  const shape = await shapeOf(run, options);
  if (options.recipe !== undefined && !options.schemas && !options.sample)
    await checkAddedLinks(run, options.recipe, options.links ?? {});
  const { tables, input, others, sheet } = await openTables(run, options, main, stored?.others);
  return {
    options: {
      ...options,
      ...shape,
      links: Object.fromEntries(links),
      label: rootTableOf(options) ?? (input.name === UNNAMED ? "the first table" : input.name),
      tables,
      sheet,
    },
    input,
    others,
    aims: aimsOf(tables, stored !== undefined),
  };
}
