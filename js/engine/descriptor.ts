// What a function of the library is. Its result, its twin on a worker, its command and its reference derive from this.
import type * as v from "valibot";
import type { Given, Parsed } from "../base/declare.js";
import type { Format } from "../io/input/input.js";
import type { Run } from "./run.js";

/** The formats that `convert` writes, each with a writer of that name in cpp/formats. TSV is CSV with tabs. */
export const OUTPUT_TYPES = {
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  json: "application/json",
  jsonl: "application/jsonl",
  xml: "application/xml",
};

export const MEDIA_TYPES = { ...OUTPUT_TYPES, zip: "application/zip" };

/** It is also the file's extension. */
export type FileType = keyof typeof MEDIA_TYPES;

/** Keep a descriptor a plain literal, so that a user's bundler can drop it with its function. */
export interface FunctionDescriptor<Entries extends v.ObjectEntries = v.ObjectEntries> {
  name: string;
  call(subject: never, options: never): unknown;
  options: Entries;
  /** Those of its options that have no effect beside the given ones. */
  idleOptions?(given: Given<Entries>): string[];
  /** The format of its first argument. Absent if that is no source. */
  reads?: Format;
  /** The first argument may be an array of sources. */
  takesMany?: true;
  /** The first argument may be an array or iterable of objects. */
  takesObjects?: true;
  /** It only looks at its input, so it lists losses in place of stopping for them. */
  inspects?: true;
  /** As registered in cpp/jobs. Absent if the function chooses among several. */
  job?: string;
  /** Gives the options as the job takes them: the place to load schemas, say. */
  prepare?(run: Run, options: Parsed<Entries>): object | Promise<object>;
  /** A promise of a value, a Sequence, or a Conversion to that type of file. */
  result: "value" | "sequence" | FileType;
  /** For a Conversion whose options can choose another type. They are not yet checked. */
  chosenType?(given: Given<Entries>): FileType | undefined;
  /** Its subcommand, by default named as the function in kebab case. Examples are the arguments after that name. */
  command?: { name?: string; summary: string; examples: string[] };
}
