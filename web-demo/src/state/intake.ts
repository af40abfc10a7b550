// Files as they arrive, by drop, dialog or paste. Schemas, rules and DTDs are told from data by their extension.
import { batch } from "@preact/signals";
import { detectFormat, listRecipes } from "rowtree/worker";
import { asFile, type InputFile } from "../files/input-file.js";
import { unpack } from "../files/packs.js";
import { readStart, type Start } from "../files/start.js";
import { problemOf } from "../job/problem.js";
import { formatOf, type Settings } from "../job/settings.js";
import { counted, listed } from "../words.js";
import { isRunning } from "./exporting.js";
import { inspectTree, missingAttachments } from "./inspections.js";
import { constants, wantedParams } from "./options.js";
import { chooseRecipe, recipeFor } from "./recipes.js";
import {
  allSettings,
  attach,
  attachments,
  carriedOver,
  choose,
  clearChoices,
  files,
  format,
  hasChoices,
  markSaved,
  notice,
  readAs,
  rules,
  scansWholeFile,
  schemas,
  setSyntax,
  setTarget,
  settings,
  shown,
  syntax,
  target,
} from "./session.js";
import { holdsSettings, loadSettings } from "./settings-file.js";
import { mappingIn, takeTablesFromFiles } from "./way-back.js";

const MOST_FILES_FOR_A_GUESS = 25;
const RULES = /\.sch$/i;
/** A root element lies within this much of a document. */
const ROOT_BYTES = 2 ** 16;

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
async function openFiles(all: InputFile[], mayRecognise = false): Promise<void> {
  const first = all.slice(0, MOST_FILES_FOR_A_GUESS);
  const starts = await Promise.all(first.map((file) => readStart(file).catch(() => undefined)));
  const readable = starts.filter((start) => start !== undefined);
  const sound = readable.filter(({ bytes, isDamaged }) => bytes.length > 0 && !isDamaged);
  const [xml, csv] = ["xml", "csv"].map((kind) => sound.filter((start) => formatOf(start.syntax) === kind));
  const start = (xml!.length > csv!.length ? xml![0] : csv!.length > xml!.length ? csv![0] : sound[0]) ?? readable[0];
  // That says why it cannot be read.
  if (!start) return showFile(all[0]!);
  const startWithRecipe = mayRecognise && start.syntax === "xml" ? await recognise(start) : undefined;
  show(first[starts.indexOf(start)]!, start, () => {
    setSyntax(start.syntax);
    readAs.value = undefined;
    files.value = all;
    startWithRecipe?.();
  });
}

/** The recipe that the page chose unasked, and may so take back. */
let recognised: string | undefined;

/** Gives what starts a statement or an invoice with its recipe, and a batch of them as one workbook. */
async function recognise({ file }: Start): Promise<() => void> {
  const found = await inspectTree(file, { sampleBytes: ROOT_BYTES, previewRows: 0 }).catch(() => undefined);
  const fitting = recipeFor(await listRecipes(), found?.root.namespace);
  return () => {
    const wasRecognised = recognised !== undefined && allSettings.value.recipe === recognised;
    const isFresh = !hasChoices.value && target.value === "table";
    if (!found || fitting?.name === allSettings.value.recipe || !(wasRecognised || isFresh)) return;
    recognised = fitting?.name;
    if (fitting && files.value.length > 1) setTarget("workbook", undefined, { combines: true });
    chooseRecipe(fitting);
    if (isFresh) markSaved();
  };
}

/** In place of any of the same name. To check new data, they replace all that came with earlier data. */
function joined(old: File[], added: File[], replaces: boolean): File[] {
  const kept = old.filter((file) => !(replaces && carriedOver.value.includes(file)));
  return [...new Map([...kept, ...added].map((file) => [file.name, file])).values()];
}

/** Takes rule files too. */
export function addSchemas(added: File[], replaces = format.value === "xml"): void {
  const newRules = added.filter(({ name }) => RULES.test(name));
  const newSchemas = added.filter((file) => !newRules.includes(file));
  const all = {
    schemas: joined(schemas.value, newSchemas, replaces && newSchemas.length > 0),
    rules: joined(rules.value, newRules, replaces),
  };
  const hasFiles = files.value.length > 0;
  batch(() => {
    // Without a file, it is open which of the two is wanted.
    if (!hasFiles || format.value === "xml") setTarget("check", undefined, all);
    if (!hasFiles || format.value === "csv") setTarget("schema", undefined, all);
  });
  notice.value = hasFiles ? undefined : { cause: "The schema is loaded. Now add the CSV file, or the XML to check." };
}

