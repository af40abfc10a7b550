// The options of a mapping (cpp/to_xml/mapped), and those of each function that takes one.
import * as v from "valibot";
import type { Run } from "../../engine/run.js";
import { commonOptions, formattingOptions, rootNamespacesOption } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import { type Given, mapOf, object, oneOf, option, type Parsed, wholeNumber } from "../../base/declare.js";
import { optionError } from "../../base/parse-options.js";
import { tableOptions } from "../table/options.js";
import { readSchemas, schemaOptions } from "../xsd/schemas.js";
import { plainNumber } from "./object-rows.js";
import type { Documents, Link } from "./types.js";

const link: v.GenericSchema<Link> = v.union([
  v.string(),
  v.pipe(
    object({
      value: v.optional(v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
      sum: v.optional(v.string()),
      count: v.optional(v.string()),
      index: v.optional(v.literal(true)),
    }),
    v.check(
      (given) => Object.values(given).filter((member) => member !== undefined).length === 1,
      "must have exactly one of value, sum, count and index",
    ),
  ) as v.GenericSchema<Exclude<Link, string>>,
]);

const documents: v.GenericSchema<Documents> = v.union(
  [v.picklist(["all", "row"]), object({ by: v.string() })],
  (issue) => `must be "all", "row" or { by: column }, not ${issue.received}`,
);

const oneOrMany = v.union([v.string(), v.array(v.string())]);

export const mappingOptions = {
  ...schemaOptions,
  links: option(
    mapOf(link),
    "What fills each path below the root: a column's name, { value }, { sum: column }, { count: path } or { index: true }.",
  ),
  autoLink: option(v.boolean(), "Also link each column whose heading and type fit one item only.", false),
  rowElement: option(oneOrMany, "The repeating element that stands for one row. Inferred when only one can be meant."),
  keys: option(mapOf(oneOrMany), "For a repeating element's path, the columns that tell its instances apart."),
  when: option(mapOf(v.string()), "For an element's path, the column that must be filled for it to be written."),
  documents: option(
    documents,
    'One document for "all" rows, for each "row", or for each value: { by: column }.',
    "all",
  ),
  timeZoneMode: option(
    oneOf(["asGiven", "never", "notForDate", "always"]),
    "Which dates and times are written with a zone.",
    "asGiven",
  ),
  timeZone: option(v.string(), "The zone of values that have none: an offset or an IANA name. By default UTC."),
  namespaces: rootNamespacesOption,
  minDecimals: option(wholeNumber(0, 100), "Pad xs:decimal values with zeros to this many decimals."),
};

export const generateXmlOptions = {
  ...mappingOptions,
  ...csvOptions,
  ...tableOptions,
  ...formattingOptions,
  ...commonOptions,
};

export const suggestLinksOptions = {
  ...generateXmlOptions,
  autoLink: option(v.boolean(), "Suggest links. Without it, the result describes the given links alone.", true),
};

export type GenerateXmlOptions = Given<typeof generateXmlOptions>;
export type SuggestLinksOptions = Given<typeof suggestLinksOptions>;
export type MappingOptions = Parsed<typeof generateXmlOptions>;

function linkForCore(given: Link): Link {
  if (typeof given === "string") return given;
  // A member that is undefined would reach the core as null, which is a value.
  const [kind, value] = Object.entries(given).find(([, member]) => member !== undefined) as [string, unknown];
  if (kind !== "value" || value === null) return { [kind]: value } as Link;
  return { value: typeof value === "number" ? plainNumber(value) : String(value as string | boolean) };
}

/** The options as the core takes them: with the schemas read, and every constant as text. */
export async function mappingForCore(run: Run, options: MappingOptions): Promise<object> {
  if (options.hierarchy) throw optionError("`hierarchy` does not apply here: a schema is filled from a flat table");
  const links = Object.entries(options.links ?? {}).map(([path, given]) => [path, linkForCore(given)] as const);
  return { ...options, links: Object.fromEntries(links), schemas: await readSchemas(run, options.schemas) };
}
