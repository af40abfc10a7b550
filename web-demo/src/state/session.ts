// What the user has given and chosen. Everything else on the page follows from these signals.
import { batch, computed, signal } from "@preact/signals";
import type { Start } from "../files/start.js";
import type { Problem } from "../job/problem.js";
import { type Format, patched, type Settings, settingsFor, type Target, TARGETS } from "../job/settings.js";

/** People read this XML, and open this CSV in a spreadsheet. */
const FIRST_SETTINGS: Record<Format, Settings> = { csv: { indent: true }, xml: { bom: true } };

export const files = signal<File[]>([]);
/** The file that the previews show. Nothing while it is being read. */
export const shown = signal<{ file: File; start: Start }>();
export const target = signal<Target>("records");
export const schemas = signal<File[]>([]);
export const dtd = signal<File>();
/** Look for records and columns in all of a large file, not only in its first part. */
export const scansWholeFile = signal(false);
export const notice = signal<Problem & { isError?: boolean; offersClearing?: boolean }>();

/** Apart, because `delimiter` and `columns` mean other things in the other direction. */
const settingsByFormat = signal(FIRST_SETTINGS);

export const format = computed(() => TARGETS[target.value].from);
export const settings = computed(() => settingsFor(target.value, settingsByFormat.value[format.value]));

export function replaceSettings(next: Settings): void {
  settingsByFormat.value = { ...settingsByFormat.value, [format.value]: next };
}

/** `undefined` puts an option back to its default. */
export function change(changes: Settings): void {
  replaceSettings(patched(settingsByFormat.value[format.value], changes));
}

export function setFormat(next: Format): void {
  if (next !== format.value) target.value = next === "csv" ? "records" : "table";
}

/** The main schema is found, not chosen, and stays with the schema files. */
const withoutChoices = computed(() =>
  patched(FIRST_SETTINGS[format.value], { mainSchema: settingsByFormat.value[format.value].mainSchema }),
);

export const hasChoices = computed(
  () => JSON.stringify(settingsByFormat.value[format.value]) !== JSON.stringify(withoutChoices.value),
);

export function clearChoices(): void {
  batch(() => {
    replaceSettings(withoutChoices.value);
    notice.value = undefined;
  });
}

export function startOver(): void {
  batch(() => {
    files.value = [];
    shown.value = undefined;
    target.value = "records";
    schemas.value = [];
    dtd.value = undefined;
    notice.value = undefined;
    settingsByFormat.value = FIRST_SETTINGS;
  });
}

/** Keeps its value while an equal one is computed, so that what depends on it is not asked again. */
export function stable<Value>(compute: () => Value): { readonly value: Value } {
  const json = computed(() => JSON.stringify([compute()]));
  return computed(() => (JSON.parse(json.value) as [Value])[0]);
}
