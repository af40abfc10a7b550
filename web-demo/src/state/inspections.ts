// What the package finds in the file that is shown, under the present options.
import { computed, signal } from "@preact/signals";
import { inspect, inspectCsv, inspectXml, inspectXsd, optionsOf, suggestLinks } from "rowtree/worker";
import type {
  InspectXsdOptions,
  LinkSuggestions,
  Progress,
  RecordType,
  Source,
  XmlInspection,
  XsdInspection,
} from "rowtree";
import type { InputFile } from "../files/input-file.js";
import { columnsIn, referenceTo, sameName } from "../job/formulas.js";
import { fileOptions, type Job, schemaSources, sourceOf, unchecked } from "../job/job.js";
import { isTable, omit, patched, pick, type Settings, TREE_READING } from "../job/settings.js";
import { factsClash } from "./answers.js";
import { constants, isJoined, mainSchema, options, shownOptions, wantedParams } from "./options.js";
import { recipe } from "./recipes.js";
import { resource } from "./resource.js";
import {
  attachments,
  carriedOver,
  combines,
  dtd,
  facts,
  files,
  filteredType,
  format,
  hasOldParams,
  rules,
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
export const tableOptions = stable((): Settings => ({
  types: "text",
  ...omit(pick(shownOptions.value, optionsOf("inspectCsv")), FORMULAS),
}));

export const csvInspection = resource((stop) => {
  if (!shown.value || format.value !== "csv" || target.value === "cells") return undefined;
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
  if (!shown.value || format.value !== "xml") return undefined;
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
    (isTable(target.value) || target.value === "treeLines" || target.value === "nodeLines") &&
    settings.value.recipe === undefined,
);
const picksColumns = computed(() => isTable(target.value) && needsRecord.value);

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

/** With one file the package guesses for itself, from all of it. */
const givenRecord = computed(() =>
  needsRecord.value && (target.value === "nodeLines" || files.value.length > 1) ? shownRecord.value : {},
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

const foundTypes = computed(() => {
  const { hierarchy } = settings.value;
  return (hierarchy && (hierarchy.recordTypes ?? csvInspection.value.value?.definition.hierarchy?.recordTypes)) ?? [];
});

/** The record types that have the filter's columns. The package applies a filter to each of them. */
export const filterableTypes = computed(() => {
  const { filter, computed: formulas = {} } = options.value;
  const named = columnsIn(filter ?? "").filter((name) => !Object.keys(formulas).some((each) => sameName(each, name)));
  return foundTypes.value.filter(
    ({ fields = [] }) =>
      filter !== undefined && named.every((name) => fields.some((each) => sameName(each.name, name))),
  );
});

/** Below one header, a column means another thing in each type of row. So a filter is for one of them. */
export const typeOfFilter = computed(() => {
  const fitting = filterableTypes.value;
  if (fitting.length < 2 || filteredType.value === null) return undefined;
  return fitting.find(({ value }) => value === filteredType.value) ?? fitting[0];
});

/** The field of a record type that holds its value. */
export function typeColumnOf({ fields = [] }: RecordType): string | undefined {
  const field = settings.value.hierarchy!.recordTypeField;
  return typeof field === "string" ? field : fields.find(({ position }, at) => (position ?? at + 1) === field)?.name;
}

/** What comes before the user's filter, to keep it to its type. */
export const filterOpening = computed(() => {
  const type = typeOfFilter.value;
  const column = type && typeColumnOf(type);
  return column ? `IF(EXACT(TRIM(${referenceTo(column)}), "${type.value.replaceAll('"', '""')}"), ` : "";
});

/** Below a header, types such as INV-1 and INV-2 are ids in a flat list, and nesting would put one inside another. */
export const typesLookLikeIds = computed(() => {
  const types = settings.value.hierarchy?.recordTypes ? [] : foundTypes.value;
  const hasHeader = types.some(({ fields = [] }) => fields.some(({ name }) => !/^Field\d+$/.test(name)));
  return types.length > 1 && hasHeader && types.every(({ value }) => /\d/.test(value));
});

const jobSettings = stable(() => {
  if (format.value === "xml") return patched(options.value, givenRecord.value);
  const { filter } = options.value;
  return filterOpening.value ? { ...options.value, filter: `${filterOpening.value}${filter}, TRUE)` } : options.value;
});

export const job = computed<Job>(() => ({
  target: target.value,
  settings: jobSettings.value,
  schemas: schemas.value,
  dtd: dtd.value,
  rules: rules.value,
  facts: facts.value,
  attachments: attachments.value,
  combines: combines.value,
  recipe: recipe.value,
}));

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
  /** There can be a preview meanwhile. */
  isLast?: boolean;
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
  if (format.value === "csv" && !Object.values(settings.value.tables ?? {}).every(isJoined)) {
    return { text: "Say how the tables join", option: "tables" };
  }
  return mappingStep() ?? lastStep();
});

/** The further tables that were given for earlier data. */
export const oldTables = computed(() => {
  const sources = Object.values(options.value.tables ?? {}).map(({ source }) => attached(source));
  return carriedOver.value.filter((file) => sources.includes(file));
});

function lastStep(): Step | undefined {
  const step = (text: string, option: string): Step => ({ text, option, isLast: true });
  if (factsClash.value) return step("Say whether your answers hold for all files", "answers");
  if (typesLookLikeIds.value) return step("Say whether the rows are to be grouped", "grouping");
  if (oldTables.value[0]) return step(`Confirm ${oldTables.value[0].name}, or replace it`, "tables");
  const hasDetails = wantedParams.value.length + constants.value.length > 0;
  return hasOldParams.value && hasDetails ? step("Confirm the details", "params") : undefined;
}

function mappingStep(): Step | undefined {
  const lacksShape =
    target.value === "check"
      ? schemas.value.length + rules.value.length === 0
      : target.value === "schema" && !shapeSource.value;
  if (lacksShape) return { text: "Add the schema that the XML must follow", option: "schemas" };
  if (target.value !== "schema") return undefined;
  if (shapeSource.value !== "schema" && !settings.value.links)
    return { text: "Link a column to an item", option: "links" };
  if (schemaTop.value.value && !hasRoot.value) return { text: "Choose the root element", option: "root" };
  return linkState.value.value?.open.length
    ? { text: "Link the required items that are still open", option: "links" }
    : undefined;
}
