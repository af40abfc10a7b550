// Runs one task. Where its conversion runs, and where its file goes, are the caller's to say.
import { openTaskFile } from "#storage";
import type { Conversion } from "../../engine/conversion.js";
import { RowtreeError } from "../../base/errors.js";
import type { csvToXml } from "../convert/presets.js";
import { fromUrl, type UrlOptions } from "../../io/http/index.js";
import { percentDecoded } from "../../io/http/names.js";
import type { Parsed } from "../../base/declare.js";
import { badOption, parseOptions } from "../../base/parse-options.js";
import type { Source } from "../../io/sources/source.js";
import { contextShape, definitionShape, PARAMETER_NAMES, parameterShape, type TaskContext } from "./options.js";
import { checkFileName } from "./paths.js";
import { resolveReferences } from "./references.js";
import type { TaskResult } from "./types.js";

type Parameters = Parsed<typeof parameterShape>;

export interface Means<Stored> {
  convert: typeof csvToXml;
  store(conversion: Conversion, outputDir: string | undefined): Promise<Stored>;
  /** What a file's value stands for, if it is not to be read by the usual rules. */
  open?(file: unknown): Source | undefined;
  fetch?: UrlOptions["fetch"];
}

function parametersOf(given: Record<string, unknown>, context: TaskContext): Parameters {
  const resolved = Object.entries(given).map(([name, value]) => [name, resolveReferences(value, context)]);
  const parameters = parseOptions(parameterShape, Object.fromEntries(resolved));
  if (parameters.fileName !== undefined) checkFileName(parameters.fileName);
  return { ...parameters, mode: parameters.mode ?? (parameters.files === undefined ? "FILE" : "FILES") };
}

function sourceOf(file: unknown, baseDir: string | undefined, fetch: UrlOptions["fetch"]): Source {
  if (typeof file !== "string") return file as Source;
  const line = file.trim();
  // Even if its first cell is a URL.
  if (/[\r\n]/.test(line)) return file;
  if (/^https?:\/\//i.test(line)) return fromUrl(line, { fetch });
  if (/^file:\/\//i.test(line)) return openTaskFile(percentDecoded(line.slice("file://".length)), baseDir);
  // A path or a key that was taken for content would convert without a word.
  if (/[\r\n]/.test(file) || (/[,;|\t]/.test(file) && !/^\w+:\/\/|\.(csv|tsv|txt|gz)$/i.test(line))) return file;
  const cause = "a task's file must be CSV text, or begin with file://, http:// or https://";
  throw new RowtreeError({ code: "SOURCE_INVALID", cause });
}

function sourcesOf({ mode, file, files }: Parameters, open: (file: unknown) => Source): Source | Source[] {
  const [name, value, otherName, other] =
    mode === "FILE" ? ["file", file, "files", files] : ["files", files, "file", file];
  if (other) throw badOption(otherName, `is not for the mode ${mode}`, [{ option: name, effect: "is" }]);
  if (!value) throw badOption(name, "is missing");
  if (mode === "FILES") return [value].flat(2).map((each) => open(each));
  if (Array.isArray(value))
    throw badOption("file", "is a list", [{ option: "files", effect: "takes one, in the mode FILES" }]);
  return open(value);
}

/** A task knows some options by other names. */
function inTaskTerms(error: unknown): unknown {
  if (!(error instanceof RowtreeError) || error.code === "OPTION_UNKNOWN") return error;
  const { subject, remedies } = error;
  const renamed = (option: string): string => PARAMETER_NAMES[option] ?? option;
  if (![subject ?? "", ...remedies.map(({ option }) => option)].some((name) => renamed(name) !== name)) return error;
  const message = {
    subject: subject && renamed(subject),
    remedies: remedies.map((remedy) => ({ ...remedy, option: renamed(remedy.option) })),
  };
  return new RowtreeError({ ...error.toJSON(), ...message, reason: undefined }, { cause: error.cause });
}

export async function performTask<Stored>(
  task: unknown,
  given: unknown,
  means: Means<Stored>,
): Promise<TaskResult<Stored>> {
  const { inputParameters, optional } = parseOptions(definitionShape, task);
  const context = parseOptions(contextShape, given);
  const { signal, onProgress, onWarning, baseDir } = context;
  let parameters: Parameters | undefined;
  let conversion: Conversion | undefined;
  const outcome = async (isDone: boolean) => {
    const report = await conversion?.report;
    const allFilesTransformed: "YES" | "NO" = isDone && report?.allFilesTransformed ? "YES" : "NO";
    return {
      ...(parameters?.mode === "FILES" && { allFilesTransformed }),
      ...(report && !parameters?.skipReport && { report }),
    };
  };
  try {
    parameters = parametersOf(inputParameters, context);
    const { columnSeparator, textDelimiter, escapeCharacter, encoding, allowEmpty, fileName, logLevel } = parameters;
    conversion = means.convert(
      sourcesOf(parameters, (file) => means.open?.(file) ?? sourceOf(file, baseDir, means.fetch)),
      {
        delimiter: columnSeparator,
        quote: textDelimiter,
        escape: escapeCharacter,
        encoding,
        allowEmpty,
        fileName,
        logLevel,
        signal,
        onProgress,
        onWarning,
      },
    );
    const file = await means.store(conversion, context.outputDir);
    return { status: "done", output: { file, ...(await outcome(true)) } };
  } catch (thrown) {
    const error = inTaskTerms(thrown);
    if (!optional || signal?.aborted) throw error;
    return { status: "failed", error, output: await outcome(false) };
  }
}
