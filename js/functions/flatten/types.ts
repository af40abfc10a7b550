import type { LogEntry } from "../../base/report.js";

/** A typed value that is blank is null. */
export type XmlValue = string | number | boolean | null | XmlObject | XmlValue[];

/** An element: `@name` for an attribute, `#text` for its text, and each child under its name. */
export interface XmlObject {
  [key: string]: XmlValue | undefined;
}

/** One column of a table made from XML. A list of them is valid as `columns`, in both directions. */
export interface Column {
  heading: string;
  /** Where the value lies, as seen from the record: `@id`, `origin/city`, `tag[2]`, `../@time`, `name()`. */
  path: string;
  /** Paths that are tried in turn where `path` gives no value. */
  fallbacks?: string[];
  /** With "flag", an element that is there and empty gives `true`. With "xml", each element gives its inner XML. */
  holds?: "flag" | "xml";
}

/** Each distinct value at `key` in the elements at `path` becomes a column. */
export interface Pivot {
  /** From the record down to the elements, such as `EventData/Data`. */
  path: string;
  /** From the element to its key, such as `@Name`. */
  key: string;
  /** From the element to its value. By default its own text. */
  value?: string;
}

export interface InspectedAttribute {
  /** With its prefix, if it has one. */
  name: string;
  count: number;
  /** The start of its first value that is not blank. */
  sample: string;
}

/** All the elements that share one path. */
export interface InspectedElement {
  /** As first written, with its prefix. */
  name: string;
  /** From the root; valid in `nodePath`, `contextPaths` and `ignorePaths`. */
  path: string;
  /** The namespace's URI, or "". */
  namespace: string;
  count: number;
  /** The most that one parent holds. Above 1, the element repeats. */
  mostPerParent: number;
  /** The start of its first text that is not blank; "" if it holds only elements or attributes. */
  sample: string;
  attributes: InspectedAttribute[];
  children: InspectedElement[];
}

export interface InspectedColumn extends Column {
  /** Some record holds more than one value for it, which `repeated` and `explode` deal with. */
  repeats: boolean;
}

/** What `xmlToCsv` would write with this `nodePath`. */
export interface RecordCandidate {
  nodePath: string;
  /** How many records were seen. */
  count: number;
  columns: InspectedColumn[];
  /** Its last columns hold the values outside the records. Pass it as `outsideValues` along with them. */
  outsideValues: boolean;
  /** The first rows, a cell for each column. Long values are cut short, and formulas are not guarded. */
  preview: string[][];
  /** The paths below the record that repeat: the choices for `explode`. */
  repeatedPaths: string[];
  /** The repeated elements that look like a key and a value: the likely choices for `pivot`. */
  pivots: Pivot[];
  /** Prefixes that the columns use, from prefix to URI. Pass them as `namespaces` along with the columns. */
  namespaces: Record<string, string>;
}

export interface XmlInspection {
  /** Every element path that was seen, with the document's root at the top. */
  root: InspectedElement;
  /** The record that `xmlToCsv` would detect. */
  detected: string;
  /**
   * With `nodePath`, only that record. Otherwise the detected one, and then other elements that repeat, the
   * fullest first, and last, if the fullest holds text, its parent.
   */
  candidates: RecordCandidate[];
  /** False if reading stopped at `sampleBytes`, or at `maxColumns` paths. All else then describes only that part. */
  complete: boolean;
  /** How much of the document was read, as UTF-8. */
  bytesInspected: number;
  /** Such as a path in the options that matches nothing. */
  warnings: LogEntry[];
}
