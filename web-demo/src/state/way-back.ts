// From related tables back to the XML that they were made of.
import { effect } from "@preact/signals";
import { inspectCsv } from "rowtree/worker";
import { download } from "../files/download.js";
import type { InputFile } from "../files/input-file.js";
import type { Start } from "../files/start.js";
import { SETTINGS_FILE } from "../job/code.js";
import { stem } from "../job/job.js";
import { patched, type Settings } from "../job/settings.js";
import { exporting } from "./exporting.js";
import { attach, files, settings } from "./session.js";

/** Of the tables that were last downloaded. */
let latest: { mapping: Settings; tables: string[] } | undefined;

effect(() => {
  const state = exporting.value;
  const { mapping, tables = [] } = state.status === "done" ? state.summary : {};
  if (mapping) latest = { mapping: { ...mapping, indent: true }, tables };
});

export function saveWayBack(): void {
  download(
    new Blob([JSON.stringify({ version: 1, layout: "schema", ...latest?.mapping }, undefined, 2), "\n"]),
    SETTINGS_FILE,
  );
}

/** The settings that rebuild the XML, if these are the sheets or the files that were downloaded. */
export async function wayBackFrom(all: InputFile[], start: Start): Promise<Settings | undefined> {
  if (!latest) return undefined;
  const sheets = start.isPacked ? (await inspectCsv(start.file).catch(() => undefined))?.sheets : undefined;
  const names = new Set(
    sheets?.map(({ name }) => name) ?? all.filter(({ name }) => name.endsWith(".csv")).map(({ name }) => stem(name)),
  );
  return latest.tables.every((name) => names.has(name)) ? latest.mapping : undefined;
}

/** Of several files, those that the settings name as further tables become these. Gives the others. */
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
