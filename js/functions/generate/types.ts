import type { Message } from "../../base/errors.js";
import type { Table } from "../table-source.js";
import type { ReadingOptions } from "./options.js";

/** What fills an element or attribute: a column's name, or a value that is given or computed. */
export type Link =
  | string
  /** The same in every document. `null` writes `xsi:nil`. */
  | { value: string | number | boolean | null }
  /** As in `computed`, and with `SUM([column])` and `TOTAL("path")`. */
  | { formula: string }
  /** With `split`, an element for each piece of the cell. */
  | { column: string; split?: string }
  /** The cell holds the element's inner XML. */
  | { xml: string }
  /** The exact total of a column, over the rows of the enclosing instance. */
  | { sum: string }
  /** How many elements at this path there are under the common ancestor. */
  | { count: string }
  /** The position of the nearest repeating ancestor, from 1. */
  | { index: true };

/** A column that must be filled, or a formula that must be true. */
export type Condition = string | { formula: string };

/** With `parent` alone it is a lookup, and with `rowElement` alone it fills its own part of the document. */
export interface OtherTable extends ReadingOptions {
  /** By default the sheet or zip entry of the main source that has the table's name, or that `sheet` or `entry` names. */
  source?: Table;
  entry?: string;
  encoding?: string;
  /** Another table's name, or "main" for the source itself. */
  parent?: string;
  /** The columns that must equal the parent's: their names, or `{ own: parent's }`. */
  on?: string | readonly string[] | Record<string, string>;
  rowElement?: string | readonly string[];
}

export type TimeZoneMode = "asGiven" | "never" | "notForDate" | "always";

/** How a table's rows become the schema's elements. Paths start below the root: `batch/payment/amount/@currency`. */
export interface Mapping {
  /** The root element; needed only when the schema has several. */
  root?: string;
  links?: Record<string, Link>;
  /** Adds a link for each column whose name and type fit only one path. */
  autoLink?: boolean;
  /** The repeating element that stands for one row. With several, a row gives each one that it fills. */
  rowElement?: string | string[];
  /** For a repeating element, the columns that tell its instances apart. */
  keys?: Record<string, string | string[]>;
  /** For an element, what must hold for it to be written. */
  when?: Record<string, Condition>;
  cdata?: string | string[];
  keepEmpty?: string[];
  sumOnce?: string[];
  tables?: Record<string, OtherTable>;
  timeZoneMode?: TimeZoneMode;
  /** The zone of values that have none: an offset such as `+01:00`, or an IANA name. */
  timeZone?: string;
  /** Pads `xs:decimal` values with zeros to this many decimals. */
  minDecimals?: number;
}

/** One document for the table, for each row, for each distinct value of a column, or for every so many rows. */
export type Documents = "all" | "row" | { by: string } | { maxRows: number; maxBytes?: number } | { maxBytes: number };

export interface GeneratedDocument {
  /** The document's number, the row's number, or the value of the `by` column. */
  id: string | number;
  xml: string;
}

/** With `inPieces`: the next part of a document. */
export interface DocumentPiece extends GeneratedDocument {
  isLast: boolean;
}

/** What `suggestLinks` makes of a mapping, however incomplete. */
export interface LinkSuggestions {
  root: string;
  /** The table's column names. */
  columns: string[];
  /** The given links and the suggested ones, ready to pass as `links`. */
  links: Record<string, Link>;
  /** The links that `autoLink` would add. Empty when `autoLink` is false. */
  suggested: Record<string, string>;
  /** The columns that nothing uses, each with some paths that its name fits. */
  unlinked: { column: string; candidates: string[] }[];
  /** The required items that still have no link. */
  open: OpenItem[];
  /** The row element, given or inferred; null when there is none or it must be chosen. */
  rowElement: string | string[] | null;
  /** The repeating elements that have a linked column under them. */
  rowElementChoices: string[];
  /** Whatever else would stop `generateXml` before it reads a row. */
  problems: MappingProblem[];
  /** Nothing is open, and there are no problems. */
  ready: boolean;
}

export interface OpenItem {
  path: string;
  /** Present when a link at or under any one of these paths will do, as in a choice. `path` is the first. */
  oneOf?: string[];
}

export interface MappingProblem extends Message {
  code: string;
  message: string;
  /** The path that it concerns, if there is one. */
  path?: string;
}
