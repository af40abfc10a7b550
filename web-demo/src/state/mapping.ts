// The shape that a mapping fills, and what the package makes of the links so far.
import { computed, signal } from "@preact/signals";
import type { InspectXsdOptions, LinkSuggestions, XsdInspection } from "rowtree";
import { inspectXml, inspectXsd, optionsOf, suggestLinks } from "rowtree/worker";
import { fileOptions, schemaSources, unchecked } from "../job/job.js";
import { isMapping, OF_A_MAPPING, pick, type Settings } from "../job/settings.js";
import { FORMULAS } from "./inspections.js";
import { mainSchema, options, shownOptions } from "./options.js";
import { resource } from "./resource.js";
import { attached, attachments, format, schemas, settings, shown, stable, target } from "./session.js";
import { queryShape, type Shape, shapeOfPaths, shapeOfSample } from "./shapes.js";
import { firstRecords } from "./tree-columns.js";

const schemaChoice = stable(() => pick(options.value, ["mainSchema", "root"]));

/** What gives a mapped document its shape. */
export const shapeSource = computed(() => {
  if (!isMapping(target.value)) return undefined;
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

export const hasRoot = computed(() => Boolean(schemaTop.value.value?.root));

/** The first part of the file, with the options that map it. A tree has become rows by then. */
export function mappedStart(changes: Settings = {}): [table: never, options: Settings] {
  const isTree = format.value === "xml";
  const names = isTree ? [...OF_A_MAPPING, ...FORMULAS] : optionsOf("suggestLinks");
  const given = pick({ autoLink: false, ...shownOptions.value, ...changes }, names);
  const held = { target: "schema" as const, settings: given, schemas: schemas.value, attachments: attachments.value };
  const table = isTree ? firstRecords.value : shown.value!.start.file;
  return [unchecked(table), { ...given, ...fileOptions(held) } as Settings];
}

export function checkLinks(changes: Settings, stop?: AbortSignal): Promise<LinkSuggestions> | undefined {
  if (!shown.value || !hasShape.value || !hasRoot.value || missingAttachments.value.length > 0) return undefined;
  if (format.value === "xml" && firstRecords.value.length === 0) return undefined;
  const [table, given] = mappedStart(changes);
  return suggestLinks(table, unchecked({ ...pick(given, optionsOf("suggestLinks")), signal: stop }));
}

export const linkState = resource((stop) => checkLinks({}, stop));
