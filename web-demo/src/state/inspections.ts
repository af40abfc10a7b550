// What the package finds in the file that is shown, under the present options.
import { computed, signal } from "@preact/signals";
import { inspectCsv, inspectXml, inspectXsd, optionsOf, suggestLinks } from "rowtree/worker";
import type { InspectXsdOptions, LinkSuggestions, Progress, XmlInspection, XsdInspection } from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { fileOptions, type Job, schemaSources, sourceOf, unchecked } from "../job/job.js";
import { isTable, omit, patched, pick, type Settings } from "../job/settings.js";
import { isJoined, mainSchema, options, shownOptions, wantedParams } from "./options.js";
import { recipe } from "./recipes.js";
import { resource } from "./resource.js";
import {
  attachments,
  combines,
  dtd,
  encodings,
  files,
  format,
  hasOldParams,
  scansWholeFile,
  schemas,
  settings,
  shown,
  stable,
  target,
} from "./session.js";
import { queryShape, type Shape, shapeOfPaths, shapeOfSample } from "./shapes.js";

export const PREVIEW_ROWS = 30;
const XML_SAMPLE_BYTES = 2 ** 20;
const MOST_FILES_FOR_A_GUESS = 20;

/** How much of the whole file has been looked through, while that goes on. */
export const scanFraction = signal<number>();

export function watchScan({ fraction }: Progress): void {
  scanFraction.value = fraction;
}

const FORMULAS = ["computed", "filter", "params", "optionalColumns", "requiredColumns"];

/** Unless `types` is spelled out, a type is proposed for every column of numbers. */
export const tableOptions = stable(() => ({
  types: "text",
  ...omit(pick(shownOptions.value, optionsOf("inspectCsv")), FORMULAS),
}));

export const csvInspection = resource((stop) => {
  if (!shown.value || format.value !== "csv" || target.value === "cells") return undefined;
  return inspectCsv(shown.value.start.file, unchecked({ ...tableOptions.value, signal: stop }));
});

function inspectShownXml(given: Settings, stop: AbortSignal): Promise<XmlInspection> | undefined {
  if (!shown.value || format.value !== "xml") return undefined;
  const extent = scansWholeFile.value
    ? { sampleBytes: "all", onProgress: watchScan }
    : { sampleBytes: XML_SAMPLE_BYTES };
  const fixed = { dtd: dtd.value, previewRows: PREVIEW_ROWS, maxCandidates: 1, signal: stop };
  return inspectXml(shown.value.file, unchecked({ ...given, ...extent, ...fixed }));
}

const XML_READING = optionsOf("splitXml").filter(
  (name) => optionsOf("inspectXml").includes(name) && !/^(nodePath|contextPaths|ignorePaths)$/.test(name),
);
const xmlReading = stable(() => pick(shownOptions.value, XML_READING));
const isChecking = computed(() => target.value === "check");
export const xmlTree = resource((stop) => (isChecking.value ? undefined : inspectShownXml(xmlReading.value, stop)));

/** Whether the user, and no recipe, says which element makes a row. */
export const needsRecord = computed(
  () => (isTable(target.value) || target.value === "nodeLines") && settings.value.recipe === undefined,
);
const picksColumns = computed(() => isTable(target.value) && needsRecord.value);

const batchReading = stable(() => pick(options.value, XML_READING));

