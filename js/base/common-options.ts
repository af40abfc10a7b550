// Options that several jobs share.
import * as v from "valibot";
import { isLoss } from "./code.js";
import { encodingNamed } from "./encodings.js";
import { LOG_LEVELS, type LogEntry, type Progress, type RejectedRow } from "./report.js";
import { callback, listOf, mapOf, oneOf, option, type Parsed, wholeNumber } from "./declare.js";

const encoding = v.pipe(
  v.string(),
  v.check(
    (label) => encodingNamed(label) !== undefined,
    (issue) => `must be an encoding such as utf-8, utf-16le or windows-1252, not ${issue.received}`,
  ),
);

const lossCode = v.pipe(
  v.string(),
  v.check(isLoss, (issue) => `must be the code of a loss, such as CHARACTERS_REMOVED, not ${issue.received}`),
);

const signal = v.custom<AbortSignal>(
  (value) => typeof value === "object" && value !== null && "aborted" in value && "addEventListener" in value,
  "must be an AbortSignal",
);

export const commonOptions = {
  version: option(
    v.literal(1, (issue) => `must be 1, not ${issue.received}; a higher version needs a newer rowtree`),
    "The version of a saved config's format, which is 1.",
  ),
  encoding: option(
    encoding,
    "The input's encoding, unless it has a byte order mark. By default as declared, or UTF-8.",
  ),
  inputFormat: option(
    oneOf(["csv", "tsv", "xml", "json", "jsonl", "html", "spreadsheetml", "xlsx", "xls", "ods"]),
    "The input's format. Detected from its content by default.",
  ),
  logLevel: option(oneOf(LOG_LEVELS), "The lowest level that the log keeps.", "info"),
  failOnWarning: option(
    v.union([v.boolean(), listOf(v.string())]),
    "Fail at the first warning, or at the first with one of these codes.",
    false,
  ),
  allow: option(listOf(lossCode), "The codes of losses to accept. The run then continues with its best reading."),
  skipReport: option(v.boolean(), "Leave the log out of the report.", false),
  maxRecordBytes: option(wholeNumber(1), "The maximum size of one row, record or token.", 64 * 2 ** 20),
  maxColumns: option(wholeNumber(1), "The maximum number of columns.", 65_536),
  maxDepth: option(wholeNumber(1), "The maximum nesting depth.", 1000),
  maxAttributes: option(wholeNumber(1), "The maximum number of attributes on one element.", 10_000),
  maxBufferedBytes: option(
    wholeNumber(1),
    "The maximum memory for held data, such as unsorted rows, a schema or mail.",
    2 ** 30,
  ),
  maxExpansion: option(
    wholeNumber(1),
    "How many times its own size a zip or workbook may unpack to, beyond 64 MiB.",
    250,
  ),
  entry: option(
    v.pipe(v.string(), v.nonEmpty("may not be empty")),
    "A glob for the entries to read from a zip. By default all that the job can read.",
  ),
  signal: option(signal, "Stops the run, which then rejects with the signal's reason."),
  onProgress: option(
    callback<Progress>(),
    "Gets { bytesRead, bytesTotal, fraction, rows }, 20 times a second at most.",
  ),
  onWarning: option(
    callback<LogEntry>(),
    "Gets each warning, whatever the log level, up to 100 of one code for a file. It is awaited.",
  ),
  onRejected: option(
    callback<RejectedRow>(),
    "Gets { file, line, endLine, text, code, reason, issues } for each rejected row. It is awaited.",
  ),
};

export type CommonOptions = Parsed<typeof commonOptions>;

/** For jobs that give a Conversion. */
export const outputOptions = {
  fileName: option(
    v.pipe(v.string(), v.nonEmpty("may not be empty")),
    "The result's name. By default the input's, with the new extension.",
  ),
};

export const cdataOption = option(
  v.pipe(
    v.union([v.string(), listOf(v.string())]),
    v.transform((paths) => (typeof paths === "string" ? paths.split(",") : paths)),
  ),
  "The paths of elements whose text is written as CDATA.",
);

export const rootNamespacesOption = option(
  mapOf(v.string()),
  'Namespaces to declare on the root: { prefix: uri }. The prefix "" is the default one.',
);

/** For jobs that write XML (cpp/formats/xml/formatting.h). */
export const formattingOptions = {
  indent: option(
    v.union([v.boolean(), wholeNumber(0, 16), v.literal("tab")]),
    'One element per line: true for two spaces a level, a number of spaces, or "tab".',
    false,
  ),
  escapeQuotes: option(v.boolean(), "Write \" and ' as &quot; and &apos; in text too.", false),
  escapeAttributeWhitespace: option(
    v.boolean(),
    "Write tabs and line breaks in attributes as character references, so that they read back unchanged.",
    true,
  ),
};
