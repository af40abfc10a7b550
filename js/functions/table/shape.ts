// The record types and fields that the core settled on (cpp/stages/describe.cpp).
import type { FieldType } from "./types.js";

export interface FieldShape {
  name: string;
  heading: string;
  /** From 0. `SYS.INPUTFILE` has none. */
  column?: number;
  /** Its index in the stored `fields`. */
  listedAt?: number;
  key: number;
  type: FieldType;
  sampledType: FieldType;
  /** Only an open decimal mark or date order makes the sampled type text. */
  isInDoubt?: true;
  example?: string;
  /** From `fields` or `overrides`, like the next two. */
  unit?: string;
  required?: true;
  nullValues?: string[];
  decimalMark?: "." | ",";
  dateFormat?: string;
}

export interface RecordTypeShape {
  value: string;
  name: string;
  parent?: number;
  /** How many of `fields`, from the first, are imported. */
  imported: number;
  isSeen: boolean;
  fields: FieldShape[];
}

/** A flat table has one type. Stored record types keep their indexes, and discovered ones follow. */
export interface TableShape {
  hasHeadings?: boolean;
  types: RecordTypeShape[];
}
