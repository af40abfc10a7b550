// The options of a mapping (cpp/to_xml/mapped), and those of each function that takes one.
import * as v from "valibot";
import type { Run } from "../../engine/run.js";
import { commonOptions, formattingOptions, rootNamespacesOption } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import {
  type Given,
  isPlainObject,
  mapOf,
  object,
  oneOf,
  option,
  type Parsed,
  wholeNumber,
} from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import type { Linked } from "../table-source.js";
import { tableOptions } from "../table/options.js";
import { readSchemas, schemaOptions } from "../xsd/schemas.js";
import { plainNumber } from "../../io/rows/object-rows.js";
import type { Documents, Link } from "./types.js";

const KINDS_OF_LINK = "a column's name, { value }, { sum: column }, { count: path } or { index: true }";

const link = v.union(
  [
    v.string(),
    v.pipe(
      object({
        value: v.optional(v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
        sum: v.optional(v.string()),
        count: v.optional(v.string()),
        index: v.optional(v.literal(true)),
      }),
      // A member that is undefined would reach the core as null, which is a value.
      v.transform((given) => Object.fromEntries(Object.entries(given).filter(([, member]) => member !== undefined))),
      v.check((given) => Object.keys(given).length === 1, `must be exactly one of ${KINDS_OF_LINK}`),
    ),
  ],
  ({ received }) => `must be ${KINDS_OF_LINK}, not ${received}`,
) as v.GenericSchema<Link>;

const documents: v.GenericSchema<Documents> = v.union(
  [v.picklist(["all", "row"]), object({ by: v.string() })],
  (issue) => `must be "all", "row" or { by: column }, not ${issue.received}`,
);

const oneOrMany = v.union([v.string(), v.array(v.string())]);

export const mappingOptions = {
  ...schemaOptions,
  links: option(mapOf(link), `What fills each path below the root: ${KINDS_OF_LINK}.`),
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
  namespaces: rootNamespacesOption,
  minDecimals: option(wholeNumber(0, 100), "Pad xs:decimal values with zeros to this many decimals."),
};

const mappedTableOptions = {
  ...mappingOptions,
  ...csvOptions,
  ...tableOptions,
  ...formattingOptions,
  ...commonOptions,
};

export const generateXmlOptions = {
  ...mappedTableOptions,
  inPieces: option(
    v.boolean(),
    "Give each document in pieces, { id, xml, isLast }, so that none has to fit in memory.",
    false,
  ),
};

export const suggestLinksOptions = {
  ...mappedTableOptions,
  autoLink: option(v.boolean(), "Suggest links. Without it, the result describes the given links alone.", true),
};

export type GenerateXmlOptions = Given<typeof generateXmlOptions>;
export type SuggestLinksOptions = Given<typeof suggestLinksOptions>;
export type MappingOptions = Parsed<typeof mappedTableOptions>;

/** For a table of objects, whose other members need not be fit for cells. */
export function linkedColumns({ links = {}, keys = {}, when = {}, documents, autoLink }: MappingOptions): Linked {
  const linked = Object.values(links).flatMap((given) =>
    typeof given === "string" ? given : "sum" in given ? given.sum : [],
  );
  const by = typeof documents === "object" ? [documents.by] : [];
  return { names: [...linked, ...Object.values(keys).flat(), ...Object.values(when), ...by], usesOthers: autoLink };
}

function linkForCore(given: Link): Link {
  if (typeof given === "string" || !("value" in given) || given.value === null) return given;
  return { value: typeof given.value === "number" ? plainNumber(given.value) : String(given.value) };
}

/** The options as the core takes them: with the schemas read, and every constant as text. */
export async function mappingForCore(run: Run, options: MappingOptions): Promise<object> {
  if (options.hierarchy) throw badOption("hierarchy", "does not apply here: a mapping reads a flat table");
  const links = Object.entries(options.links ?? {}).map(([path, given]) => [path, linkForCore(given)] as const);
  return { ...options, links: Object.fromEntries(links), schemas: await readSchemas(run, options.schemas) };
}
