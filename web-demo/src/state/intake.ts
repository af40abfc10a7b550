// Files as they arrive, by drop, dialog or paste. Schemas, DTDs and settings are told from data by their extension.
import { batch } from "@preact/signals";
import { detectFormat, readStart, type Start } from "../files/start.js";
import { CHANGED } from "../job/problem.js";
import { isRunning } from "./exporting.js";
import {
  choose,
  clearChoices,
  files,
  format,
  hasChoices,
  notice,
  scansWholeFile,
  schemas,
  setTarget,
  shown,
} from "./session.js";
import { loadSettings } from "./settings-file.js";

const MOST_FILES_FOR_A_GUESS = 25;

function show(file: File, start: Start, also?: () => void): void {
  // In a step of its own, so that nothing found in the last file stays on show.
  shown.value = undefined;
  batch(() => {
    also?.();
    scansWholeFile.value = false;
    shown.value = { file, start };
  });
}

export async function showFile(file: File): Promise<void> {
  const start = await readStart(file).catch(() => undefined);
  if (start) show(file, start);
  else notice.value = { cause: `${file.name}: ${CHANGED}`, isError: true };
}

/** The format is that of most files, and the first sound one of those is shown. */
async function openFiles(all: File[]): Promise<void> {
  const first = all.slice(0, MOST_FILES_FOR_A_GUESS);
  const starts = await Promise.all(first.map((file) => readStart(file).catch(() => undefined)));
  const readable = starts.filter((start) => start !== undefined);
  const sound = readable.filter(({ bytes, isDamaged }) => bytes.length > 0 && !isDamaged);
  const [xml, csv] = ["xml", "csv"].map((kind) => sound.filter((start) => detectFormat(start) === kind));
  const start = (xml!.length > csv!.length ? xml![0] : csv!.length > xml!.length ? csv![0] : sound[0]) ?? readable[0];
  if (!start) {
    const cause = `${all[0]!.name} cannot be read. If it is a folder, open it and choose the files in it.`;
    notice.value = { cause, isError: true };
    return;
  }
  show(first[starts.indexOf(start)]!, start, () => {
    format.value = detectFormat(start);
    files.value = all;
  });
}

export function addSchemas(added: File[]): void {
  const all = [...new Map([...schemas.value, ...added].map((file) => [file.name, file])).values()];
  setTarget("schema", undefined, { schemas: all });
  notice.value = files.value.length > 0 ? undefined : { cause: "The schema is loaded. Now add the CSV file." };
}

export function removeSchemas(removed: File[]): void {
  choose({ schemas: schemas.value.filter((file) => !removed.includes(file)) });
}

/** New data takes the place of the old, and keeps the settings. */
export async function receive(given: File[]): Promise<void> {
  if (isRunning.value) return;
  const ofKind = (pattern: RegExp): File[] => given.filter(({ name }) => pattern.test(name));
  const data = given.filter(({ name }) => !/\.(xsd|dtd|json)$/i.test(name));
  const [newSchemas, [newDtd], [config]] = [ofKind(/\.xsd$/i), ofKind(/\.dtd$/i), ofKind(/\.json$/i)];
  notice.value = undefined;
  const hadFiles = files.value.length > 0;
  if (data[0]) await openFiles(data);
  if (hadFiles && files.value === data && hasChoices.value) {
    notice.value = { cause: "Your earlier settings still apply.", offer: { label: "Clear them", act: clearChoices } };
  }
  if (newDtd) choose({ dtd: newDtd });
  if (newSchemas.length > 0) {
    if (format.value === "csv" || files.value.length === 0) addSchemas(newSchemas);
    else notice.value = { cause: "A schema is for making XML from CSV. Reading XML needs none." };
  }
  if (config) await loadSettings(config);
}

export function receiveText(text: string): Promise<void> {
  return receive([new File([text], text.trimStart().startsWith("<") ? "pasted.xml" : "pasted.csv")]);
}

/** A stray paste must not replace the file that is being worked on. */
export function receivePasted(open: () => Promise<void>): void {
  if (files.value.length === 0) return void open();
  notice.value = {
    cause: "What you pasted was not opened.",
    offer: { label: "Open it instead", act: () => void open() },
  };
}
