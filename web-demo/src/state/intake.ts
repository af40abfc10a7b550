// Files as they arrive, by drop, dialog or paste. Schemas, rules and DTDs are told from data by their extension.
import { batch } from "@preact/signals";
import type { Recipe } from "rowtree";
import { detectFormat, listRecipes } from "rowtree/worker";
import { asFile, type InputFile } from "../files/input-file.js";
import { type Member, openFolders, sortMembers } from "../files/folders.js";
import { hasMappingSheet, isMappingFile } from "../files/related-tables.js";
import { SETTINGS_FILE } from "../job/code.js";
import { readStart, type Start } from "../files/start.js";
import { problemOf } from "../job/problem.js";
import { formatOf, type Settings, type Target, targetsFrom } from "../job/settings.js";
import { counted, listed } from "../words.js";
import { isRunning } from "./exporting.js";
import { inspectTree } from "./inspections.js";
import { missingAttachments } from "./mapping.js";
import { constants, wantedParams } from "./options.js";
import { chooseRecipe, recipeFor, recipeForPdfs } from "./recipes.js";
import {
  allSettings,
  attach,
  attachments,
  carriedOver,
  choose,
  clearChoices,
  files,
  fittingTargets,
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
import { holdsSettings, loadSettings, takeTablesFromFiles } from "./settings-file.js";

const MOST_FILES_FOR_A_GUESS = 25;
const RULES = /\.sch$/i;
const BESIDE_DATA = /\.(xsd|sch|dtd)$/i;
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

/** A workbook's sheets can be converted one by one too. */
async function targetsOfRelatedTables(
  all: InputFile[],
  { file, isPacked, syntax: read }: Start,
): Promise<Target[] | undefined> {
  if (read !== "csv") return undefined;
  if (all.some(isMappingFile)) return ["roundTrip"];
  const isWorkbook = all.length === 1 && isPacked && (await hasMappingSheet(file));
  return isWorkbook ? ["roundTrip", ...targetsFrom("csv")] : undefined;
}

/** The format is that of most files, and the first sound one of those is shown. */
async function openFiles(all: InputFile[], mayRecognise = false): Promise<void> {
  const first = (all.length > 1 ? all.filter((file) => !isMappingFile(file)) : all).slice(0, MOST_FILES_FOR_A_GUESS);
  const starts = await Promise.all(first.map((file) => readStart(file).catch(() => undefined)));
  const readable = starts.filter((start) => start !== undefined);
  const sound = readable.filter(({ bytes, isDamaged }) => bytes.length > 0 && !isDamaged);
  const [xml, csv] = ["xml", "csv"].map((kind) => sound.filter((start) => formatOf(start.syntax) === kind));
  const start = (xml!.length > csv!.length ? xml![0] : csv!.length > xml!.length ? csv![0] : sound[0]) ?? readable[0];
  // That says why it cannot be read.
  if (!start) return showFile(all[0]!);
  const pdf = start.syntax === "xml" ? readable.find(({ isPdf }) => isPdf) : undefined;
  const startWithRecipe = pdf || (mayRecognise && start.syntax === "xml") ? await recognise(pdf ?? start) : undefined;
  const fitting: Target[] | undefined = pdf ? ["tables"] : await targetsOfRelatedTables(all, start);
  show(first[starts.indexOf(start)]!, start, () => {
    setSyntax(start.syntax);
    readAs.value = undefined;
    fittingTargets.value = fitting;
    files.value = all;
    if (fitting?.[0] === "roundTrip") setTarget("roundTrip");
    startWithRecipe?.();
  });
}

/** The recipe that the page chose unasked, and may so take back. */
let recognised: string | undefined;

/** Null for a file that no recipe reads, and nothing for one that cannot be read at all. */
async function recipeOf({ file, isPdf }: Start): Promise<Recipe | null | undefined> {
  if (isPdf) return recipeForPdfs(await listRecipes());
  const found = await inspectTree(file, { sampleBytes: ROOT_BYTES, previewRows: 0 }).catch(() => undefined);
  return found && (recipeFor(await listRecipes(), found.root.namespace) ?? null);
}

/** Gives what starts a statement or an invoice with its recipe, and a batch of them as one workbook. */
async function recognise(start: Start): Promise<() => void> {
  const found = await recipeOf(start);
  const fitting = found ?? undefined;
  return () => {
    const wasRecognised = recognised !== undefined && allSettings.value.recipe === recognised;
    const isFresh = !hasChoices.value && (target.value === "table" || start.isPdf);
    if (found === undefined || fitting?.name === allSettings.value.recipe) return;
    // Nothing but its recipe reads a PDF.
    if (!(wasRecognised || isFresh || start.isPdf)) return;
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
export function addSchemas(added: File[], replaces = format.value === "xml" && target.value !== "treeSchema"): void {
  const newRules = added.filter(({ name }) => RULES.test(name));
  const newSchemas = added.filter((file) => !newRules.includes(file));
  const all = {
    schemas: joined(schemas.value, newSchemas, replaces && newSchemas.length > 0),
    rules: joined(rules.value, newRules, replaces),
  };
  const hasFiles = files.value.length > 0;
  batch(() => {
    // Without a file, it is open which of the two is wanted.
    const mapsTree = hasFiles && (target.value === "treeSchema" || syntax.value === "json");
    if (!hasFiles || format.value === "xml") setTarget(mapsTree ? "treeSchema" : "check", undefined, all);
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

async function openData(data: InputFile[], beside: InputFile[] = []): Promise<void> {
  const hadFiles = files.value.length > 0;
  await openFiles(data, beside.length === 0);
  if (files.value !== data) return;
  if (hadFiles) carryOver(beside);
  if (hadFiles && hasChoices.value && settings.value.recipe !== (recognised ?? null)) {
    notice.value = { cause: "Your earlier settings still apply.", offer: { label: "Clear them", act: clearChoices } };
  }
  if (target.value === "roundTrip")
    notice.value = { cause: "These tables were made from XML, so they are put together as that XML again." };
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
  for (const file of given)
    if (!(isMappingFile(file) && given.length > 1) && (await holdsSettings(file))) configs.push(file);
  const data = given.filter((file) => !BESIDE_DATA.test(file.name) && !configs.includes(file));
  const [newSchemas, [newDtd]] = await Promise.all([ofKind(/\.(xsd|sch)$/i), ofKind(/\.dtd$/i)]);
  const config = configs[0] && (await asFile(configs[0]));
  const waiting = early?.settings === allSettings.value ? { ...early, syntax: syntax.value } : undefined;
  if (awaited.length > 0) attach(awaited);
  if (data.length > 0) await openData(data, [...awaited, ...configs, ...newSchemas]);
  if (newDtd) choose({ dtd: newDtd });
  if (newSchemas.length > 0) addSchemas(newSchemas, data.length > 0 || undefined);
  await openSettings(config ?? (waiting?.syntax === syntax.value ? undefined : waiting?.config), config !== undefined);
}

/** The data of folders and zips, and what serves it. Whether their PDFs are data depends on the recipe. */
async function chooseAmong(members: Member[]): Promise<{ taken: InputFile[]; leftOut: string[] }> {
  if (members.length === 0) return { taken: [], leftOut: [] };
  let { data, others } = await sortMembers(members);
  const pdf = others.find(({ name }) => /\.pdf$/i.test(name));
  const start = pdf && (await readStart(data[0] ?? pdf).catch(() => undefined));
  const recipe = start?.syntax === "xml" && (await recipeOf(start));
  if (recipe) ({ data, others } = await sortMembers(members, recipe.name));
  const serving = others.filter(
    (file) => BESIDE_DATA.test(file.name) || isMappingFile(file) || file.name === SETTINGS_FILE,
  );
  // Each then says why it cannot be read.
  if (data.length + serving.length === 0) return { taken: others, leftOut: [] };
  return {
    taken: [...data, ...serving],
    leftOut: others.filter((file) => !serving.includes(file)).map(({ name }) => name),
  };
}

/** New data takes the place of the old, and keeps the settings. */
export async function receive(given: (File | FileSystemEntry)[]): Promise<void> {
  if (isRunning.value) return;
  notice.value = undefined;
  const slow = setTimeout(() => (notice.value = { cause: "Opening…" }), 500);
  try {
    const { loose, members } = await openFolders(given);
    const { taken, leftOut } = await chooseAmong(members);
    const all = [...loose, ...taken];
    clearTimeout(slow);
    notice.value = all.length > 0 ? undefined : { cause: "There are no files in it.", isError: true };
    await sortOut(all);
    if (leftOut.length === 0) return;
    const cause = `Left out ${counted(leftOut.length, "file")} of other kinds: ${listed(leftOut)}.`;
    notice.value = { ...notice.value, cause: [notice.value?.cause, cause].filter(Boolean).join(" ") };
  } catch (error) {
    clearTimeout(slow);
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
