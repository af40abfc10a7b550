// What the package finds in the file that is shown, under the present settings.
import { computed } from "@preact/signals";
import { inspectCsv, inspectXml, inspectXsd, suggestLinks } from "rowtree/worker";
import type { InspectXsdOptions, LinkSuggestions, XsdInspection } from "rowtree";
import { type Job, schemaSources, unchecked } from "../job/job.js";
import { patched, pick, type Settings, TABLE, XML_READING } from "../job/settings.js";
import { resource } from "./resource.js";
import { dtd, files, format, scansWholeFile, schemas, settings, shown, stable, target } from "./session.js";

export const PREVIEW_ROWS = 30;
const XML_SAMPLE_BYTES = 2 ** 20;

/** Unless `types` is spelled out, a type is proposed for every column of numbers. */
const tableSettings = stable(() => ({ types: "text", ...pick(settings.value, TABLE) }));

export const csvInspection = resource((signal) => {
  if (!shown.value || format.value !== "csv" || target.value === "cells") return undefined;
  const { file, start } = shown.value;
  return inspectCsv(scansWholeFile.value ? file : start.file, unchecked({ ...tableSettings.value, signal }));
});

function inspectShownXml(options: Settings, signal: AbortSignal): ReturnType<typeof inspectXml> | undefined {
  if (!shown.value || format.value !== "xml") return undefined;
  const sampleBytes = scansWholeFile.value ? "all" : XML_SAMPLE_BYTES;
  const fixed = { dtd: dtd.value, sampleBytes, previewRows: PREVIEW_ROWS, maxCandidates: 1, signal };
  return inspectXml(shown.value.file, unchecked({ ...options, ...fixed }));
}

const xmlReading = stable(() => pick(settings.value, XML_READING));
export const xmlTree = resource((signal) => inspectShownXml(xmlReading.value, signal));

const TABLE_SHAPE = [...XML_READING, "nodePath", "contextPaths", "ignorePaths", "repeated", "joinWith", "explode"];
const tableShape = stable(() => pick(settings.value, TABLE_SHAPE));
const chosenColumns = stable(() => settings.value.columns);

/** With every column that the records have. */
export const fullTable = resource((signal) =>
  target.value === "table" ? inspectShownXml(tableShape.value, signal) : undefined,
);

const narrowedTable = resource((signal) => {
  const columns = target.value === "table" && chosenColumns.value;
  return columns ? inspectShownXml({ ...tableShape.value, columns }, signal) : undefined;
});

/** With the columns that will be written. */
export const chosenTable = computed(() => {
  const narrowed = narrowedTable.value;
  return narrowed.value || narrowed.problem ? narrowed : fullTable.value;
});

export const recordPath = computed(() => settings.value.nodePath ?? xmlTree.value.value?.detected);

const schemaChoice = stable(() => pick(settings.value, ["mainSchema", "root"]));

export function querySchema(query: InspectXsdOptions, signal?: AbortSignal): Promise<XsdInspection> {
  return inspectXsd(schemaSources(schemas.value), unchecked({ ...schemaChoice.value, ...query, signal }));
}

const hasSchemas = computed(() => target.value === "schema" && schemas.value.length > 0);
export const schemaTop = resource((signal) => (hasSchemas.value ? querySchema({ depth: 1 }, signal) : undefined));
const hasRoot = computed(() => Boolean(schemaTop.value.value?.root));

export function checkLinks(autoLink: boolean, signal?: AbortSignal): Promise<LinkSuggestions> | undefined {
  if (!shown.value || !hasSchemas.value || !hasRoot.value) return undefined;
  const options = { ...settings.value, schemas: schemaSources(schemas.value), autoLink, signal };
  return suggestLinks(shown.value.start.file, unchecked(options));
}

export const linkState = resource((signal) => checkLinks(settings.value.autoLink ?? false, signal));

/** The record that is shown is the one converted. Only in several files is it detected for each. */
const jobSettings = stable(() => {
  const detectsEach = target.value === "table" && files.value.length > 1;
  return format.value === "csv" || detectsEach
    ? settings.value
    : patched(settings.value, { nodePath: recordPath.value });
});

export const job = computed<Job>(() => ({
  target: target.value,
  settings: jobSettings.value,
  schemas: schemas.value,
  dtd: dtd.value,
}));

/** What the user has yet to do before there can be any output. */
export const missingStep = computed((): { text: string; option: string } | undefined => {
  if (target.value !== "schema") return undefined;
  if (!hasSchemas.value) return { text: "Add the schema that the XML must follow", option: "schemas" };
  if (schemaTop.value.value && !hasRoot.value) return { text: "Choose the root element", option: "root" };
  return linkState.value.value?.open.length
    ? { text: "Link the required items that are still open", option: "links" }
    : undefined;
});
