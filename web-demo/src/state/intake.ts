// Files as they arrive, by drop, dialog or paste. Schemas, DTDs and settings are told from data by their extension.
import { batch } from "@preact/signals";
import { detectFormat, readStart } from "../files/start.js";
import { baseName } from "../job/job.js";
import { problemOf } from "../job/problem.js";
import { isRunning } from "./exporting.js";
import {
  change,
  dtd,
  files,
  format,
  hasChoices,
  notice,
  scansWholeFile,
  schemas,
  setFormat,
  shown,
  target,
} from "./session.js";
import { loadSettings } from "./settings-file.js";

/** Includes and imports come first in a schema. */
const SCHEMA_START_BYTES = 2 ** 16;

function cannotRead(file: File, error: unknown): void {
  const reason = `${file.name} cannot be read. If it is a folder, open it and choose the files in it. (${problemOf(error).reason})`;
  notice.value = { reason, isError: true };
}

export async function showFile(file: File, all = files.value): Promise<void> {
  const start = await readStart(file).catch((error: unknown) => cannotRead(file, error));
  if (!start) return;
  // In a step of its own, so that nothing found in the last file stays on show.
  shown.value = undefined;
  batch(() => {
    if (all !== files.value) setFormat(detectFormat(start));
    files.value = all;
    scansWholeFile.value = false;
    shown.value = { file, start };
  });
}

/** Of the schemas that no other names, the one that names the most: a set may hold files that nothing uses. */
async function mainOf(all: File[]): Promise<string | undefined> {
  const namesIn = async (file: File): Promise<{ name: string; others: string[] }> => {
    const locations = (await file.slice(0, SCHEMA_START_BYTES).text()).matchAll(/schemaLocation\s*=\s*["']([^"']*)/g);
    return { name: file.name, others: Array.from(locations, ([, location]) => baseName(location)) };
  };
  const found = await Promise.all(all.map(namesIn));
  const named = new Set(found.flatMap(({ others }) => others));
  return found.filter(({ name }) => !named.has(name)).sort((a, b) => b.others.length - a.others.length)[0]?.name;
}

export async function addSchemas(added: File[]): Promise<void> {
  const all = [...new Map([...schemas.value, ...added].map((file) => [file.name, file])).values()];
  const mainSchema = all.length > 1 ? await mainOf(all).catch(() => undefined) : undefined;
  batch(() => {
    target.value = "schema";
    schemas.value = all;
    change({ mainSchema });
    notice.value = files.value.length > 0 ? undefined : { reason: "The schema is loaded. Now add the CSV file." };
  });
}

export function removeSchemas(): void {
  batch(() => {
    schemas.value = [];
    change({ mainSchema: undefined, root: undefined });
  });
}

/** New data takes the place of the old, and keeps the settings. */
export async function receive(given: File[]): Promise<void> {
  if (isRunning.value) return;
  const ofKind = (pattern: RegExp): File[] => given.filter(({ name }) => pattern.test(name));
  const data = given.filter(({ name }) => !/\.(xsd|dtd|json)$/i.test(name));
  const [newSchemas, [newDtd], [config]] = [ofKind(/\.xsd$/i), ofKind(/\.dtd$/i), ofKind(/\.json$/i)];
  notice.value = undefined;
  const hadFiles = files.value.length > 0;
  if (data[0]) await showFile(data[0], data);
  if (hadFiles && files.value === data && hasChoices.value) {
    notice.value = { reason: "Your earlier settings still apply.", offersClearing: true };
  }
  if (newDtd) dtd.value = newDtd;
  if (newSchemas.length > 0) {
    if (format.value === "csv" || files.value.length === 0) await addSchemas(newSchemas);
    else notice.value = { reason: "A schema is for making XML from CSV. Reading XML needs none." };
  }
  if (config) await loadSettings(config);
}

export function receiveText(text: string): Promise<void> {
  return receive([new File([text], text.trimStart().startsWith("<") ? "pasted.xml" : "pasted.csv")]);
}
