// One description of a conversion serves the preview, the export, the saved settings and the code shown.
import type * as rowtree from "rowtree";
import { csvToXml, readCsv, splitXml, xmlToCsv, xmlToTables, xmlToXlsx } from "rowtree/worker";
import { dataOf, type InputFile } from "../files/input-file.js";
import { patched, type Settings, type Target, TARGETS } from "./settings.js";

export interface Job {
  target: Target;
  settings: Settings;
  schemas: File[];
  dtd?: File;
  /** Of single files. */
  encodings: ReadonlyMap<InputFile, string>;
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
  return target === "records" || target === "table" || target === "workbook";
}

export function combinesFiles({ target, combines = false }: Pick<Job, "target" | "combines">): boolean {
  return canCombine(target) ? combines : target === "cells" || target === "tables" || target === "check";
}

/** A zip that the page makes, with an entry for each file or document. */
export function writesZip(job: Job, files: InputFile[]): boolean {
  return writesManyDocuments(job) || (files.length > 1 && !combinesFiles(job));
}

/** The options that are JSON. */
export function plainOptions(job: Job): Settings {
  const { layout, defaults } = TARGETS[job.target];
  return { ...(layout && !writesManyDocuments(job) && { layout }), ...defaults, ...job.settings };
}

export function schemaSources(schemas: File[]): Record<string, File> {
  return Object.fromEntries(schemas.map((file) => [file.name, file]));
}

interface FileOptions {
  schemas?: Record<string, File>;
  dtd?: File;
  sample?: InputFile;
  tables?: Record<string, object>;
}

/** The options that hold files. */
export function fileOptions({ target, settings, schemas, dtd, attachments = [] }: Omit<Job, "encodings">): FileOptions {
  const named = (name: string | undefined): InputFile | undefined => attachments.find((file) => file.name === name);
  const { from } = TARGETS[target];
  const tables = Object.entries((from === "csv" && settings.tables) || {}).map(
    ([name, table]) => [name, patched<object>(table, { source: named(table.source) })] as const,
  );
  return patched<FileOptions>(
    {},
    {
      schemas: (target === "schema" || target === "check") && schemas.length > 0 ? schemaSources(schemas) : undefined,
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

export function sourceOf(file: InputFile, encodings: Job["encodings"]): rowtree.Source {
  const encoding = encodings.get(file);
  return encoding === undefined ? file : { name: file.name, data: dataOf(file), encoding };
}

export function convert(job: Job, files: InputFile[], extras: object): rowtree.Conversion {
  const options = unchecked({ ...plainOptions(job), ...fileOptions(job), ...extras });
  const sources = files.map((each) => sourceOf(each, job.encodings));
  const file = sources[0]!;
  const { call } = TARGETS[job.target];
  if (call === "readCsv") return readCsv(file, options).jsonLines();
  if (call === "splitXml") return splitXml(file, options).jsonLines();
  if (call === "validateXml") throw new TypeError("a check is no conversion");
  return { csvToXml, xmlToCsv, xmlToTables, xmlToXlsx }[call](files.length > 1 ? sources : file, options);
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
  return name + (writesZip(job, files) || job.settings.format === "zip" ? ".zip" : TARGETS[job.target].extension);
}
