// What the page can make, and which of the package's options each of those takes.
import type {
  Column,
  Documents,
  Field,
  FieldOverride,
  Hierarchy,
  Mapping,
  OtherTable,
  Pivot,
  RecordType,
  TableOptions,
} from "rowtree";
import { optionsOf } from "rowtree/worker";

/** Tables, which include sheets, or trees, which include JSON. */
export type Format = "csv" | "xml";
export type Syntax = Format | "json";
export type Target =
  | "records"
  | "cells"
  | "schema"
  | "recipe"
  | "rowTable"
  | "rowBook"
  | "rowJson"
  | "rowLines"
  | "table"
  | "workbook"
  | "tables"
  | "treeJson"
  | "treeLines"
  | "jsonLines"
  | "jsonXml"
  | "nodeLines"
  | "treeSchema"
  | "roundTrip"
  | "check";

/** Where a field goes in its record: a path, or `ATTRIBUTE`. It stays with the field, whatever that is named. */
export interface Placed {
  path?: string;
}

/** An attribute that is named after its field. */
export const ATTRIBUTE = "@";

export type PlacedField = Field & Placed;
export type PlacedType = RecordType & { fields?: PlacedField[] };

/** What a mapping calls its first table. */
export const MAIN = "main";

/** Its `source` is the name of a file. */
export type NamedTable = OtherTable & { source?: string };

/** The package's options, as JSON. Only those that the page looks into are spelled out. */
export interface Settings extends TableOptions, Mapping {
  encoding?: string;
  delimiter?: string;
  fields?: PlacedField[];
  overrides?: Record<string, FieldOverride & Placed>;
  hierarchy?: Hierarchy & { recordTypes?: PlacedType[] };
  columns?: (Column & { recordType?: string })[];
  namespaces?: Record<string, string>;
  nodePath?: string;
  outsideValues?: boolean;
  allow?: string[];
  outputDelimiter?: string;
  outputEncoding?: string;
  explode?: string;
  contextPaths?: string[];
  ignorePaths?: string[];
  mainSchema?: string;
  documents?: Documents;
  sheet?: string | number;
  recipe?: string;
  params?: Record<string, string>;
  pivot?: Pivot[];
  select?: string[];
  /** The page's own: the names of all columns, once a computed one has been moved. It becomes `select`. */
  columnOrder?: string[];
  /** The name of a file. */
  sample?: string;
  tables?: Record<string, NamedTable>;
  [option: string]: unknown;
}

interface TargetFacts {
  from: Format;
  /** If it is not for both kinds of tree. */
  only?: Syntax;
  label: string;
  hint: string;
  extension: string;
  /** The package's function, if it is not `convert`. */
  call?: "splitXml" | "validateXml";
  to?: string;
  layout?: string;
  /** All but those that it has no editor for, and that must not act unseen. */
  options: string[];
  /** Where the page's differ from the package's. */
  defaults?: Settings;
}

const without = (names: string[], ...others: string[]): string[] => names.filter((name) => !others.includes(name));

const OF_OWN_MAPPING = ["root", "links", "autoLink", "keys", "when", "rowElement", "cdata", "keepEmpty", "namespaces"];
const MAPPED = without(optionsOf("csvToXml", { layout: "mapped" }), "hierarchy");
const ROWS = without(optionsOf("readCsv"), "validate");
const FLAT_ROWS = without(ROWS, "hierarchy");
const RECORDS = without(optionsOf("readXml"), "validate", "arrays");
/** What a mapping adds to the reading of its one table. */
export const OF_A_MAPPING = [...without(MAPPED, ...ROWS, "recipe", "tables", "documents", "rejectWhole"), "timeZone"];
const ORDER = "columnOrder";
/** How a document is read, whatever is taken from it. */
export const TREE_READING = without(RECORDS, "nodePath", "contextPaths", "ignorePaths").filter((name) =>
  optionsOf("splitXml").includes(name),
);
export const CSV_WRITING = [
  "outputDelimiter",
  "outputLineEnding",
  "outputDecimalMark",
  "outputDateFormat",
  "outputEncoding",
  "bom",
  "escapeFormulas",
];

const XML = { extension: ".xml", to: "xml" };
const BY_SCHEMA = { ...XML, label: "XML by schema", hint: "To fit an XSD or a sample", layout: "schema" };
const CSV = { label: "CSV", hint: "A table for spreadsheets", extension: ".csv", to: "csv" };
const EXCEL = { label: "Excel", hint: "A workbook of one table", extension: ".xlsx", to: "xlsx" };
const JSON_FILE = { label: "JSON", extension: ".json", to: "json" };
const JSON_LINES = { label: "JSON Lines", extension: ".jsonl", to: "jsonl" };

