// What the page can make, and which of the package's options each of those takes.
import { type Column, type Documents, type Mapping, optionsOf, type TableOptions } from "rowtree";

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
export const TABLE = optionsOf("readCsv");
export const XML_READING = ["encoding", "namespaces", ...LIMITS];
/** The grid shows each cell as it stands, so it takes none of the settings that make fields of them. */
const GRID = [...DIALECT, "headerRows", "footerRows", "onInvalidRow", ...LIMITS];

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
    options: optionsOf("csvToXml", { layout: "records" }),
  },
  schema: {
    from: "csv",
    label: "XML by schema",
    hint: "Shaped to fit an XSD file",
    extension: ".xml",
    options: optionsOf("generateXml").filter((name) => name !== "hierarchy"),
  },
  cells: {
    from: "csv",
    label: "XML grid",
    hint: "Numbered rows and cells",
    extension: ".xml",
    options: optionsOf("csvToXml", { layout: "cells" }).filter((name) => GRID.includes(name) || !TABLE.includes(name)),
  },
  rowLines: { from: "csv", label: "JSON Lines", hint: "One line for each row", extension: ".jsonl", options: TABLE },
  table: {
    from: "xml",
    label: "CSV",
    hint: "A table for spreadsheets",
    extension: ".csv",
    options: optionsOf("xmlToCsv"),
  },
  nodeLines: {
    from: "xml",
    label: "JSON Lines",
    hint: "One line for each record",
    extension: ".jsonl",
    options: optionsOf("splitXml"),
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