/** Several files share one record: that which most of them would be read by. */
const batchRecord = resource(async (stop) => {
  if (!needsRecord.value || files.value.length < 2) return undefined;
  const given = {
    ...batchReading.value,
    dtd: dtd.value,
    sampleBytes: XML_SAMPLE_BYTES,
    maxCandidates: 1,
    signal: stop,
  };
  const votes = new Map<string, number>();
  for (const source of files.value.slice(0, MOST_FILES_FOR_A_GUESS).map((file) => sourceOf(file, encodings.value))) {
    const found = await inspectXml(source, unchecked(given)).catch(() => undefined);
    const { nodePath, count = 0 } = found?.candidates[0] ?? {};
    // The count only breaks a tie.
    if (nodePath) votes.set(nodePath, (votes.get(nodePath) ?? 0) + XML_SAMPLE_BYTES + count);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
});

/** Chosen, or else guessed. */
export const recordPath = computed(
  () => settings.value.nodePath ?? batchRecord.value.value ?? xmlTree.value.value?.detected,
);

/** The package can guess for itself only from one file to a table. It then sees the whole file, and warns. */
const givenRecord = computed(() =>
  !needsRecord.value || (isTable(target.value) && files.value.length === 1)
    ? settings.value.nodePath
    : recordPath.value,
);

export const isGuessingRecord = computed(
  () => needsRecord.value && (batchRecord.value.isBusy || (xmlTree.value.isBusy && !xmlTree.value.value)),
);

/** These act on the columns once they are found, so a change in them has no file read again. */
const LATER_STAGES = ["columns", "overrides", "includeInputFile", ...FORMULAS];
const tableShape = stable(() =>
  patched(omit(pick(shownOptions.value, optionsOf("inspectXml")), LATER_STAGES), { nodePath: recordPath.value }),
);

/** With every column that the records have. */
export const fullTable = resource((stop) =>
  picksColumns.value && tableShape.value.nodePath ? inspectShownXml(tableShape.value, stop) : undefined,
);

const schemaChoice = stable(() => pick(options.value, ["mainSchema", "root"]));

const attached = (name: string | undefined): InputFile | undefined =>
  attachments.value.find((file) => file.name === name);

/** What gives a mapped document its shape. */
export const shapeSource = computed(() => {
  if (target.value !== "schema") return undefined;
  if (schemas.value.length > 0) return "schema";
  const { sample, root, mainSchema: awaited } = settings.value;
  if (sample !== undefined) return attached(sample) && "sample";
  return root !== undefined && awaited === undefined ? "paths" : undefined;
});

/** Typed by the user, and perhaps not linked yet. */
export const addedPaths = signal<string[]>([]);

const sampleFile = computed(() => (shapeSource.value === "sample" ? attached(settings.value.sample) : undefined));
const sampleShape = resource(
  (stop) =>
    sampleFile.value &&
    inspectXml(sampleFile.value, { maxCandidates: 1, signal: stop }).then(({ root }) => shapeOfSample(root)),
);

const ownShape = stable((): Shape | undefined => {
  if (shapeSource.value === "sample") return sampleShape.value.value;
  if (shapeSource.value !== "paths") return undefined;
  const { root, links = {}, rowElement = [], keys = {}, tables = {} } = settings.value;
  const repeating = [rowElement, Object.keys(keys), ...Object.values(tables).map((table) => table.rowElement ?? [])];
  return shapeOfPaths(root!, [...Object.keys(links), ...addedPaths.value], repeating.flat());
});

export async function querySchema(query: InspectXsdOptions, stop?: AbortSignal): Promise<XsdInspection> {
  if (ownShape.value) return queryShape(ownShape.value, query);
  return inspectXsd(schemaSources(schemas.value), unchecked({ ...schemaChoice.value, ...query, signal: stop }));
}

const hasShape = computed(() =>
  shapeSource.value === "schema" ? mainSchema.value !== undefined : Boolean(ownShape.value),
);
export const schemaTop = resource((stop) => {
  const { problem } = sampleShape.value;
  if (problem) return Promise.reject(problem);
  return hasShape.value ? querySchema({ depth: 1 }, stop) : undefined;
});

/** The files that the settings name, and that the user has yet to give. */
export const missingAttachments = stable(() => {
  const { sample, tables = {} } = options.value;
  const names = [sample, ...Object.values(tables).map(({ source }) => source)];
  return names.filter((name): name is string => name !== undefined && !attached(name));
});

const hasRoot = computed(() => Boolean(schemaTop.value.value?.root));

export function checkLinks(changes: Settings, stop?: AbortSignal): Promise<LinkSuggestions> | undefined {
  if (!shown.value || !hasShape.value || !hasRoot.value || missingAttachments.value.length > 0) return undefined;
  const given = pick({ autoLink: false, ...shownOptions.value, ...changes }, optionsOf("suggestLinks"));
  const held = fileOptions({
    target: "schema",
    settings: given,
    schemas: schemas.value,
    attachments: attachments.value,
  });
  return suggestLinks(shown.value.start.file, unchecked({ ...given, ...held, signal: stop }));
}

export const linkState = resource((stop) => checkLinks({}, stop));

const jobSettings = stable(() =>
  format.value === "csv" ? options.value : patched(options.value, { nodePath: givenRecord.value }),
);

export const job = computed<Job>(() => ({
  target: target.value,
  settings: jobSettings.value,
  schemas: schemas.value,
  dtd: dtd.value,
  encodings: encodings.value,
  attachments: attachments.value,
  combines: combines.value,
  recipe: recipe.value,
}));

export const sameName = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

/** The columns that the recipe needs, and that the table has under no such name. */
const unmatchedColumns = computed(() => {
  const found = csvInspection.value.value?.definition.fields;
  if (target.value !== "recipe" || !found || options.value.tables) return [];
  const names = [
    ...found.filter((field) => field.import !== false).map(({ name }) => name),
    ...Object.keys(options.value.computed ?? {}),
  ];
  return (
    recipe.value?.columns.filter(({ name, required }) => required && !names.some((each) => sameName(each, name))) ?? []
  );
});

interface Step {
  text: string;
  option: string;
}

/** What the user has yet to do before there can be any output. */
export const missingStep = computed((): Step | undefined => {
  const [attachment] = missingAttachments.value;
  if (attachment)
    return { text: `Add the file ${attachment}`, option: attachment === options.value.sample ? "schemas" : "tables" };
  if (target.value === "recipe" && !recipe.value) return { text: "Choose what to make", option: "recipe" };
  const [column] = unmatchedColumns.value;
  if (column) return { text: `Say which column holds the ${column.name}`, option: "requiredColumns" };
  if (wantedParams.value.some(({ name, required }) => required && options.value.params?.[name] === undefined)) {
    return { text: "Fill in the details", option: "params" };
  }
  if (hasOldParams.value && wantedParams.value.length > 0) return { text: "Confirm the details", option: "params" };
  if (format.value === "csv" && !Object.values(settings.value.tables ?? {}).every(isJoined)) {
    return { text: "Say how the tables join", option: "tables" };
  }
  return mappingStep();
});

function mappingStep(): Step | undefined {
  const lacksShape =
    target.value === "check" ? schemas.value.length === 0 : target.value === "schema" && !shapeSource.value;
  if (lacksShape) return { text: "Add the schema that the XML must follow", option: "schemas" };
  if (target.value !== "schema") return undefined;
  if (shapeSource.value !== "schema" && !settings.value.links)
    return { text: "Link a column to an item", option: "links" };
  if (schemaTop.value.value && !hasRoot.value) return { text: "Choose the root element", option: "root" };
  return linkState.value.value?.open.length
    ? { text: "Link the required items that are still open", option: "links" }
    : undefined;
}
