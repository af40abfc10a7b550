// Settings as the JSON that the command's --config takes.
import { computed } from "@preact/signals";
import type { Recipe } from "rowtree";
import { generateXml, listRecipes, validateXml } from "rowtree/worker";
import { download } from "../files/download.js";
import { MAPPING_FILE } from "../files/packs.js";
import { configOf, SETTINGS_FILE } from "../job/code.js";
import { baseName, convert, type Job, unchecked, writesManyDocuments } from "../job/job.js";
import { withColumnsAsPlaces, withPlacesAsColumns } from "../job/placements.js";
import { problemOf } from "../job/problem.js";
import {
  inLongForm,
  omit,
  patched,
  type Settings,
  settingsFor,
  type Target,
  TARGETS,
  targetsFrom,
} from "../job/settings.js";
import { listed } from "../words.js";
import { foundDefinition } from "./fields.js";
import { job } from "./inspections.js";
import { finished } from "./options.js";
import { targetFor } from "./recipes.js";
import { dtd, files, format, markSaved, notice, schemas, settings, setTarget, target, undo } from "./session.js";

const MOST_BYTES = 16 * 2 ** 20;

/** With the columns, so that a later file can be compared with them. */
const jobToSave = computed((): Job => {
  const { fields, hierarchy, recipe, tables } = settings.value;
  if (format.value === "xml" || (fields ?? hierarchy ?? recipe ?? tables) || files.value.length > 1) return job.value;
  const whole = withPlacesAsColumns(
    patched(finished(settings.value), foundDefinition.value),
    target.value === "records",
  );
  return { ...job.value, settings: patched(whole, { mainSchema: job.value.settings.mainSchema }) };
});

/** A default that is spelled out, because only this target takes the option. */
const SIGNS: Partial<Record<Target, Settings>> = {
  table: { bom: false },
  workbook: { sheetName: "Sheet1" },
};

export function saveSettings(): void {
  const { layout, ...others } = configOf(jobToSave.value);
  const sorted = Object.entries({ ...SIGNS[target.value], ...others }).sort(([a], [b]) => (a < b ? -1 : 1));
  const json = JSON.stringify({ version: 1, layout, ...Object.fromEntries(sorted) }, undefined, 2);
  download(new Blob([json, "\n"]), SETTINGS_FILE);
  markSaved();
}

/**
 * The target that takes the most of these options. Saved settings have a version, and for XML or a table an option that
 * only those take, so on a tie they are for JSON Lines. Others are then for the present target.
 */
function targetOf(config: Settings, recipe: Recipe | undefined): Target {
  if (recipe) return targetFor(recipe, "sheetName" in config ? "workbook" : "bom" in config ? "table" : target.value);
  if (config.layout === "mapped" || config.links) return "schema";
  const layout = targetsFrom("csv").find((each) => TARGETS[each].layout === config.layout && config.layout);
  if (layout) return layout;
  if (config.schemas !== undefined) return "maxErrors" in config || format.value === "xml" ? "check" : "schema";
  const fit = (each: Target): number => Object.keys(settingsFor(each, config)).length;
  const lines: Target[] = format.value === "csv" ? ["rowLines", "nodeLines"] : ["nodeLines", "rowLines"];
  const choices = [...(config.version ? lines.slice(0, 1) : []), target.value, ...targetsFrom(format.value)];
  choices.push(...(config.version ? lines : []), ...targetsFrom("xml"), ...targetsFrom("csv"));
  return choices.reduce((best, each) => (fit(each) > fit(best) ? each : best));
}

/** The package checks options before all else, so a run on an empty file finds what is wrong with them. */
async function checkOptions(next: Target, given: Settings): Promise<void> {
  const empty = new File([], "empty");
  // What these name, or depend on, is not at hand yet.
  const chosen = omit(given, ["mainSchema", "sample", "tables", "recipe"]);
  const candidate: Job = {
    target: next === "recipe" ? "schema" : next,
    settings: chosen,
    schemas: [empty],
    encodings: new Map(),
  };
  const withSchema = unchecked({ ...chosen, schemas: { empty } });
  const run =
    next === "check"
      ? validateXml(empty, withSchema)
      : writesManyDocuments(candidate)
        ? generateXml(empty, withSchema).toArray()
        : convert(candidate, [empty], {}).blob();
  await run.catch((error: unknown) => {
    if (/^OPTION_(INVALID|UNKNOWN)$/.test(problemOf(error).code ?? "")) throw error;
  });
}

async function readConfig(file: File): Promise<Settings> {
  if (file.size > MOST_BYTES) throw new Error("it is too large to be a settings file");
  const config: unknown = await new Response(file).json().catch(() => undefined);
  if (typeof config === "object" && config !== null && !Array.isArray(config)) return config as Settings;
  throw new Error("it does not hold settings, which are one JSON object. To convert a file, give CSV or XML");
}

async function applySettings(file: File): Promise<void> {
  const isWayBack = file.name === MAPPING_FILE;
  const config: Settings = { ...(isWayBack && { indent: true }), ...(await readConfig(file)) };
  const recipe = (await listRecipes()).find(({ name }) => name === config.recipe);
  if (config.recipe !== undefined && !recipe) throw new Error(`there is no recipe ${JSON.stringify(config.recipe)}`);
  const next = targetOf(config, recipe);
  const { from, label } = TARGETS[next];
  if (files.value.length > 0 && from !== format.value) {
    throw new Error(
      `these settings are for converting ${from.toUpperCase()}, and your file is read as ${format.value.toUpperCase()}`,
    );
  }
  const { schemas: schemaPaths = [], dtd: dtdPath = [], layout, ...options } = config;
  const taken = settingsFor(next, options);
  await checkOptions(next, patched(taken, layout === TARGETS[next].layout || layout === "mapped" ? {} : { layout }));

  const schemaNames = (typeof schemaPaths === "string" ? [schemaPaths] : Object.values(schemaPaths ?? [])).map(
    baseName,
  );
  const present = new Set([...schemas.value, dtd.value].map((each) => each?.name));
  const missing = [...schemaNames, ...[dtdPath].flat().map(baseName)].filter((name) => !present.has(name));
  const unused = Object.keys(options).filter((name) => !(name in taken));
  const main = taken.mainSchema ?? schemaNames[0];
  const tables = Object.entries(taken.tables ?? {}).map(
    ([name, table]) => [name, patched(table, { source: table.source && baseName(table.source) })] as const,
  );
  const chosen = patched(inLongForm(taken), {
    version: undefined,
    mainSchema: main && baseName(main),
    sample: taken.sample && baseName(taken.sample),
    tables: taken.tables && Object.fromEntries(tables),
  });
  const more = { hasOldParams: "params" in chosen, ...(isWayBack && { schemas: [] }) };
  setTarget(next, next === "records" ? withColumnsAsPlaces(chosen) : chosen, more);
  markSaved();
  const sentences = [
    isWayBack
      ? "These tables were made from XML, so they are put together as that XML again."
      : `Loaded the settings for ${label} in ${file.name}.`,
    missing.length > 0 && `They also need ${listed(missing)}.`,
    unused.length > 0 && `These do not apply to ${label} and were left out: ${unused.join(", ")}.`,
  ];
  notice.value = { cause: sentences.filter(Boolean).join(" "), offer: { label: "Undo", act: undo } };
}

export async function loadSettings(file: File): Promise<void> {
  await applySettings(file).catch((error: unknown) => {
    // Here the options' own names are wanted: they stand in the file.
    const { reason = problemOf(error).cause } = error as { reason?: string };
    notice.value = { cause: `${file.name} was not loaded: ${reason}`, isError: true };
  });
}
