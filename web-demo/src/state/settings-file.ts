// Settings as the JSON that the command's --config takes.
import { computed } from "@preact/signals";
import type { Recipe } from "rowtree";
import { generateXml, listRecipes, validateXml } from "rowtree/worker";
import { download } from "../files/download.js";
import { asFile, type InputFile } from "../files/input-file.js";
import { configOf, SETTINGS_FILE } from "../job/code.js";
import { baseName, convert, type Job, stem, unchecked, writesManyDocuments } from "../job/job.js";
import { withColumnsAsPlaces, withPlacesAsColumns } from "../job/placements.js";
import { problemOf } from "../job/problem.js";
import {
  ALL_TARGETS,
  inLongForm,
  isOption,
  omit,
  optionsFor,
  patched,
  pick,
  type Settings,
  settingsFor,
  type Target,
  TARGETS,
  targetsFrom,
} from "../job/settings.js";
import { listed } from "../words.js";
import { shownFacts } from "./answers.js";
import { orderIn } from "./column-order.js";
import { foundDefinition } from "./fields.js";
import { job } from "./job.js";
import { constantsIn, finished } from "./options.js";
import { targetFor } from "./recipes.js";
import {
  attach,
  dtd,
  files,
  format,
  markSaved,
  notice,
  offeredTargets,
  rules,
  schemas,
  settings,
  setTarget,
  syntax,
  target,
  undo,
} from "./session.js";

const MOST_BYTES = 16 * 2 ** 20;

/** With the columns, so that a later file can be compared with them. */
const jobToSave = computed((): Job => {
  const { fields, hierarchy, recipe, tables } = settings.value;
  if (
    format.value === "xml" ||
    (fields ?? hierarchy ?? recipe ?? tables) ||
    files.value.length > 1 ||
    target.value === "roundTrip"
  )
    return job.value;
  const whole = withPlacesAsColumns(
    patched(finished(settings.value), foundDefinition.value),
    target.value === "records",
  );
  return { ...job.value, settings: patched(whole, { mainSchema: job.value.settings.mainSchema }) };
});

/** Of a file's facts only its sheet is saved. Next month's file may have no footer, and nothing to accept. */
export function saveSettings(): void {
  const { to, layout, ...others } = configOf(jobToSave.value);
  const sheet = files.value.length === 1 ? pick(shownFacts.value, ["sheet"]) : {};
  const sorted = Object.entries({ ...others, ...sheet }).sort(([a], [b]) => (a < b ? -1 : 1));
  const json = JSON.stringify({ version: 1, to, layout, ...Object.fromEntries(sorted) }, undefined, 2);
  download(new Blob([json, "\n"]), SETTINGS_FILE);
  markSaved();
}

/** In a config for `xmlToCsv` and its kin, these concern the output. */
const OF_THE_OUTPUT = {
  delimiter: "outputDelimiter",
  lineEnding: "outputLineEnding",
  decimalMark: "outputDecimalMark",
  dateFormat: "outputDateFormat",
};

/** Under the names that the page has for the options of that target. */
function asSettingsOf(next: Target, config: Settings): Settings {
  const { from, call } = TARGETS[next];
  const names: Record<string, string> =
    next === "records" ? { outputColumns: "columns" } : from === "xml" && !call && !config.to ? OF_THE_OUTPUT : {};
  const renamed: Settings = Object.fromEntries(
    Object.entries(omit(config, ["to"])).map(([name, value]) => [
      Object.hasOwn(names, name) ? names[name]! : name,
      value,
    ]),
  );
  if (next !== "tables") return renamed;
  const container = config.format === "zip" || config.to === "csv" ? "zip" : config.container;
  return patched(renamed, {
    format: undefined,
    container,
    tables: typeof config.tables === "object" ? config.tables : undefined,
  });
}

/** Those that a saved config without `to` may be for. On a tie it is for the first, as the others have an option of their own. */
const WITHOUT_TO: Target[] = ["rowLines", "nodeLines", "table", "workbook", "records", "cells", "check"];

