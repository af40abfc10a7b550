// What --to, or else the name after -o, says about the result.
import { statSync } from "node:fs";
import { extname } from "node:path";
import { didYouMean } from "../base/declare.js";
import { optionError } from "../base/parse-options.js";

export const OUTPUT_FORMATS = ["csv", "tsv", "xlsx", "json", "jsonl", "xml"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

const BY_EXTENSION = new Map<string, OutputFormat>([
  ...OUTPUT_FORMATS.map((format) => [format, format] as const),
  ...["gpx", "kml", "rss", "atom", "svg", "xlf", "xliff", "xhtml"].map((name) => [name, "xml"] as const),
  ["ndjson", "jsonl"],
  ["tab", "tsv"],
]);

const OTHER_FORMATS =
  /^(parquet|avro|orc|arrow|feather|xls[mb]?|f?ods|numbers|pdf|docx?|odt|rtf|html?|ya?ml|toml|sql(ite3?)?|db|dbf|mdb|accdb|sav|dta)$/;
const OTHER_ARCHIVES = /^(bz2|xz|zst|br|lz4|7z|rar|tar|tgz)$/;

export interface Target {
  /** Absent where neither says: the command then writes its own. */
  format?: OutputFormat | undefined;
  /** "unknown" is a name without a known extension, which is a folder if the result is several files. */
  kind: "stdout" | "file" | "zip" | "folder" | "unknown";
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return /[/\\]$/.test(path);
  }
}

const extensionOf = (path: string): string => extname(path.replace(/\.gz$/i, "")).slice(1).toLowerCase();

export function formatOfName(path: string): OutputFormat | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

export function targetOf(output: string | undefined, to: unknown): Target {
  const format = OUTPUT_FORMATS.find((each) => each === to);
  const all = OUTPUT_FORMATS.join(", ");
  if (to !== undefined && !format)
    throw optionError(`--to must be one of ${all}, not ${JSON.stringify(to)}${didYouMean(to, OUTPUT_FORMATS)}`);
  if (output === undefined || output === "-") return { format, kind: "stdout" };
  if (isFolder(output)) return { format, kind: "folder" };
  const extension = extensionOf(output);
  if (OTHER_ARCHIVES.test(extension)) throw optionError(`.${extension} cannot be written; .gz and .zip can`);
  if (!format && OTHER_FORMATS.test(extension))
    throw optionError(`.${extension} cannot be written; the formats are ${all}`);
  // The files in orders.json.zip are JSON.
  if (extension === "zip") return { format: format ?? formatOfName(output.replace(/\.zip$/i, "")), kind: "zip" };
  const named = formatOfName(output);
  return { format: format ?? named, kind: named || /\.gz$/i.test(output) ? "file" : "unknown" };
}

function valueIn(args: string[], flag: RegExp): string | undefined {
  const at = args.findLastIndex((arg) => flag.test(arg));
  return at < 0 ? undefined : args[at]!.replace(flag, "") || args[at + 1];
}

/** Before the arguments are parsed, since the format decides which flags there are. */
export function formatAskedIn(args: string[]): OutputFormat | undefined {
  try {
    return targetOf(valueIn(args, /^(-o|--output(=|$))/), valueIn(args, /^--to(=|$)/)).format;
  } catch {
    // The command says why, in its turn.
    return undefined;
  }
}
