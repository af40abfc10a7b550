// What the page can make, and which of the package's options each of those takes.
import type { Column, Documents, Mapping, TableOptions } from "rowtree";

export type Format = "csv" | "xml";
export type Target = "records" | "cells" | "schema" | "rowLines" | "table" | "nodeLines";

/** The package's options, as JSON. Only those that the page looks into are spelled out. */
export interface Settings extends TableOptions, Mapping {
  encoding?: string;
  delimiter?: string;
  columns?: Column[];
  namespaces?: Record<string, string>;
  nodePath?: string;
  explode?: string;
  contextPaths?: string[];
  ignorePaths?: string[];
  mainSchema?: string;
  documents?: Documents;
  [option: string]: unknown;
}

export const DIALECT = ["encoding", "delimiter", "quote", "escape", "lineEnding", "comment", "trim"];
const LIMITS = ["maxRecordBytes", "maxColumns", "maxDepth", "maxAttributes", "maxBufferedBytes"];
const CSV = [...DIALECT, "headerRows", "footerRows", "onInvalidRow", ...LIMITS];
const FIELDS = [
  "fields",
  "overrides",
  "matchBy",
  "includeInputFile",
  "types",
  "sampleRows",
  "decimalMark",
  "dateFormat",
];
const FLAT_TABLE = [...CSV, ...FIELDS, "keepEmptyRows", "raggedRight"];
export const TABLE = [...FLAT_TABLE, "hierarchy"];
const FORMATTING = ["indent", "escapeQuotes", "escapeAttributeWhitespace"];
const MAPPING = ["mainSchema", "root", "links", "autoLink", "rowElement", "keys", "when", "documents"];
export const XML_READING = ["encoding", "namespaces", ...LIMITS];
const XML = [...XML_READING, "nodePath", "contextPaths", "ignorePaths"];

interface TargetFacts {
  from: Format;
  label: string;
  hint: string;
  extension: string;
  options: string[];
}

export const TARGETS: Record<Target, TargetFacts> = {
  records: {
    from: "csv",
    label: "XML",
    hint: "Named after your headings",
    extension: ".xml",
    options: [...TABLE, ...FORMATTING, "rootName", "recordName", "namespaces", "columns", "allowEmpty"],
  },
  schema: {
    from: "csv",
    label: "XML by schema",
    hint: "Shaped to fit an XSD file",
    extension: ".xml",
    options: [...FLAT_TABLE, ...FORMATTING, ...MAPPING, "timeZoneMode", "timeZone", "minDecimals"],
  },
  cells: {
    from: "csv",
    label: "XML grid",
    hint: "Numbered rows and cells",
    extension: ".xml",
    options: [...CSV, ...FORMATTING, "allowEmpty"],
  },
  rowLines: { from: "csv", label: "JSON Lines", hint: "One line for each row", extension: ".jsonl", options: TABLE },
  table: {
    from: "xml",
    label: "CSV",
    hint: "A table for spreadsheets",
    extension: ".csv",
    options: [...XML, "columns", "repeated", "joinWith", "explode", "delimiter", "lineEnding", "bom", "escapeFormulas"],
  },
  nodeLines: {
    from: "xml",
    label: "JSON Lines",
    hint: "One line for each record",
    extension: ".jsonl",
    options: [...XML, "ignoreNestedChildNodes", "keepWhitespace", "elementIdentifier"],
  },
};

export function targetsFrom(format: Format): Target[] {
  return (Object.keys(TARGETS) as Target[]).filter((target) => TARGETS[target].from === format);
}

export function pick(settings: Settings, names: string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
}

/** What `target` takes. An option that the page does not know is passed on, for the package to judge. */
export function settingsFor(target: Target, settings: Settings): Settings {
  const isKnown = (name: string): boolean => Object.values(TARGETS).some(({ options }) => options.includes(name));
  return pick(settings, [...TARGETS[target].options, ...Object.keys(settings).filter((name) => !isKnown(name))]);
}

/** A copy with `changes`, of which `undefined` removes an entry. */
export function patched<Value extends object>(value: Value, changes: Partial<Value>): Value {
  return Object.fromEntries(Object.entries({ ...value, ...changes }).filter(([, each]) => each !== undefined)) as Value;
}
