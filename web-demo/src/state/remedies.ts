// Does what a message advises.
import type { Remedy } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { isFact } from "../job/facts.js";
import type { Problem } from "../job/problem.js";
import { inLongForm, optionsFor, patched, type Settings } from "../job/settings.js";
import { answerFor, answerForAll, chooseSheet } from "./answers.js";
import { shownSheet } from "./previews.js";
import { chooseRecord, setRepeated } from "./record.js";
import { attachments, change, files, settings, shown, target } from "./session.js";

export function canApply({ option, value }: Remedy): boolean {
  return value !== undefined && option !== "layout" && optionsFor(target.value).includes(option);
}

/** One of the main files, or a further table. */
export function fileOf({ file }: Problem): InputFile | undefined {
  return [shown.value?.file, ...files.value, ...attachments.value].find((each) => each?.name === file);
}

/** A remedy adds to the names and entries that an option already has. */
function merged(old: unknown, value: unknown): unknown {
  if (typeof old !== "object" || typeof value !== "object" || old === null || value === null) return value;
  if (!Array.isArray(value)) return Array.isArray(old) ? value : { ...old, ...value };
  const areNames = Array.isArray(old) && value.every((each) => typeof each === "string");
  return areNames ? [...new Set<unknown>([...old, ...value])] : value;
}

/** The remedy `allow` repeats the codes that the run already had, and ends with the new one. */
function answerOf({ option, value }: Remedy): Settings {
  return { [option]: option === "allow" ? (value as string[]).slice(-1) : value };
}

/** The answer goes to the file that raised the question. */
function applyFact(remedy: Remedy, problem: Problem): void {
  const { option, value } = remedy;
  const { tables = {} } = settings.value;
  const file = fileOf(problem);
  const isMain = file !== undefined && files.value.includes(file);
  const table = Object.keys(tables).find((name) => !isMain && file && tables[name]!.source === file.name);
  const main = isMain ? file : shown.value!.file;
  if (table !== undefined && option !== "allow")
    change({ tables: { ...tables, [table]: patched(tables[table]!, { [option]: value }) } });
  else if (option === "sheet")
    chooseSheet(main, main === shown.value?.file ? shownSheet.value : undefined, value as string);
  else answerFor(main, answerOf(remedy));
}

export function applyRemedy(remedy: Remedy, problem: Problem): void {
  const { option, value } = remedy;
  if (isFact(option)) return applyFact(remedy, problem);
  const long: Settings = inLongForm({ [option]: value });
  const isCorrection = problem.code === "XML_PATH_MISSPELLED" && option !== "optionalColumns";
  if (option === "nodePath") chooseRecord(long.nodePath, problem.code === "XML_SEVERAL_TABLES");
  else if (option === "repeated") setRepeated(value === "columns" ? value : undefined);
  else change({ [option]: merged(isCorrection ? undefined : settings.value[option], long[option] ?? value) });
}

export function applyToAllFiles(remedy: Remedy, problem: Problem): void {
  answerForAll(answerOf(remedy), fileOf(problem));
}

export function chooseHeadingLine(headingLine: number): void {
  answerFor(shown.value!.file, { headingLine });
}
