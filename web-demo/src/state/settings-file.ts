// Settings as the JSON that the command's --config takes.
import { batch, computed } from "@preact/signals";
import type { Column } from "rowtree";
import { csvToXml, generateXml, readCsv, splitXml, xmlToCsv } from "rowtree/worker";
import { download } from "../files/download.js";
import { configOf, SETTINGS_FILE } from "../job/code.js";
import { baseName, convert, type Job, unchecked, writesManyDocuments } from "../job/job.js";
import { problemOf } from "../job/problem.js";
import { patched, type Settings, settingsFor, type Target, TARGETS, targetsFrom } from "../job/settings.js";
import { foundDefinition } from "./fields.js";
import { job } from "./inspections.js";
import { dtd, files, format, notice, replaceSettings, schemas, settings, target } from "./session.js";

const MOST_BYTES = 16 * 2 ** 20;

/** With the columns, so that a later file can be compared with them. */
const jobToSave = computed((): Job => {
  const { fields, hierarchy } = settings.value;
  const addsColumns = !fields && !hierarchy && files.value.length === 1;
  return addsColumns ? { ...job.value, settings: patched(job.value.settings, foundDefinition.value) } : job.value;
});

export function saveSettings(): void {
  const json = JSON.stringify({ version: 1, ...configOf(jobToSave.value) }, undefined, 2);
  download(new Blob([json, "\n"]), SETTINGS_FILE);
}

/** The target that takes the most of these options; on a tie, the present one. */
function targetOf(config: Settings): Target {
  const layout = targetsFrom("csv").find((each) => each === config.layout);
  if (layout) return layout;
  if (config.schemas !== undefined) return "schema";
  const fit = (each: Target): number => Object.keys(settingsFor(each, config)).length;
  const choices = [target.value, ...(files.value.length > 0 ? [] : targetsFrom("xml")), ...targetsFrom(format.value)];
  return choices.reduce((best, each) => (fit(each) > fit(best) ? each : best));
}

/** The package checks options before all else, so a run on an empty file finds what is wrong with them. */
async function checkOptions(candidate: Job): Promise<void> {
  const empty = new File([], "empty");
  const withSchema = { ...candidate, schemas: [empty] };
  const run = writesManyDocuments(candidate)
    ? generateXml(empty, unchecked({ ...candidate.settings, schemas: { empty } })).toArray()
    : convert({ csvToXml, readCsv, splitXml, xmlToCsv }, withSchema, [empty], {}).text();
  await run.catch((error: unknown) => {
    if (/^OPTION_(INVALID|UNKNOWN)$/.test(problemOf(error).code ?? "")) throw error;
  });
}

/** Some options have a short form too. The page edits the long one. */
function inLongForm(given: Settings): Settings {
  const list = (paths: string | string[] | undefined): string[] | undefined =>
    typeof paths === "string" ? paths.split(",").map((path) => path.trim()) : paths;
  const columns: Column[] | Record<string, string> | undefined = given.columns;
  return patched(given, {
    nodePath: given.nodePath && [given.nodePath].flat().join(","),
    contextPaths: list(given.contextPaths),
    ignorePaths: list(given.ignorePaths),
    columns:
      !columns || Array.isArray(columns)
        ? columns
        : Object.entries<string>(columns).map(([heading, path]) => ({ heading, path })),
  });
}

async function readConfig(file: File): Promise<Settings> {
  if (file.size > MOST_BYTES) throw new Error("it is too large to be a settings file");
  const config: unknown = await new Response(file).json().catch(() => undefined);
  if (typeof config === "object" && config !== null && !Array.isArray(config)) return config as Settings;
  throw new Error("it does not hold settings, which are one JSON object. To convert a file, give CSV or XML");
}

async function applySettings(file: File): Promise<void> {
  const config = await readConfig(file);
  const next = targetOf(config);
  const { schemas: schemaPaths = [], dtd: dtdPath = [], layout, ...options } = config;
  const taken = settingsFor(next, options);
  await checkOptions({ target: next, settings: patched(taken, layout === next ? {} : { layout }), schemas: [] });

  const schemaNames = (typeof schemaPaths === "string" ? [schemaPaths] : Object.values(schemaPaths ?? [])).map(
    baseName,
  );
  const present = new Set([...schemas.value, dtd.value].map((each) => each?.name));
  const missing = [...schemaNames, ...[dtdPath].flat().map(baseName)].filter((name) => !present.has(name));
  const unused = Object.keys(options).filter((name) => !(name in taken));
  const main = taken.mainSchema ?? schemaNames[0];
  const mainSchema = main !== undefined && present.has(baseName(main)) ? baseName(main) : undefined;
  batch(() => {
    target.value = next;
    replaceSettings(patched(inLongForm(taken), { version: undefined, mainSchema }));
    const sentences = [
      `Loaded the settings in ${file.name}.`,
      missing.length > 0 && `They also need ${missing.join(", ")}.`,
      unused.length > 0 && `These do not apply to ${TARGETS[next].label} and were left out: ${unused.join(", ")}.`,
    ];
    notice.value = { reason: sentences.filter(Boolean).join(" ") };
  });
}

export async function loadSettings(file: File): Promise<void> {
  await applySettings(file).catch((error: unknown) => {
    notice.value = { reason: `${file.name} was not loaded: ${problemOf(error).reason}`, isError: true };
  });
}
