// What the user has given and chosen. Nothing that was detected is kept here: the options follow from both.
import { batch, computed, effect, signal } from "@preact/signals";
import type { InputFile } from "../files/input-file.js";
import type { Start } from "../files/start.js";
import type { Facts } from "../job/facts.js";
import type { Problem } from "../job/problem.js";
import {
  type Format,
  omit,
  patched,
  pick,
  type Settings,
  settingsFor,
  type Syntax,
  type Target,
  TARGETS,
  targetsFrom,
} from "../job/settings.js";

interface Choices {
  targets: Record<Format, Target>;
  /** Apart, because `overrides` and `columns` mean other things in the other direction. */
  settings: Record<Format, Settings>;
  /** What was chosen for another record, root or kind of table, until the user goes back to it. */
  shelf: ReadonlyMap<string, Settings>;
  schemas: File[];
  rules: File[];
  dtd?: File;
  /** They overrule the settings, and go with their file. */
  facts: Facts;
  /** The facts of a workbook's other sheets, until the user goes back to one. */
  sheetFacts: ReadonlyMap<InputFile, ReadonlyMap<string, Settings>>;
  /** Schemas, rules and further tables that were given for earlier data. */
  carriedOver: InputFile[];
  /** The value of the record type that the filter is for, or null for all. By default the first that it fits. */
  filteredType?: string | null;
  /** A sample document and further tables, which the settings name. */
  attachments: InputFile[];
  /** Several files give one result. */
  combines: boolean;
  /** The params and constants came from a settings file or from earlier data, and may be last month's. */
  hasOldParams: boolean;
}

const FIRST: Choices = {
  targets: { csv: "records", xml: "table" },
  // People read this XML, and open this CSV in a spreadsheet.
  settings: { csv: { indent: true, bom: true }, xml: { indent: true, bom: true } },
  shelf: new Map(),
  schemas: [],
  rules: [],
  facts: new Map(),
  sheetFacts: new Map(),
  carriedOver: [],
  attachments: [],
  combines: false,
  hasOldParams: false,
};
const MOST_UNDONE = 200;

export const files = signal<InputFile[]>([]);
/** The file that the previews show. Nothing while it is being read. */
export const shown = signal<{ file: InputFile; start: Start }>();
export const format = signal<Format>("csv");
/** A tree is JSON, not XML. */
export const isJson = signal(false);
export const syntax = computed((): Syntax => (format.value === "xml" && isJson.value ? "json" : format.value));
/** Set if the user has overruled the detection. */
export const readAs = signal<Syntax>();
/** Set if only these targets fit the files, as with PDFs or related tables. */
export const fittingTargets = signal<Target[]>();
export const offeredTargets = computed(() => fittingTargets.value ?? targetsFrom(syntax.value));
/** Look for records and columns in all of a large file, not only in its first part. */
export const scansWholeFile = signal(false);
export const notice = signal<Problem & { isError?: boolean; offer?: { label: string; act: () => void } }>();

const choices = signal(FIRST);
const earlier = signal<Choices[]>([]);
const lastSaved = signal(FIRST.settings);
/** The option that is being typed: its keystrokes are undone together. */
let typedOption: string | undefined;

export const target = computed(() => {
  const chosen = choices.value.targets[format.value];
  const offered = offeredTargets.value;
  const twin = offered.find((each) => TARGETS[each].label === TARGETS[chosen].label);
  return twin ?? offered[0]!;
});
export const schemas = computed(() => choices.value.schemas);
export const dtd = computed(() => choices.value.dtd);
export const rules = computed(() => choices.value.rules);
export const facts = computed(() => choices.value.facts);
export const sheetFacts = computed(() => choices.value.sheetFacts);
export const carriedOver = computed(() => choices.value.carriedOver);
export const filteredType = computed(() => choices.value.filteredType);
export const attachments = computed(() => choices.value.attachments);
export const combines = computed(() => choices.value.combines);
export const hasOldParams = computed(() => choices.value.hasOldParams);
/** Also what only other targets take. */
export const allSettings = computed(() => choices.value.settings[format.value]);
/** What the user chose, as far as the target takes it. */
export const settings = computed(() => settingsFor(target.value, allSettings.value));
export const canUndo = computed(() => earlier.value.length > 0);
export const hasChoices = computed(
  () => JSON.stringify(allSettings.value) !== JSON.stringify(FIRST.settings[format.value]),
);

