// What the package finds in the file that is shown, under the present options.
import { computed, signal } from "@preact/signals";
import { inspectCsv, inspectXml, inspectXsd, optionsOf, suggestLinks } from "rowtree/worker";
import type { InspectXsdOptions, LinkSuggestions, Progress, XmlInspection, XsdInspection } from "rowtree";
import { type Job, schemaSources, sourceOf, unchecked } from "../job/job.js";
import { omit, patched, pick, type Settings } from "../job/settings.js";
import { mainSchema, options, shownOptions } from "./options.js";
import { resource } from "./resource.js";
import { dtd, encodings, files, format, scansWholeFile, schemas, settings, shown, stable, target } from "./session.js";

export const PREVIEW_ROWS = 30;
const XML_SAMPLE_BYTES = 2 ** 20;
const MOST_FILES_FOR_A_GUESS = 20;

/** How much of the whole file has been looked through, while that goes on. */
export const scanFraction = signal<number>();

export function watchScan({ fraction }: Progress): void {
  scanFraction.value = fraction;
}

/** Unless `types` is spelled out, a type is proposed for every column of numbers. */
export const tableOptions = stable(() => ({ types: "text", ...pick(shownOptions.value, optionsOf("inspectCsv")) }));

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
export const xmlTree = resource((stop) => inspectShownXml(xmlReading.value, stop));

const batchReading = stable(() => pick(options.value, XML_READING));

/** Several files share one record: that which most of them would be read by. */
const batchRecord = resource(async (stop) => {
  if (format.value !== "xml" || files.value.length < 2) return undefined;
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
  target.value === "table" && files.value.length === 1 ? settings.value.nodePath : recordPath.value,
);

export const isGuessingRecord = computed(
  () => format.value === "xml" && (batchRecord.value.isBusy || (xmlTree.value.isBusy && !xmlTree.value.value)),
);

/** These act on the columns once they are found, so a change in them has no file read again. */
const LATER_STAGES = ["columns", "overrides", "computed", "filter", "params", "includeInputFile"];
const tableShape = stable(() =>
  patched(omit(pick(shownOptions.value, optionsOf("inspectXml")), LATER_STAGES), { nodePath: givenRecord.value }),
);

/** With every column that the records have. */
export const fullTable = resource((stop) =>
  target.value === "table" ? inspectShownXml(tableShape.value, stop) : undefined,
);

const schemaChoice = stable(() => pick(options.value, ["mainSchema", "root"]));

export function querySchema(query: InspectXsdOptions, stop?: AbortSignal): Promise<XsdInspection> {
  return inspectXsd(schemaSources(schemas.value), unchecked({ ...schemaChoice.value, ...query, signal: stop }));
}

const hasSchemas = computed(() => target.value === "schema" && mainSchema.value !== undefined);
export const schemaTop = resource((stop) => (hasSchemas.value ? querySchema({ depth: 1 }, stop) : undefined));
const hasRoot = computed(() => Boolean(schemaTop.value.value?.root));

export function checkLinks(changes: Settings, stop?: AbortSignal): Promise<LinkSuggestions> | undefined {
  if (!shown.value || !hasSchemas.value || !hasRoot.value) return undefined;
  const given = pick({ autoLink: false, ...shownOptions.value, ...changes }, optionsOf("suggestLinks"));
  return suggestLinks(
    shown.value.start.file,
    unchecked({ ...given, schemas: schemaSources(schemas.value), signal: stop }),
  );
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
}));

/** What the user has yet to do before there can be any output. */
export const missingStep = computed((): { text: string; option: string } | undefined => {
  if (target.value !== "schema") return undefined;
  if (schemas.value.length === 0) return { text: "Add the schema that the XML must follow", option: "schemas" };
  if (schemaTop.value.value && !hasRoot.value) return { text: "Choose the root element", option: "root" };
  return linkState.value.value?.open.length
    ? { text: "Link the required items that are still open", option: "links" }
    : undefined;
});