export const TARGETS: Record<Target, TargetFacts> = {
  records: {
    from: "csv",
    ...XML,
    label: "XML",
    hint: "Named after your columns",
    layout: "records",
    options: [...optionsOf("csvToXml", { layout: "records" }), ORDER],
  },
  schema: {
    from: "csv",
    ...BY_SCHEMA,
    options: without(MAPPED, "recipe"),
  },
  recipe: {
    from: "csv",
    ...XML,
    label: "A standard format",
    hint: "Bank payments, invoices, feeds",
    layout: "mapped",
    options: without(MAPPED, "schemas", "mainSchema", "sample", "documents", ...OF_OWN_MAPPING),
  },
  cells: {
    from: "csv",
    ...XML,
    label: "XML grid",
    hint: "Numbered rows and cells",
    layout: "cells",
    options: without(
      optionsOf("csvToXml", { layout: "cells" }),
      "fields",
      "overrides",
      "hierarchy",
      "computed",
      "filter",
    ),
  },
  // In a workbook, a number that is text cannot be summed.
  rowBook: { from: "csv", ...EXCEL, options: [...FLAT_ROWS, "sheetName", ORDER], defaults: { types: "detect" } },
  rowTable: { from: "csv", ...CSV, options: [...FLAT_ROWS, ...CSV_WRITING, ORDER] },
  rowJson: { from: "csv", ...JSON_FILE, hint: "An object for each row", options: [...ROWS, "indent", ORDER] },
  rowLines: { from: "csv", ...JSON_LINES, hint: "One line for each row", options: [...ROWS, ORDER] },
  table: { from: "xml", ...CSV, options: [...RECORDS, ...CSV_WRITING, ORDER] },
  workbook: { from: "xml", ...EXCEL, options: [...RECORDS, "sheetName", ORDER] },
  tables: {
    from: "xml",
    ...EXCEL,
    label: "Related tables",
    hint: "Every value, in linked sheets",
    options: [
      ...without(RECORDS, "overrides").filter((name) => optionsOf("xmlToTables").includes(name)),
      ...without(CSV_WRITING, "outputEncoding"),
      "tables",
      "container",
      "includeMapping",
    ],
    defaults: { includeMapping: true },
  },
  jsonXml: {
    from: "xml",
    only: "json",
    ...XML,
    label: "XML",
    hint: "An element for each key",
    options: [...TREE_READING, "indent", "rootName", "recordName"],
  },
  treeJson: { from: "xml", ...JSON_FILE, hint: "The whole document", options: [...TREE_READING, "indent"] },
  treeLines: { from: "xml", only: "xml", ...JSON_LINES, hint: "An object for each record", options: RECORDS },
  jsonLines: { from: "xml", only: "json", ...JSON_LINES, hint: "One line for each item", options: TREE_READING },
  treeSchema: {
    from: "xml",
    ...BY_SCHEMA,
    options: [...without(RECORDS, "recipe"), ...OF_A_MAPPING],
  },
  nodeLines: {
    from: "xml",
    only: "xml",
    label: "XML pieces",
    hint: "One line for each record",
    extension: ".jsonl",
    call: "splitXml",
    options: optionsOf("splitXml"),
  },
  check: {
    from: "xml",
    only: "xml",
    label: "Check against a schema",
    hint: "An XSD, or business rules",
    extension: "-faults.csv",
    call: "validateXml",
    options: optionsOf("validateXml"),
    defaults: { maxErrors: 1000 },
  },
  // Any option that gives XML a shape would keep the package from using the mapping that the tables hold.
  roundTrip: {
    from: "csv",
    ...XML,
    label: "The XML again",
    hint: "From its related tables",
    options: `encoding delimiter quote hidden keepCurrencies decimalMark dateFormat onInvalidRow allow indent
      maxRecordBytes maxColumns maxBufferedBytes`.split(/\s+/),
  },
};

export const ALL_TARGETS = Object.keys(TARGETS) as Target[];

export function formatOf(syntax: Syntax): Format {
  return syntax === "csv" ? "csv" : "xml";
}

export function targetsFrom(syntax: Syntax): Target[] {
  return ALL_TARGETS.filter((target) => {
    const { from, only = syntax } = TARGETS[target];
    return from === formatOf(syntax) && only === syntax && target !== "roundTrip";
  });
}

/** It makes one table of a tree. */
export function isTable(target: Target): boolean {
  return target === "table" || target === "workbook";
}

/** The user links columns to the items of a shape. */
export function isMapping(target: Target): boolean {
  return target === "schema" || target === "treeSchema";
}

/** The records of a tree become rows, whose columns the user picks. */
export function hasColumns(target: Target): boolean {
  return isTable(target) || target === "treeSchema";
}

/** It makes one table of anything. */
export function writesTable(target: Target): boolean {
  return isTable(target) || target === "rowTable" || target === "rowBook";
}

export function optionsFor(target: Target): string[] {
  return TARGETS[target].options;
}

const KNOWN = new Set(["convert", "splitXml", "validateXml"].flatMap((name) => optionsOf(name)));

export function isOption(name: string): boolean {
  return KNOWN.has(name);
}

export function pick(settings: Settings, names: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

export function omit(settings: Settings, names: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}

/** What `target` takes. An option that no function has is passed on, for the package to refuse. */
export function settingsFor(target: Target, settings: Settings): Settings {
  return pick(settings, [
    ...optionsFor(target),
    ...Object.keys(settings).filter((name) => !KNOWN.has(name) && name !== ORDER),
  ]);
}

/** A copy with `changes`, of which `undefined` removes an entry. */
export function patched<Value extends object>(value: Value, changes: Partial<Value>): Value {
  return Object.fromEntries(Object.entries({ ...value, ...changes }).filter(([, each]) => each !== undefined)) as Value;
}

/** An empty list or object is left out of the settings. */
export function orNothing<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

/** Some options have a short form too. The page edits the long one. */
export function inLongForm(given: Settings): Settings {
  const list = (paths: string | string[] | undefined): string[] | undefined =>
    typeof paths === "string" ? paths.split(",").map((path) => path.trim()) : paths;
  const columns: Settings["columns"] | Record<string, string> = given.columns;
  return patched(given, {
    nodePath: given.nodePath && [given.nodePath].flat().join(","),
    contextPaths: list(given.contextPaths),
    ignorePaths: list(given.ignorePaths),
    columns:
      !columns || Array.isArray(columns)
        ? columns
        : Object.entries<string>(columns).map(([heading, path]) => ({ heading, path })),
  });
}

/** An inspected column, as the option `columns` takes it. */
export function asColumn({ heading, path, fallbacks, holds }: Column): Column {
  return patched<Column>({ heading, path }, { fallbacks, holds });
}