export function attached(name: string | undefined): InputFile | undefined {
  return attachments.value.find((file) => file.name === name);
}

/** One step, which `undo` takes back. */
export function choose(changes: Partial<Choices>, typed?: string): void {
  batch(() => {
    if (typed === undefined || typed !== typedOption)
      earlier.value = [...earlier.value.slice(-MOST_UNDONE), choices.value];
    typedOption = typed;
    choices.value = { ...choices.value, ...changes };
  });
}

export function undo(): void {
  batch(() => {
    choices.value = earlier.value.at(-1) ?? choices.value;
    earlier.value = earlier.value.slice(0, -1);
    typedOption = undefined;
    notice.value = undefined;
  });
}

export function withSettings(next: Settings): Partial<Choices> {
  return { settings: { ...choices.value.settings, [format.value]: next } };
}

/** `undefined` puts an option back to its default. `typed` names the box, if the change is a keystroke. */
export function change(changes: Settings, typed?: string): void {
  choose(withSettings(patched(allSettings.value, changes)), typed);
}

/** Adds files, in place of any of the same name, together with the settings that name them. */
export function attach(added: InputFile[], changes: Settings = {}): void {
  const others = attachments.value.filter(({ name }) => !added.some((file) => file.name === name));
  choose({ attachments: [...others, ...added], ...withSettings(patched(allSettings.value, changes)) });
}

/** Also replaces its settings, if others are given. */
export function setTarget(next: Target, others?: Settings, more?: Partial<Choices>): void {
  batch(() => {
    format.value = TARGETS[next].from;
    const targets = { ...choices.value.targets, [format.value]: next };
    choose({ targets, ...(others && { ...withSettings(others), shelf: FIRST.shelf }), ...more });
  });
}

/**
 * For a change after which the options in `names` no longer hold as they are. They are shelved under `from`, and those
 * that were shelved under `to` come back. If there are none, `otherwise` takes their place.
 */
export function changeScope(
  names: string[],
  from: string,
  to: string,
  otherwise: Settings,
  changes: Settings = {},
): void {
  const shelf = new Map(choices.value.shelf).set(from, pick(allSettings.value, names));
  const next = { ...omit(allSettings.value, names), ...(shelf.get(to) ?? otherwise) };
  choose({ shelf, ...withSettings(patched(next, changes)) });
}

export function isShelved(scope: string): boolean {
  return choices.value.shelf.has(scope);
}

export function setSyntax(next: Syntax): void {
  batch(() => {
    format.value = next === "csv" ? "csv" : "xml";
    isJson.value = next === "json";
  });
}

export function clearChoices(): void {
  batch(() => {
    setTarget(target.value, FIRST.settings[format.value]);
    notice.value = undefined;
  });
}

export function startOver(): void {
  batch(() => {
    files.value = [];
    shown.value = undefined;
    setSyntax("csv");
    readAs.value = undefined;
    fittingTargets.value = undefined;
    notice.value = undefined;
    choices.value = FIRST;
    earlier.value = [];
    markSaved();
  });
}

export function markSaved(): void {
  lastSaved.value = choices.value.settings;
}

/** While `isAtRisk`, the browser asks before the page is left or reloaded. */
export function askBeforeLeaving(isAtRisk: () => boolean): void {
  effect(() => {
    if (!isAtRisk()) return undefined;
    const askFirst = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  });
}

askBeforeLeaving(() => choices.value.settings !== lastSaved.value);

/** Keeps its value while an equal one is computed, so that what depends on it is not asked again. */
export function stable<Value>(compute: () => Value): { readonly value: Value } {
  const json = computed(() => JSON.stringify([compute()]));
  return computed(() => (JSON.parse(json.value) as [Value])[0]);
}
