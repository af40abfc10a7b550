import * as v from "valibot";
import { commonOptions, outputOptions } from "../../base/common-options.js";
import { csvOutputOptions } from "../csv-options.js";
import { type Given, mapOf, object, oneOf, option, wholeNumber } from "../../base/declare.js";
import { pathList, xmlOptions } from "../xml-options.js";
import type { Column } from "./types.js";

/** A heading that starts with @ would be guarded as a formula. */
function headedByPath(paths: string[]): Column[] {
  const trimmed = paths.map((path) => path.trim());
  const taken = new Set(trimmed);
  return trimmed.map((path) => {
    if (!path.startsWith("@")) return { heading: path, path };
    return { heading: taken.has(path.slice(1)) ? `./${path}` : path.slice(1), path };
  });
}

function toColumns(given: string | string[] | Column[] | Record<string, string>): Column[] {
  if (typeof given === "string") return headedByPath(given.split(","));
  if (!Array.isArray(given)) return Object.entries(given).map(([heading, path]) => ({ heading, path }));
  return given.every((column) => typeof column === "string") ? headedByPath(given) : given;
}

const columns = v.pipe(
  v.union([
    // `repeats` changes nothing. It is allowed so that inspectXml's columns can be passed as they are.
    v.array(object({ heading: v.string(), path: v.string(), repeats: v.optional(v.boolean()) })),
    v.array(v.string()),
    mapOf(v.string()),
    // The command would take JSON with a mistake in it for paths.
    v.pipe(v.string(), v.regex(/^\s*[^\s[{]/, "must be paths with commas between them, or { heading: path }")),
  ]),
  v.transform(toColumns),
  v.nonEmpty("may not be empty; leave it out to find every column"),
);

/** What table to make of a document. */
const tableOptions = {
  nodePath: option(pathList, "The element that makes a row, such as //order. By default the shallowest that repeats."),
  columns: option(
    columns,
    "{ heading: path }, or just paths, such as @id, origin/city, tag[2] and ../@date. By default every column.",
  ),
  repeated: option(
    oneOf(["join", "columns"]),
    "Values that repeat in a record share a cell, or get a column each.",
    "join",
  ),
  joinWith: option(v.pipe(v.string(), v.nonEmpty("may not be empty")), "What comes between joined values.", "|"),
  explode: option(v.string(), "A path below the record, such as lines/line. Each element there gets a row."),
  includeRecordName: option(v.boolean(), "Add a first column, name(), that holds the name of each record.", false),
  contextPaths: option(pathList, "Elements outside the records whose latest values are added as columns."),
  ignorePaths: option(pathList, "Elements to leave out, with all that is in them."),
  ...xmlOptions,
};

export const xmlToCsvOptions = {
  ...tableOptions,
  ...csvOutputOptions,
  ...outputOptions,
  ...commonOptions,
};

/** It takes all of xmlToCsv's, so that one set of options serves both. */
export const inspectXmlOptions = {
  sampleBytes: option(
    v.union([wholeNumber(1), v.literal("all")]),
    'How much of an XML document to read, or "all".',
    16 * 2 ** 20,
  ),
  previewRows: option(wholeNumber(0, 10_000), "How many rows a preview has.", 10),
  maxCandidates: option(wholeNumber(1, 100), "The most candidate records to describe.", 5),
  ...xmlToCsvOptions,
};

export type XmlToCsvOptions = Given<typeof xmlToCsvOptions>;
export type InspectXmlOptions = Given<typeof inspectXmlOptions>;