function candidatesFor({ to, version }: Settings): Target[] {
  const present = offeredTargets.value;
  const possible = to ? ALL_TARGETS.filter((each) => TARGETS[each].to === to) : version ? WITHOUT_TO : ALL_TARGETS;
  const fitting = possible.filter((each) => present.includes(each));
  const isOpen = possible.includes(target.value) && (to !== undefined || !version);
  return [...(isOpen ? [target.value] : []), ...fitting, ...possible].filter(
    (each) => (!to || each !== "tables") && (each !== "roundTrip" || each === target.value),
  );
}

/** The target that takes the most of these options. */
function targetOf(config: Settings, recipe: Recipe | undefined): Target {
  const isWorkbook = config.to === "xlsx" || "sheetName" in config;
  if (recipe) return targetFor(recipe, isWorkbook ? "workbook" : config.to || "bom" in config ? "table" : target.value);
  const readsTree = files.value.length > 0 ? format.value === "xml" : config.nodePath !== undefined;
  if (config.layout === "mapped" || config.layout === "schema" || config.links)
    return readsTree ? "treeSchema" : "schema";
  const layout = targetsFrom("csv").find((each) => TARGETS[each].layout === config.layout && config.layout);
  if (layout) return layout;
  if (config.rules !== undefined) return "check";
  if (config.schemas !== undefined) return "maxErrors" in config || format.value === "xml" ? "check" : "schema";
  if ("format" in config || (config.tables && config.to !== "xml")) return "tables";
  const fit = (each: Target): number => Object.keys(settingsFor(each, asSettingsOf(each, config))).length;
  const [first, ...others] = candidatesFor(config);
  if (!first) throw new Error(`the page does not write ${JSON.stringify(config.to)}`);
  return others.reduce((best, each) => (fit(each) > fit(best) ? each : best), first);
}

/** The package checks options before all else, so a run on an empty file finds what is wrong with them. */
async function checkOptions(next: Target, given: Settings): Promise<void> {
  const empty = new File([], "empty");
  // What these name, or depend on, is not at hand yet.
  const chosen = omit(given, ["mainSchema", "phase", "sample", "tables", "recipe"]);
  const candidate: Job = {
    target: next === "recipe" ? "schema" : next,
    settings: chosen,
    schemas: [empty],
    facts: new Map(),
  };
  const withSchema = unchecked({ ...chosen, schemas: { empty } });
  const run =
    next === "check"
      ? validateXml(empty, withSchema)
      : writesManyDocuments(candidate)
        ? generateXml(empty, withSchema).toArray()
        : convert(candidate, [empty], { inputFormat: TARGETS[next].from }).blob();
  await run.catch((error: unknown) => {
    if (/^OPTION_(INVALID|UNKNOWN)$/.test(problemOf(error).code ?? "")) throw error;
  });
}

async function readConfig(file: File): Promise<Settings> {
  if (file.size > MOST_BYTES) throw new Error("it is too large to be a settings file");
  const config: unknown = await new Response(file).json().catch(() => undefined);
  if (typeof config === "object" && config !== null && !Array.isArray(config)) return config as Settings;
  throw new Error("it does not hold settings, which are one JSON object");
}

/** A JSON file holds settings if each of its keys is an option. Any other holds data. */
export async function holdsSettings(file: InputFile): Promise<boolean> {
  if (file.name === SETTINGS_FILE) return true;
  if (!/\.json$/i.test(file.name) || file.size > MOST_BYTES) return false;
  const keys = Object.keys(await readConfig(await asFile(file)).catch(() => ({})));
  return keys.length > 0 && keys.every((key) => isOption(key) || key === "format");
}

