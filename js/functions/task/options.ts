// What a task's definition, its parameters and its context may hold.
import * as v from "valibot";
import { LOG_LEVELS } from "../../base/report.js";
import { commonOptions, outputOptions } from "../../base/common-options.js";
import { csvOptions } from "../csv-options.js";
import { type Given, mapOf, oneOf, option } from "../../base/declare.js";

export const definitionShape = {
  name: oneOf(["file-conversion-csv-to-xml"]),
  taskReferenceName: option(v.string(), "What later tasks call this one."),
  description: option(v.string(), "A description, which has no effect."),
  type: option(oneOf(["SUB_WORKFLOW"]), "The kind of task."),
  optional: option(v.boolean(), "A failure gives a status in place of a rejection.", false),
  inputParameters: mapOf(v.unknown()),
};

const FLAG_WORDS = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);

/** A reference to the command's --input gives text. */
const flag = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === "string" ? (FLAG_WORDS.get(value.toLowerCase()) ?? value) : value)),
  v.boolean(),
);

/** Editors of task files save a field that was left blank as "". */
function blankAs<Schema extends v.GenericSchema, Blank extends null | undefined>(blank: Blank, schema: Schema) {
  return v.pipe(
    v.unknown(),
    v.transform((value) => (value === "" ? blank : value)),
    v.optional(schema),
  );
}

export const parameterShape = {
  mode: option(v.pipe(v.string(), v.toUpperCase(), oneOf(["FILE", "FILES"])), "One file, or a list."),
  file: option(v.unknown(), "The file of mode FILE."),
  files: option(v.unknown(), "The files of mode FILES."),
  columnSeparator: option(blankAs(undefined, csvOptions.delimiter.wrapped), csvOptions.delimiter.help),
  textDelimiter: option(blankAs(null, csvOptions.quote.wrapped), csvOptions.quote.help),
  escapeCharacter: option(blankAs(undefined, csvOptions.escape.wrapped), csvOptions.escape.help),
  encoding: commonOptions.encoding,
  allowEmpty: option(flag, "Write an element for an empty cell too."),
  fileName: option(blankAs(undefined, outputOptions.fileName.wrapped), outputOptions.fileName.help),
  skipReport: option(flag, "Leave the report out of the output."),
  logLevel: option(v.pipe(v.string(), v.toLowerCase(), oneOf(LOG_LEVELS)), commonOptions.logLevel.help),
};

/** The names that a task has for csvToXml's options. */
export const PARAMETER_NAMES: Record<string, string> = {
  delimiter: "columnSeparator",
  quote: "textDelimiter",
  escape: "escapeCharacter",
};

const { signal, onProgress, onWarning } = commonOptions;

export const runOptions = { signal, onProgress, onWarning };

export const contextShape = {
  input: option(mapOf(v.unknown()), "What ${workflow.input.KEY} looks up."),
  outputs: option(mapOf(v.unknown()), "Earlier tasks' outputs by their reference names, for ${REFERENCE.output.KEY}."),
  baseDir: option(v.string(), "In Node, the folder that file:// paths start at and may not leave."),
  outputDir: option(v.string(), "In Node, the folder that the result is saved in. By default a temporary one."),
  ...runOptions,
};

export type TaskContext = Given<typeof contextShape>;
