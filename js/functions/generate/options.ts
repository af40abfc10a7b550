// The options of a mapping (cpp/to_xml/mapped), and those of each function that takes one.
import * as v from "valibot";
import { cdataOption, commonOptions, formattingOptions, rootNamespacesOption } from "../../base/common-options.js";
import { type Given, listOf, mapOf, object, oneOf, option, type Parsed, wholeNumber } from "../../base/declare.js";
import type { Source } from "../../io/sources/source.js";
import { csvOptions } from "../csv-options.js";
import { recipeOption } from "../../base/recipes/index.js";
import { tableOptions } from "../table/options.js";
import { schemaOptions } from "../xsd/schemas.js";
import type { Condition, Documents, Link, OtherTable } from "./types.js";

const KINDS_OF_LINK =
  "a column's name, { value }, { formula }, { column, split }, { xml: column }, { sum: column }, { count: path } or { index: true }";

const link = v.union(
  [
    v.string(),
    v.pipe(
      object({
        value: v.optional(v.nullable(v.union([v.string(), v.number(), v.boolean()]))),
        formula: v.optional(v.string()),
        column: v.optional(v.string()),
        split: v.optional(v.pipe(v.string(), v.nonEmpty("may not be empty"))),
        xml: v.optional(v.string()),
        sum: v.optional(v.string()),
        count: v.optional(v.string()),
        index: v.optional(v.literal(true)),
      }),
      // A member that is undefined would reach the core as null, which is a value.
      v.transform((given) => Object.fromEntries(Object.entries(given).filter(([, member]) => member !== undefined))),
      v.check(
        (given) =>
          Object.keys(given).length === ("split" in given ? 2 : 1) && (!("split" in given) || "column" in given),
        `must be exactly one of ${KINDS_OF_LINK}`,
      ),
    ),
  ],
  ({ received }) => `must be ${KINDS_OF_LINK}, not ${received}`,
) as v.GenericSchema<Link>;

const condition: v.GenericSchema<Condition> = v.union(
  [v.string(), object({ formula: v.string() })],
  ({ received }) => `must be a column's name or { formula }, not ${received}`,
);

const documents: v.GenericSchema<Documents> = v.union(
  [
    v.picklist(["all", "row"]),
    object({ by: v.string() }),
    object({ maxRows: wholeNumber(1), maxBytes: v.optional(wholeNumber(1)) }),
    object({ maxBytes: wholeNumber(1) }),
  ],
  ({ received }) => `must be "all", "row", { by: column } or { maxRows, maxBytes }, not ${received}`,
);

const oneOrMany = v.union([v.string(), listOf(v.string())]);

const { hierarchy: _, ...flatTableOptions } = tableOptions;
export const readingOptions = { ...csvOptions, ...flatTableOptions };
export type ReadingOptions = Given<typeof readingOptions>;

/** Its reading options get no defaults here, since they may follow the main table's. */
const otherTable = object({
  ...Object.fromEntries(Object.entries(readingOptions).map(([name, { wrapped }]) => [name, v.optional(wrapped)])),
  source: v.optional(v.unknown()),
  entry: commonOptions.entry,
  encoding: commonOptions.encoding,
  parent: v.optional(v.string()),
  on: v.optional(v.union([oneOrMany, mapOf(v.string())])),
  rowElement: v.optional(oneOrMany),
}) as v.GenericSchema<OtherTable>;

export const mappingOptions = {
  recipe: recipeOption,
  ...schemaOptions,
  root: option(
    v.string(),
    "The root element: needed where the schema has several, or there is neither schema nor sample.",
  ),
  sample: option(
    v.custom<Source>(() => true),
    "An example document, which gives the shape in place of a schema.",
  ),
  links: option(mapOf(link), `What fills each path below the root: ${KINDS_OF_LINK}.`),
  autoLink: option(v.boolean(), "Also link each column whose name and type fit only one path.", false),
  rowElement: option(oneOrMany, "The repeating element that stands for one row. Inferred when only one can be meant."),
  keys: option(mapOf(oneOrMany), "For a repeating element's path, the columns that tell its instances apart."),
  when: option(
    mapOf(condition),
    "For an element's path, the column that must be filled or the { formula } that must be true.",
  ),
  cdata: cdataOption,
  keepEmpty: option(
    listOf(v.union([v.string(), object({ path: v.string(), when: v.string() })])),
    "The paths that are written even when their cells are blank: always, or { path, when: column }.",
  ),
  order: option(mapOf(v.string()), "For an element's path, the column whose number places it among its siblings."),
  prolog: option(v.string(), "A DOCTYPE or processing instructions to write before the root."),
  exactCells: option(
    v.boolean(),
    "Take white space as a value, and write an element for its attributes even when its text is blank.",
    false,
  ),
  checks: option(
    object({
      unique: v.optional(listOf(v.string())),
      same: v.optional(listOf(v.string())),
      notes: v.optional(mapOf(v.string())),
      spelling: v.optional(listOf(v.string())),
      synonyms: v.optional(mapOf(listOf(v.string()))),
    }),
    "Checks across rows: columns that must be unique or constant, notes as { column: text }, and optional columns whose misspelling or synonym stops the run.",
  ),
  sumOnce: option(listOf(v.string()), "Columns that repeat on each row of a group, and that a sum takes once for it."),
  tables: option(mapOf(otherTable), "Further tables: { name: { source, parent, on, rowElement, …reading options } }."),
  documents: option(
    documents,
    'One document for "all" rows, for each "row", for each value { by: column }, or for every { maxRows, maxBytes }.',
    "all",
  ),
  rejectWhole: option(
    v.boolean(),
    "An invalid row rejects its whole document, while the others are written. This is the default if `documents` has a key.",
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
