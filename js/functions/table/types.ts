/** The options that turn rows into records, and what `inspectCsv` finds. All of it is plain JSON. */
import type { LogEntry, RejectedRow } from "../../base/report.js";

export type FieldType = "boolean" | "integer" | "decimal" | "date" | "dateTime" | "time" | "text";

export interface Field {
  name: string;
  /** The column to read, if it is not `name`. */
  heading?: string;
  /** Other names that its column may have. The first that the file has is read. */
  aliases?: readonly string[];
  /** The file may lack its column. The field is then blank. */
  optional?: boolean;
  /** From 1. Without it, a field matched by position has its place in the list. */
  position?: number;
  /** Without it the field is text, or detected under `types: "detect"`. */
  type?: FieldType;
  /** False leaves the field out of the records. */
  import?: boolean;
  /** The rank among the keys of a keyed hierarchy, from 1; 0 is none. */
  key?: number;
  decimalMark?: "." | ",";
  dateFormat?: string;
  /** Text beside each number that is dropped, such as "%" or "kg". */
  unit?: string;
  /** Cells that read as blank, in place of the table's. */
  nullValues?: readonly string[];
  /** A blank makes the row invalid. */
  required?: boolean;
}

export type FieldOverride = Partial<Omit<Field, "heading" | "aliases" | "optional" | "position">>;

export interface RecordType {
  /** What the type's rows hold in `recordTypeField`. */
  value: string;
  /** The name of its array in the parent, and of its XML element. Without it, `value`. */
  name?: string;
  /** The name of the parent type. A top type has none. */
  parent?: string;
  /** Without them, `Field1…` as wide as the type's rows. */
  fields?: Field[];
}

export interface Hierarchy {
  style: "ordered" | "keyed";
  /** A field's name, or its position from 1. */
  recordTypeField: string | number;
  /** Without them, the first row's type is the top and all others are its children. */
  recordTypes?: RecordType[];
}

export interface TableOptions {
  findTable?: boolean;
  keepTotals?: boolean;
  appendTables?: boolean;
  headerRows?: number;
  headingLine?: number;
  dataStartLine?: number;
  dataEndLine?: number;
  unnamedColumns?: "first" | "last";
  nullValues?: readonly string[];
  fillDown?: readonly string[];
  locale?: string;
  keepEmptyRows?: boolean;
  raggedRight?: boolean;
  types?: "text" | "detect";
  sampleRows?: number | "all";
  decimalMark?: "." | ",";
  dateFormat?: string;
  fields?: Field[];
  overrides?: Record<string, FieldOverride>;
  matchBy?: "heading" | "headingAtDesign" | "position";
  includeInputFile?: boolean;
  includeLine?: boolean;
  hierarchy?: Hierarchy;
  computed?: Record<string, string>;
  filter?: string;
  optionalColumns?: string[];
}

export type CsvValue = string | number | boolean | null;

export interface CsvRecord {
  [field: string]: CsvValue | CsvRecord[];
}

/** Options to save, and to pass to `readCsv`, `csvToXml`, `generateXml` or a later `inspectCsv`. */
export interface CsvDefinition extends TableOptions {
  version: 1;
  delimiter?: string;
  /** The other reading options that were given, such as `quote` and `encoding`. */
  [option: string]: unknown;
}

/** How a file differs from stored `fields` or `recordTypes`. */
export interface CsvChange {
  kind: "added" | "removed" | "moved" | "retyped";
  /** The record type's name, in a hierarchy. */
  recordType?: string;
  /** The field's name. A whole record type that was added or removed has none. */
  field?: string;
  /** Positions, or types for `"retyped"`. A new type is only proposed: the definition keeps the old one. */
  from?: number | FieldType;
  to?: number | FieldType;
  /** For a field that has no column: the nearest of the columns that no field reads, to add to its `aliases`. */
  suggestion?: string;
  message: string;
}

/** What the sampled values of one field look like, whatever `types` says. */
export interface CsvColumn {
  recordType?: string;
  name: string;
  position: number;
  detectedType: FieldType;
  /** The first value that is not blank. */
  example?: string;
}

export interface CsvInspection {
  definition: CsvDefinition;
  /** The first `previewRows` (20) rows as `readCsv` gives them under `definition`, without the invalid ones. */
  preview: CsvRecord[];
  changes: CsvChange[];
  columns: CsvColumn[];
  /** Of a workbook: all its sheets, and the name of the one that was read. */
  sheets?: { name: string; isHidden: boolean }[];
  sheet?: string | undefined;
  /** The invalid rows among those previewed. */
  invalid: RejectedRow[];
  /** Skipped titles, ambiguous columns and the like. */
  warnings: LogEntry[];
}
