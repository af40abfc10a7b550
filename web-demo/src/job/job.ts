// One description of a conversion serves the preview, the export, the saved settings and the code shown.
import type * as rowtree from "rowtree";
import { convert as convertSources, splitXml } from "rowtree/worker";
import { dataOf, type InputFile } from "../files/input-file.js";
import { type Facts, OF_TEXT, OF_WORKBOOKS, withFacts } from "./facts.js";
import {
  CSV_WRITING,
  isMapping,
  omit,
  optionsFor,
  patched,
  pick,
  type Settings,
  type Target,
  TARGETS,
  writesTable,
} from "./settings.js";

export interface Job {
  target: Target;
  settings: Settings;
  schemas: File[];
  rules?: File[];
  dtd?: File;
  facts: Facts;
  /** Those that `sample` and `tables` may name. */
  attachments?: InputFile[];
  /** Several files give one result. */
  combines?: boolean;
  recipe?: rowtree.Recipe;
}

export function writesManyDocuments({ target, settings, recipe }: Job): boolean {
  if (target === "recipe") return recipe?.function === "generateXml";
  return target === "schema" && (settings.documents ?? "all") !== "all";
}

/** Whether the user decides if several files give one result. */
export function canCombine(target: Target): boolean {
  return writesTable(target) || ["records", "rowJson", "rowLines", "treeLines"].includes(target);
}

export function combinesFiles({ target, combines = false }: Pick<Job, "target" | "combines">): boolean {
  return canCombine(target) ? combines : ["cells", "tables", "check", "roundTrip"].includes(target);
}

/** A zip that the page makes, with an entry for each file or document. */
export function writesZip(job: Job, files: InputFile[]): boolean {
  return writesManyDocuments(job) || (files.length > 1 && !combinesFiles(job));
}

function asRelatedTables(chosen: Settings): Settings {
  const { container, recipe, tables = recipe === undefined ? "all" : undefined } = chosen;
  const written: Settings = container ? { ...chosen, to: "csv" } : omit(chosen, CSV_WRITING);
  return patched(written, { tables } as Settings);
}

/** The options that are JSON, and that hold for all files. */
export function plainOptions(job: Job): Settings {
  const { to, layout, defaults } = TARGETS[job.target];
  const chosen = patched<Settings>(writesManyDocuments(job) ? {} : { to, layout }, { ...defaults, ...job.settings });
  if (job.target === "records") return patched(chosen, { columns: undefined, outputColumns: chosen.columns });
  if (job.target === "tables") return asRelatedTables(chosen);
  return /^(utf|$)/.test(chosen.outputEncoding ?? "") ? chosen : omit(chosen, ["bom"]);
}

/** For one run. Its files are read alike, and each source carries its own encoding. */
export function runOptions(job: Job, [first]: InputFile[]): Settings {
  return withFacts(plainOptions(job), ownFacts(job, first!));
}

/** Those that the target takes, apart from the encoding. */
export function ownFacts({ facts, target }: Job, file: InputFile): Settings {
  return omit(pick(facts.get(file) ?? {}, optionsFor(target)), ["encoding"]);
}

/** With the files that they name. */
export function callOptions(job: Job, files: InputFile[]): Settings {
  const settings = runOptions(job, files);
  return { ...settings, ...fileOptions({ ...job, settings }) } as Settings;
}

export function schemaSources(schemas: File[]): Record<string, File> {
  return Object.fromEntries(schemas.map((file) => [file.name, file]));
}

interface FileOptions {
  schemas?: Record<string, File>;
  rules?: Record<string, File>;
  dtd?: File;
  sample?: InputFile;
  tables?: Record<string, object>;
}

/** The options that hold files. */
export function fileOptions(job: Omit<Job, "facts">): FileOptions {
  const { target, settings, schemas, rules = [], dtd, attachments = [] } = job;
  const named = (name: string | undefined): InputFile | undefined => attachments.find((file) => file.name === name);
  const { from } = TARGETS[target];
  const tables = Object.entries((from === "csv" && settings.tables) || {}).map(
    ([name, table]) => [name, patched<object>(table, { source: named(table.source) })] as const,
  );
  return patched<FileOptions>(
    {},
    {
      schemas: (isMapping(target) || target === "check") && schemas.length > 0 ? schemaSources(schemas) : undefined,
      rules: target === "check" && rules.length > 0 ? schemaSources(rules) : undefined,
      dtd: from === "xml" ? dtd : undefined,
      sample: named(settings.sample),
      tables: tables.length > 0 ? Object.fromEntries(tables) : undefined,
    },
  );
}

/** The package checks its options when it runs. Those from a user's file have no type before that. */
export function unchecked(options: object): never {
  return options as never;
}

export function sourceOf(file: InputFile, facts: Facts): rowtree.Source {
  const encoding = facts.get(file)?.encoding;
  return encoding === undefined ? file : { name: file.name, data: dataOf(file), encoding };
}

export function convert(job: Job, files: InputFile[], extras: Settings): rowtree.Conversion {
  const options = patched(callOptions(job, files), extras);
  const sources = files.map((each) => sourceOf(each, job.facts));
  if (TARGETS[job.target].call === "splitXml") return splitXml(sources[0]!, unchecked(options)).jsonLines();
  // The same choices serve CSV files and workbooks. In a config, those for the other kind are no mistake.
  const ofOneKind = [...OF_TEXT, ...OF_WORKBOOKS];
  const given = { ...omit(options, ofOneKind), config: pick(options, ofOneKind) };
  return convertSources(files.length > 1 ? sources : sources[0]!, unchecked(given));
}

export function baseName(path: unknown): string {
  return String(path).split(/[/\\]/).at(-1)!;
}

/** "orders.csv.gz" gives "orders". */
export function stem(fileName: string): string {
  return fileName.replace(/\.gz$/i, "").replace(/(?!^)\.[^.]*$/, "");
}

export function outputName(job: Job, files: InputFile[]): string {
  const name = files.length === 1 ? stem(baseName(files[0]!.name)) : "converted";
  return name + (writesZip(job, files) || job.settings.container === "zip" ? ".zip" : TARGETS[job.target].extension);
}