async function applySettings(file: File): Promise<void> {
  const config = await readConfig(file);
  const recipe = (await listRecipes()).find(({ name, aliases = [] }) =>
    [name, ...aliases].includes(config.recipe ?? ""),
  );
  if (config.recipe !== undefined && !recipe) throw new Error(`there is no recipe ${JSON.stringify(config.recipe)}`);
  const next = targetOf(config, recipe);
  const { from, only = from, label } = TARGETS[next];
  if (files.value.length > 0 && !offeredTargets.value.includes(next)) {
    if (targetsFrom(syntax.value).includes(next)) throw new Error(`your files cannot become ${label}`);
    throw new Error(
      `these settings are for converting ${only.toUpperCase()}, and your file is read as ${syntax.value.toUpperCase()}`,
    );
  }
  const {
    schemas: schemaPaths = [],
    rules: rulePaths = [],
    dtd: dtdPath = [],
    layout,
    ...options
  } = asSettingsOf(next, config);
  const taken = settingsFor(next, options);
  await checkOptions(next, patched(taken, layout === TARGETS[next].layout || layout === "mapped" ? {} : { layout }));

  const schemaNames = (typeof schemaPaths === "string" ? [schemaPaths] : Object.values(schemaPaths ?? [])).map(
    baseName,
  );
  const present = new Set([...schemas.value, ...rules.value, dtd.value].map((each) => each?.name));
  const missing = [...schemaNames, ...[rulePaths, dtdPath].flat().map(baseName)].filter((name) => !present.has(name));
  const columnOrder = optionsFor(next).includes("columnOrder") ? orderIn(inLongForm(options)) : undefined;
  const unused = Object.keys(options).filter((name) => !(name in taken) && !(name === "select" && columnOrder));
  const main = taken.mainSchema ?? schemaNames[0];
  const tables = Object.entries(taken.tables ?? {}).map(
    ([name, table]) => [name, patched(table, { source: table.source && baseName(table.source) })] as const,
  );
  const chosen = patched(inLongForm(taken), {
    version: undefined,
    columnOrder,
    recipe: recipe?.name,
    mainSchema: main && baseName(main),
    sample: taken.sample && baseName(taken.sample),
    tables: taken.tables && Object.fromEntries(tables),
  });
  const hasOldParams = chosen.params !== undefined || constantsIn(chosen).length > 0;
  // A saved filter says itself which rows it is for.
  const more = { hasOldParams, filteredType: chosen.filter ? null : undefined };
  setTarget(next, next === "records" ? withColumnsAsPlaces(chosen) : chosen, more);
  markSaved();
  const sentences = [
    `Loaded the settings for ${label} in ${file.name}.`,
    missing.length > 0 && `They also need ${listed(missing)}.`,
    unused.length > 0 && `These do not apply to ${label} and were left out: ${unused.join(", ")}.`,
  ];
  notice.value = { cause: sentences.filter(Boolean).join(" "), offer: { label: "Undo", act: undo } };
}

/** `otherwise` is offered if the file is refused. */
export async function loadSettings(file: File, otherwise?: { label: string; act: () => void }): Promise<void> {
  await applySettings(file).catch((error: unknown) => {
    // Here the options' own names are wanted: they stand in the file.
    const { reason = problemOf(error).cause } = error as { reason?: string };
    notice.value = { cause: `${file.name} was not loaded: ${reason}`, isError: true, offer: otherwise };
  });
}

/** Of several files, those that the settings name as further tables or as the sample become these. Gives the others. */
export function takeTablesFromFiles(): InputFile[] {
  const { tables = {}, sample } = settings.value;
  const fileOf = (name: string, source?: string): InputFile | undefined =>
    files.value.find((file) => (source === undefined ? stem(file.name) === name : file.name === source));
  const found = Object.entries(tables).map(([name, table]) => ({ name, table, file: fileOf(name, table.source) }));
  const taken = [...found.flatMap(({ file }) => file ?? []), ...files.value.filter(({ name }) => name === sample)];
  if (taken.length === 0 || taken.length >= files.value.length) return files.value;
  const named = found.map(
    ({ name, table, file }) => [name, patched(table, { source: file?.name ?? table.source })] as const,
  );
  attach(taken, found.length > 0 ? { tables: Object.fromEntries(named) } : {});
  return files.value.filter((file) => !taken.includes(file));
}
