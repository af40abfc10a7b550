// What the user says of one file or sheet. It serves no other, unless the user says that too.
import { computed } from "@preact/signals";
import type { InputFile } from "../files/input-file.js";
import { areReadAlike, isFact, OF_ONE_PLACE, withFacts } from "../job/facts.js";
import { combinesFiles } from "../job/job.js";
import { omit, patched, pick, type Settings } from "../job/settings.js";
import {
  allSettings,
  attached,
  choose,
  combines,
  facts,
  files,
  settings,
  sheetFacts,
  shown,
  stable,
  target,
  withSettings,
} from "./session.js";

export const shownFacts = stable((): Settings => (shown.value && facts.value.get(shown.value.file)) ?? {});

/** Files that go into one result are read by one set of options. */
export const factsClash = computed(
  () => combinesFiles({ target: target.value, combines: combines.value }) && !areReadAlike(files.value, facts.value),
);

/** Each of these says where the header is, and would overrule or contradict another. */
const OF_THE_HEADER = ["headingLine", "headerRows", "dataStartLine"];

function outdatedBy({ headingLine, headerRows }: Settings): string[] {
  return (headingLine ?? headerRows) === undefined ? [] : OF_THE_HEADER;
}

/** `undefined` takes an answer back. */
export function answerFor(file: InputFile, answers: Settings): void {
  const own = facts.value.get(file) ?? {};
  const outdated = outdatedBy(answers);
  choose({
    facts: new Map(facts.value).set(file, withFacts(omit(own, outdated), answers)),
    ...(files.value.length === 1 &&
      files.value[0] === file &&
      outdated.length > 0 &&
      withSettings(omit(allSettings.value, outdated))),
  });
}

/** A further table is a file of its own, or a sheet of the `main` file. */
export function placeOfTable(name: string, main: InputFile | undefined): { file?: InputFile; sheet?: string } {
  const { source, sheet = name } = settings.value.tables?.[name] ?? {};
  return source === undefined ? { file: main, sheet: String(sheet) } : { file: attached(source) };
}

export function factsOfTable(name: string, main: InputFile | undefined): Settings {
  const { file, sheet } = placeOfTable(name, main);
  const own = file && (sheet === undefined ? facts.value.get(file) : sheetFacts.value.get(file)?.get(sheet));
  return pick(
    own ?? {},
    Object.keys(own ?? {}).filter((option) => isFact(option) && option !== "allow" && option !== "sheet"),
  );
}

export function answerForTable(name: string, main: InputFile, answers: Settings): void {
  const { file, sheet } = placeOfTable(name, main);
  if (sheet === undefined) return file && answerFor(file, answers);
  const bySheet = new Map(sheetFacts.value.get(main));
  bySheet.set(sheet, withFacts(omit(bySheet.get(sheet) ?? {}, outdatedBy(answers)), answers));
  choose({ sheetFacts: new Map(sheetFacts.value).set(main, bySheet) });
}

/** It takes the place of what the file had of its own. */
export function answerForAll(answers: Settings, file: InputFile | undefined, typed?: string): void {
  const own = file && facts.value.get(file);
  const isOwn = own && Object.keys(answers).some((option) => option in own);
  choose(
    {
      ...withSettings(withFacts(allSettings.value, answers)),
      ...(isOwn && { facts: new Map(facts.value).set(file, omit(own, Object.keys(answers))) }),
    },
    typed,
  );
}

/** Columns, formulas and the filter stay. Where the table lies stays with the sheet that is left. */
export function chooseSheet(file: InputFile, from: string | undefined, sheet: string): void {
  const own = facts.value.get(file) ?? {};
  const typedForIt = from !== undefined && files.value.length === 1 ? OF_ONE_PLACE : [];
  const bySheet = new Map(sheetFacts.value.get(file));
  if (from !== undefined) bySheet.set(from, { ...pick(allSettings.value, typedForIt), ...omit(own, ["encoding"]) });
  choose({
    facts: new Map(facts.value).set(file, patched(pick(own, ["encoding"]), { ...bySheet.get(sheet), sheet })),
    sheetFacts: new Map(sheetFacts.value).set(file, bySheet),
    ...withSettings(omit(allSettings.value, typedForIt)),
  });
}
