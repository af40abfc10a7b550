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

export type Format = "csv" | "xml";
export type Target =
  | "records"
  | "cells"
  | "schema"
  | "recipe"
  | "rowLines"
  | "table"
  | "workbook"
  | "tables"
  | "nodeLines"
  | "check";

/** Where a field goes in its record: a path, or `ATTRIBUTE`. It stays with the field, whatever that is named. */
export interface Placed {
  path?: string;
}

/** An attribute that is named after its field. */
export const ATTRIBUTE = "@";

export type PlacedField = Field & Placed;
export type PlacedType = RecordType & { fields?: PlacedField[] };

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
  explode?: string;
  contextPaths?: string[];
  ignorePaths?: string[];
  mainSchema?: string;
  documents?: Documents;
  sheet?: string | number;
  recipe?: string;
  params?: Record<string, string>;
  pivot?: Pivot[];
  /** The name of a file. */
  sample?: string;
  tables?: Record<string, NamedTable>;
  [option: string]: unknown;
}

interface TargetFacts {
  from: Format;
  label: string;
  hint: string;
  extension: string;
  /** The package's function. */
  call: "csvToXml" | "readCsv" | "splitXml" | "validateXml" | "xmlToCsv" | "xmlToTables" | "xmlToXlsx";
  layout?: string;
  /** Choices that it has no editor for, and that must not act unseen. */
  without?: string[];
  /** Where the page's differ from the package's. */
  defaults?: Settings;
}

const OF_OWN_MAPPING = ["root", "links", "autoLink", "keys", "when", "rowElement", "cdata", "keepEmpty", "namespaces"];

export const TARGETS: Record<Target, TargetFacts> = {
  records: {
    from: "csv",
    label: "XML",
    hint: "Named after your headings",
    extension: ".xml",
    call: "csvToXml",
    layout: "records",
  },
  schema: {
    from: "csv",
    label: "XML by schema",
    hint: "To fit an XSD or a sample",
    extension: ".xml",
    call: "csvToXml",
    layout: "schema",
    without: ["hierarchy", "recipe"],
  },
  recipe: {
    from: "csv",
    label: "A standard format",
    hint: "Bank payments, invoices, feeds",
    extension: ".xml",
    call: "csvToXml",
    layout: "mapped",
    without: ["hierarchy", "schemas", "mainSchema", "sample", "documents", ...OF_OWN_MAPPING],
  },
  cells: {
    from: "csv",
    label: "XML grid",
    hint: "Numbered rows and cells",
    extension: ".xml",
    call: "csvToXml",
    layout: "cells",
    without: ["fields", "overrides", "hierarchy", "computed", "filter"],
  },
  rowLines: { from: "csv", label: "JSON Lines", hint: "One line for each row", extension: ".jsonl", call: "readCsv" },
  table: { from: "xml", label: "CSV", hint: "A table for spreadsheets", extension: ".csv", call: "xmlToCsv" },
  workbook: { from: "xml", label: "Excel", hint: "A workbook of one table", extension: ".xlsx", call: "xmlToXlsx" },
  tables: {
    from: "xml",
    label: "Related tables",
    hint: "Every value, in linked sheets",
    extension: ".xlsx",
    call: "xmlToTables",
    without: ["overrides"],
    defaults: { format: "xlsx", includeMapping: true },
  },
  nodeLines: {
    from: "xml",
    label: "JSON Lines",
    hint: "One line for each record",
    extension: ".jsonl",
    call: "splitXml",
  },
  check: {
    from: "xml",
    label: "Check against a schema",
    hint: "A list of what is wrong",
    extension: "-faults.csv",
    call: "validateXml",
    defaults: { maxErrors: 1000 },
  },
};

export const ALL_TARGETS = Object.keys(TARGETS) as Target[];

export function targetsFrom(format: Format): Target[] {
  return ALL_TARGETS.filter((target) => TARGETS[target].from === format);
}

/** It makes one table of XML. */
export function isTable(target: Target): boolean {
  return target === "table" || target === "workbook";
}

export function optionsFor(target: Target): string[] {
  const { call, layout, without = [] } = TARGETS[target];
  const own = optionsOf(call, { layout }).filter((name) => !without.includes(name));
  return target === "schema" ? [...own, "documents"] : own;
}

const KNOWN = new Set(ALL_TARGETS.flatMap((target) => optionsOf(TARGETS[target].call)).concat("documents"));

export function pick(settings: Settings, names: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

export function omit(settings: Settings, names: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}

/** What `target` takes. An option that no function has is passed on, for the package to refuse. */
export function settingsFor(target: Target, settings: Settings): Settings {
  return pick(settings, [...optionsFor(target), ...Object.keys(settings).filter((name) => !KNOWN.has(name))]);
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
