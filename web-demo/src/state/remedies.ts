// Does what a message advises.
import type { Remedy } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { isFact } from "../job/facts.js";
import type { Problem } from "../job/problem.js";
import { inLongForm, type NamedTable, optionsFor, type Settings } from "../job/settings.js";
import { answerFor, answerForAll, answerForTable, chooseSheet } from "./answers.js";
import { withTable } from "./other-tables.js";
import { shownSheet } from "./previews.js";
import { chooseRecord, setRepeated } from "./record.js";
import { attachments, change, files, format, settings, shown, target } from "./session.js";

/** The package aims a remedy at a further table as `tables.NAME.option`. This gives it bare, with that name. */
export function aimOf(remedy: Remedy): Remedy & { table?: string } {
  const [, table, option] = (format.value === "csv" && /^tables\.(.+)\.(\w+)$/s.exec(remedy.option)) || [];
  return option === undefined ? remedy : { ...remedy, option, table };
}

export function canApply(remedy: Remedy): boolean {
  const { option, value } = aimOf(remedy);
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

/** The answer goes to the file and the sheet that raised the question. */
function applyFact(remedy: Remedy, problem: Problem, table: string | undefined): void {
  const { option, value } = remedy;
  const file = fileOf(problem) ?? shown.value!.file;
  const main = files.value.includes(file) ? file : shown.value!.file;
  if (table !== undefined) answerForTable(table, main, answerOf(remedy));
  else if (option === "sheet")
    chooseSheet(main, main === shown.value?.file ? shownSheet.value : undefined, value as string);
  else answerFor(option === "allow" ? main : file, answerOf(remedy));
}

export function applyRemedy(given: Remedy, problem: Problem): void {
  const { table, ...remedy } = aimOf(given);
  const { option, value } = remedy;
  if (isFact(option) && (table === undefined || option !== "sheet")) return applyFact(remedy, problem, table);
  if (table !== undefined) {
    const old: Settings = { ...settings.value.tables![table] } as Settings;
    return change(withTable(table, { ...old, [option]: merged(old[option], value) } as NamedTable));
  }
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
