// Files as they arrive, by drop, dialog or paste. Schemas, DTDs and settings are told from data by their extension.
import { batch } from "@preact/signals";
import { asFile, type InputFile } from "../files/input-file.js";
import { unpack } from "../files/packs.js";
import { detectFormat, readStart, type Start } from "../files/start.js";
import { problemOf } from "../job/problem.js";
import { counted, listed } from "../words.js";
import { isRunning } from "./exporting.js";
import { missingAttachments } from "./inspections.js";
import {
  attach,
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
import { mappingIn, takeTablesFromFiles } from "./way-back.js";

const MOST_FILES_FOR_A_GUESS = 25;

function show(file: InputFile, start: Start, also?: () => void): void {
  // In a step of its own, so that nothing found in the last file stays on show.
  shown.value = undefined;
  batch(() => {
    also?.();
    scansWholeFile.value = false;
    shown.value = { file, start };
  });
}

export async function showFile(file: InputFile): Promise<void> {
  await readStart(file).then(
    (start) => show(file, start),
    (error: unknown) => (notice.value = { cause: `${file.name}: ${problemOf(error).cause}.`, isError: true }),
  );
}

/** The format is that of most files, and the first sound one of those is shown. */
async function openFiles(all: InputFile[]): Promise<void> {
  const first = all.slice(0, MOST_FILES_FOR_A_GUESS);
  const starts = await Promise.all(first.map((file) => readStart(file).catch(() => undefined)));
  const readable = starts.filter((start) => start !== undefined);
  const sound = readable.filter(({ bytes, isDamaged }) => bytes.length > 0 && !isDamaged);
  const [xml, csv] = ["xml", "csv"].map((kind) => sound.filter((start) => detectFormat(start) === kind));
  const start = (xml!.length > csv!.length ? xml![0] : csv!.length > xml!.length ? csv![0] : sound[0]) ?? readable[0];
  // That says why it cannot be read.
  if (!start) return showFile(all[0]!);
  show(first[starts.indexOf(start)]!, start, () => {
    format.value = detectFormat(start);
    files.value = all;
  });
}

export function addSchemas(added: File[]): void {
  const all = [...new Map([...schemas.value, ...added].map((file) => [file.name, file])).values()];
  const hasFiles = files.value.length > 0;
  batch(() => {
    // Without a file, it is open which of the two is wanted.
    if (!hasFiles || format.value === "xml") setTarget("check", undefined, { schemas: all });
    if (!hasFiles || format.value === "csv") setTarget("schema", undefined, { schemas: all });
  });
  notice.value = hasFiles ? undefined : { cause: "The schema is loaded. Now add the CSV file, or the XML to check." };
}

export function removeSchemas(removed: File[]): void {
  choose({ schemas: schemas.value.filter((file) => !removed.includes(file)) });
}

/** Settings may name some of the files as further tables, or as a sample. */
export async function openSettings(config: File | undefined): Promise<void> {
  if (config) await loadSettings(config);
  const others = files.value.length > 1 ? takeTablesFromFiles() : files.value;
  if (others !== files.value) await openFiles(others);
}

/** Gives the mapping, if this is a workbook of related tables. */
async function openData(data: InputFile[]): Promise<File | undefined> {
  const hadFiles = files.value.length > 0;
  await openFiles(data);
  if (files.value !== data) return undefined;
  if (hadFiles && hasChoices.value) {
    notice.value = { cause: "Your earlier settings still apply.", offer: { label: "Clear them", act: clearChoices } };
  }
  const { file, start } = shown.value!;
  return data.length === 1 && start.isPacked ? mappingIn(file) : undefined;
}

async function sortOut(all: InputFile[]): Promise<void> {
  const awaited = files.value.length > 0 ? all.filter(({ name }) => missingAttachments.value.includes(name)) : [];
  const given = all.filter((file) => !awaited.includes(file));
  const ofKind = (pattern: RegExp): Promise<File[]> =>
    Promise.all(given.filter(({ name }) => pattern.test(name)).map(asFile));
  const data = given.filter(({ name }) => !/\.(xsd|dtd|json)$/i.test(name));
  const [newSchemas, [newDtd], [config]] = await Promise.all([
    ofKind(/\.xsd$/i),
    ofKind(/\.dtd$/i),
    ofKind(/\.json$/i),
  ]);
  if (awaited.length > 0) attach(awaited);
  const mapping = data.length > 0 ? await openData(data) : undefined;
  if (newDtd) choose({ dtd: newDtd });
  if (newSchemas.length > 0) addSchemas(newSchemas);
  await openSettings(config ?? mapping);
}

/** New data takes the place of the old, and keeps the settings. */
export async function receive(given: (File | FileSystemEntry)[]): Promise<void> {
  if (isRunning.value) return;
  notice.value = undefined;
  const slow = setTimeout(() => (notice.value = { cause: "Opening…" }), 500);
  try {
    const { files: all, leftOut } = await unpack(given).finally(() => clearTimeout(slow));
    notice.value = all.length > 0 ? undefined : { cause: "There are no files in it.", isError: true };
    await sortOut(all);
    if (leftOut.length === 0) return;
    const cause = `Left out ${counted(leftOut.length, "file")} of other kinds: ${listed(leftOut)}.`;
    notice.value = { ...notice.value, cause: [notice.value?.cause, cause].filter(Boolean).join(" ") };
  } catch (error) {
    notice.value = { cause: `It was not opened: ${problemOf(error).cause}.`, isError: true };
  }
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