export function removeSchemas(removed: File[]): void {
  const stays = (file: File): boolean => !removed.includes(file);
  choose({ schemas: schemas.value.filter(stays), rules: rules.value.filter(stays) });
}

/** Settings that came before any data. Some would fit a table as well as a tree. */
let early: { config: File; settings: Settings } | undefined;

/** Settings may name some of the files as further tables, or as a sample. */
export async function openSettings(config: File | undefined, mayBeData = false): Promise<void> {
  const asData = { label: "Convert it instead", act: () => void openData([config!]) };
  if (config) await loadSettings(config, mayBeData ? asData : undefined);
  early = config && files.value.length === 0 ? { config, settings: allSettings.value } : undefined;
  const others = files.value.length > 1 ? takeTablesFromFiles() : files.value;
  if (others === files.value) return;
  // At once, or a quick click would convert the further tables as data.
  files.value = others;
  await openFiles(others);
}

/** What came with the earlier data may not hold for the new. `fresh` came with the new. */
function carryOver(fresh: InputFile[]): void {
  const old = [...schemas.value, ...rules.value, ...attachments.value].filter((file) => !fresh.includes(file));
  const hasOldParams =
    constants.value.length > 0 || (wantedParams.value.length > 0 && settings.value.params !== undefined);
  if (old.length > 0 || hasOldParams) choose({ carriedOver: old, hasOldParams });
}

/** Gives the mapping, if this is a workbook of related tables. */
async function openData(data: InputFile[], beside: InputFile[] = []): Promise<File | undefined> {
  const hadFiles = files.value.length > 0;
  await openFiles(data, beside.length === 0);
  if (files.value !== data) return undefined;
  if (hadFiles) carryOver(beside);
  if (hadFiles && hasChoices.value && settings.value.recipe !== (recognised ?? null)) {
    notice.value = { cause: "Your earlier settings still apply.", offer: { label: "Clear them", act: clearChoices } };
  }
  const { file, start } = shown.value!;
  return data.length === 1 && start.isPacked ? mappingIn(file) : undefined;
}

async function sortOut(all: InputFile[]): Promise<void> {
  const { tables = {} } = settings.value;
  const ofTables = Object.values(tables).map(({ source }) => source);
  const isAwaited = ({ name }: InputFile): boolean =>
    missingAttachments.value.includes(name) ||
    (ofTables.includes(name) && !files.value.some((each) => each.name === name));
  const awaited = files.value.length > 0 ? all.filter(isAwaited) : [];
  const given = all.filter((file) => !awaited.includes(file));
  const ofKind = (pattern: RegExp): Promise<File[]> =>
    Promise.all(given.filter(({ name }) => pattern.test(name)).map(asFile));
  const configs: InputFile[] = [];
  for (const file of given) if (await holdsSettings(file)) configs.push(file);
  const data = given.filter((file) => !/\.(xsd|sch|dtd)$/i.test(file.name) && !configs.includes(file));
  const [newSchemas, [newDtd]] = await Promise.all([ofKind(/\.(xsd|sch)$/i), ofKind(/\.dtd$/i)]);
  const config = configs[0] && (await asFile(configs[0]));
  const waiting = early?.settings === allSettings.value ? { ...early, syntax: syntax.value } : undefined;
  if (awaited.length > 0) attach(awaited);
  const mapping = data.length > 0 ? await openData(data, [...awaited, ...configs, ...newSchemas]) : undefined;
  if (newDtd) choose({ dtd: newDtd });
  if (newSchemas.length > 0) addSchemas(newSchemas, data.length > 0 || format.value === "xml");
  await openSettings(
    config ?? mapping ?? (waiting?.syntax === syntax.value ? undefined : waiting?.config),
    config !== undefined,
  );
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

export async function receiveText(text: string): Promise<void> {
  const extension = await detectFormat(new Blob([text]));
  return receive([new File([text], `pasted.${extension}`)]);
}

/** A stray paste must not replace the file that is being worked on. */
export function receivePasted(open: () => Promise<void>): void {
  if (files.value.length === 0) return void open();
  notice.value = {
    cause: "What you pasted was not opened.",
    offer: { label: "Open it instead", act: () => void open() },
  };
}
