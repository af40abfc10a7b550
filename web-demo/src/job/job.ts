// One description of a conversion serves the preview, the export, the saved settings and the code shown.
import type * as rowtree from "rowtree";
import { type Settings, type Target, TARGETS } from "./settings.js";

export interface Job {
  target: Target;
  settings: Settings;
  schemas: File[];
  dtd?: File;
  /** Of single files. */
  encodings: ReadonlyMap<File, string>;
}

/** "rowtree" in the export's thread, and "rowtree/worker" on the page. */
type Api = Pick<typeof rowtree, "csvToXml" | "readCsv" | "splitXml" | "xmlToCsv">;

export function writesManyDocuments({ target, settings }: Job): boolean {
  return target === "schema" && (settings.documents ?? "all") !== "all";
}

/** The grid holds any number of files in one document. */
export function writesZip(job: Job, files: File[]): boolean {
  return writesManyDocuments(job) || (files.length > 1 && job.target !== "cells");
}

/** The options that are JSON. */
export function plainOptions(job: Job): Settings {
  const { layout } = TARGETS[job.target];
  return layout && !writesManyDocuments(job) ? { layout, ...job.settings } : job.settings;
}

export function schemaSources(schemas: File[]): Record<string, File> {
  return Object.fromEntries(schemas.map((file) => [file.name, file]));
}

/** The options that are files. */
export function fileOptions({ target, schemas, dtd }: Job): { schemas?: Record<string, File>; dtd?: File } {
  if (target === "schema") return { schemas: schemaSources(schemas) };
  return dtd && TARGETS[target].from === "xml" ? { dtd } : {};
}

/** The package checks its options when it runs. Those from a user's file have no type before that. */
export function unchecked(options: object): never {
  return options as never;
}

export function sourceOf(file: File, encodings: Job["encodings"]): rowtree.Source {
  const encoding = encodings.get(file);
  return encoding === undefined ? file : { name: file.name, data: file, encoding };
}

export function convert(api: Api, job: Job, files: File[], extras: object): rowtree.Conversion {
  const options = unchecked({ ...plainOptions(job), ...fileOptions(job), ...extras });
  const sources = files.map((each) => sourceOf(each, job.encodings));
  const file = sources[0]!;
  if (job.target === "table") return api.xmlToCsv(file, options);
  if (job.target === "rowLines") return api.readCsv(file, options).jsonLines();
  if (job.target === "nodeLines") return api.splitXml(file, options).jsonLines();
  return api.csvToXml(files.length > 1 ? sources : file, options);
}

export function baseName(path: unknown): string {
  return String(path).split(/[/\\]/).at(-1)!;
}

/** "orders.csv.gz" gives "orders". */
export function stem(fileName: string): string {
  return fileName.replace(/\.gz$/i, "").replace(/(?!^)\.[^.]*$/, "");
}

export function outputName(job: Job, files: File[]): string {
  const name = files.length === 1 ? stem(files[0]!.name) : "converted";
  return name + (writesZip(job, files) ? ".zip" : TARGETS[job.target].extension);
}
