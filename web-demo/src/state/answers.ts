// What the user says of one file or sheet. It serves no other, unless the user says that too.
import { computed } from "@preact/signals";
import type { InputFile } from "../files/input-file.js";
import { areReadAlike, OF_ONE_PLACE, withFacts } from "../job/facts.js";
import { combinesFiles } from "../job/job.js";
import { omit, patched, pick, type Settings } from "../job/settings.js";
import {
  allSettings,
  choose,
  combines,
  facts,
  files,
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

/** `undefined` takes an answer back. */
export function answerFor(file: InputFile, answers: Settings): void {
  const own = facts.value.get(file) ?? {};
  const outdated = (answers.headingLine ?? answers.headerRows) === undefined ? [] : OF_THE_HEADER;
  choose({
    facts: new Map(facts.value).set(file, withFacts(omit(own, outdated), answers)),
    ...(files.value.length === 1 && outdated.length > 0 && withSettings(omit(allSettings.value, outdated))),
  });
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
