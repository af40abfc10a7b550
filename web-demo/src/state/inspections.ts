// What the package finds in the file that is shown, under the present options.
import { computed, signal } from "@preact/signals";
import type { Progress, Source, XmlInspection } from "rowtree";
import { inspect, inspectCsv, optionsOf } from "rowtree/worker";
import { sourceOf, unchecked } from "../job/job.js";
import { hasColumns, omit, patched, pick, type Settings, TREE_READING } from "../job/settings.js";
import { options, shownOptions } from "./options.js";
import { resource } from "./resource.js";
import { dtd, facts, files, format, scansWholeFile, settings, shown, stable, target } from "./session.js";

export const PREVIEW_ROWS = 30;
const XML_SAMPLE_BYTES = 2 ** 20;
const MOST_FILES_FOR_A_GUESS = 20;

/** How much of the whole file has been looked through, while that goes on. */
export const scanFraction = signal<number>();

export function watchScan({ fraction }: Progress): void {
  scanFraction.value = fraction;
}

export const FORMULAS = ["computed", "filter", "params", "optionalColumns", "requiredColumns"];

/** Unless `types` is spelled out, a type is proposed for every column of numbers. */
export const tableOptions = stable((): Settings => ({
  types: "text",
  ...omit(pick(shownOptions.value, optionsOf("inspectCsv")), FORMULAS),
}));

export const csvInspection = resource((stop) => {
  if (!shown.value || format.value !== "csv" || target.value === "cells" || target.value === "roundTrip")
    return undefined;
  return inspectCsv(shown.value.start.file, unchecked({ ...tableOptions.value, signal: stop }));
});

/** Of XML or JSON. */
export function inspectTree(source: Source, given: object): Promise<XmlInspection> {
  return inspect(source, unchecked({ maxCandidates: 1, ...given })).then((found) => {
    if ("root" in found) return found;
    throw new Error("this file is a table, not XML or JSON");
  });
}

function inspectShownXml(given: Settings, stop: AbortSignal): Promise<XmlInspection> | undefined {
  if (!shown.value || format.value !== "xml" || shown.value.start.isPdf) return undefined;
  const extent = scansWholeFile.value
    ? { sampleBytes: "all", onProgress: watchScan }
    : { sampleBytes: XML_SAMPLE_BYTES };
  const fixed = { dtd: dtd.value, previewRows: PREVIEW_ROWS, signal: stop };
  return inspectTree(shown.value.file, { ...given, ...extent, ...fixed });
}

const xmlReading = stable(() => pick(shownOptions.value, TREE_READING));
const isChecking = computed(() => target.value === "check");
export const xmlTree = resource((stop) => (isChecking.value ? undefined : inspectShownXml(xmlReading.value, stop)));

/** Whether the user, and no recipe, says which element makes a row. */
export const needsRecord = computed(
  () =>
    (hasColumns(target.value) || target.value === "treeLines" || target.value === "nodeLines") &&
    settings.value.recipe === undefined,
);
const picksColumns = computed(() => hasColumns(target.value) && needsRecord.value);

const batchReading = stable(() => pick(options.value, TREE_READING));

/** Several files share one record: that which most of them would be read by. */
const batchRecord = resource(async (stop) => {
  if (!needsRecord.value || files.value.length < 2) return undefined;
  const given = {
    ...batchReading.value,
    dtd: dtd.value,
    sampleBytes: XML_SAMPLE_BYTES,
    signal: stop,
  };
  const votes = new Map<string, { weight: number; outsideValues: boolean }>();
  for (const source of files.value.slice(0, MOST_FILES_FOR_A_GUESS).map((file) => sourceOf(file, facts.value))) {
    const found = await inspectTree(source, given).catch(() => undefined);
    if (!found?.candidates[0]) continue;
    const { nodePath, count, outsideValues } = found.candidates[0];
    const before = votes.get(nodePath) ?? { weight: 0, outsideValues };
    // The count only breaks a tie.
    const weight = before.weight + XML_SAMPLE_BYTES + count;
    votes.set(nodePath, { weight, outsideValues: before.outsideValues || outsideValues });
  }
  const [best] = [...votes].sort((a, b) => b[1].weight - a[1].weight);
  return best && { nodePath: best[0], outsideValues: best[1].outsideValues };
});

export const guessedRecord = computed(() => batchRecord.value.value ?? xmlTree.value.value?.candidates[0]);

/** The prefixes with which the page tells a name from its namesakes in other namespaces. */
export const OWN_PREFIX = /\bplain\d*:/g;

/** Chosen, or else guessed, as the tree spells it. */
export const recordPath = computed(
  () => settings.value.nodePath?.replace(OWN_PREFIX, "") ?? guessedRecord.value?.nodePath,
);

/** Whether all values outside the records are added to them. */
export const takesOutside = computed(() => {
  const { outsideValues, nodePath, columns, contextPaths } = settings.value;
  if (target.value === "nodeLines") return false;
  return outsideValues ?? (!(nodePath ?? columns ?? contextPaths) && guessedRecord.value?.outsideValues === true);
});

/** The options that name the record that is shown. A path alone would leave out the values outside it. */
const shownRecord = computed((): Settings => ({
  nodePath: settings.value.nodePath ?? recordPath.value,
  ...(takesOutside.value && { outsideValues: true }),
}));

/** With one file the package guesses for itself, from all of it, unless links rest on the record that is shown. */
export const givenRecord = computed(() =>
  needsRecord.value && (target.value === "nodeLines" || target.value === "treeSchema" || files.value.length > 1)
    ? shownRecord.value
    : {},
);

export const isGuessingRecord = computed(
  () => needsRecord.value && (batchRecord.value.isBusy || (xmlTree.value.isBusy && !xmlTree.value.value)),
);

/** These act on the columns once they are found, so a change in them has no file read again. */
const LATER_STAGES = ["columns", "otherValues", "overrides", "includeInputFile", ...FORMULAS];
const tableShape = stable(() =>
  patched(omit(pick(shownOptions.value, optionsOf("inspect")), LATER_STAGES), shownRecord.value),
);

/** With every column that the records have. */
export const fullTable = resource((stop) =>
  picksColumns.value && tableShape.value.nodePath ? inspectShownXml(tableShape.value, stop) : undefined,
);
