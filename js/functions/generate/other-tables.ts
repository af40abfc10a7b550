// The option `tables`: each as an input of the job, with its own reading options.
import { didYouMean, isPlainObject } from "../../base/declare.js";
import { type Message, type Place, RowtreeError, UNNAMED } from "../../base/errors.js";
import { fileStemOf } from "../../base/file-names.js";
import { badOption, parseOptions } from "../../base/parse-options.js";
import { archiveOf, tableIn } from "../../engine/containers.js";
import { withExtension } from "../../engine/conversion.js";
import type { Job, JobInput } from "../../engine/job.js";
import type { Run } from "../../engine/run.js";
import { likelyTables, listSome } from "../../io/file-kinds.js";
import { isUnzippedWorkbook } from "../../io/input/format.js";
import { Input } from "../../io/input/input.js";
import { TableSource } from "../table-source.js";
import { type MappingOptions, readingOptions } from "./options.js";
import { sheetNamesOf } from "./sheet-names.js";
import type { OtherTable } from "./types.js";

const MAIN = "main";

/** How the main table is written, rather than what it holds. The others are taken to be written alike. */
const INHERITED = new Set(
  `delimiter quote escape lineEnding comment trim types sampleRows decimalMark dateFormat locale nullValues
  unescapeFormulas findTable keepTotals hidden keepCurrencies onInvalidRow params now timeZone`.split(/\s+/),
);

/** These are about the run, whichever table raises them. */
const OF_ALL_TABLES = ["onInvalidRow", "params", "now", "timeZone"];

type Named = OtherTable & { name: string };

function check({ name, parent, on, rowElement, source, encoding }: Named, tables: Record<string, OtherTable>): void {
  const refuse = (member: string, cause: string): Error => badOption(`tables.${name}${member}`, cause);
  if (name === MAIN) throw refuse("", "cannot be given, as that is the name of the source itself");
  if (encoding && source === undefined) throw refuse(".encoding", "applies only to a source of the table's own");
  if (parent === undefined) {
    if (rowElement === undefined)
      throw refuse("", "needs a rowElement to fill, a parent to add its columns to, or both");
    if (on !== undefined) throw refuse(".on", "needs a parent to be joined to");
    return;
  }
  const names = [MAIN, ...Object.keys(tables)];
  if (!names.includes(parent))
    throw refuse(".parent", `must be one of ${names.join(", ")}${didYouMean(parent, names)}`);
  if (on === undefined || (typeof on === "object" && Object.keys(on).length === 0)) {
    throw refuse(".on", "must name the columns that it has in common with its parent");
  }
  if (rowElement !== undefined && parent !== MAIN && tables[parent]?.rowElement === undefined) {
    throw refuse(".parent", `is ${parent}, a lookup, which makes no elements to put rows under`);
  }
}

function parentsFirst(tables: Record<string, OtherTable>): Named[] {
  const waiting = Object.entries(tables).map(([name, table]) => ({ ...table, name }));
  for (const table of waiting) check(table, tables);
  const placed = new Map<string, Named>();
  while (placed.size < waiting.length) {
    const ready = waiting.filter(
      ({ name, parent = MAIN }) => !placed.has(name) && (parent === MAIN || placed.has(parent)),
    );
    if (ready.length === 0) throw badOption("tables", "has tables that are each other's parents");
    for (const table of ready) placed.set(table.name, table);
  }
  return [...placed.values()];
}

async function inputOf(run: Run, { name, sheet, entry }: Named, main: Input): Promise<JobInput> {
  const found = await tableIn(run, main, sheet ?? entry ?? name);
  if (found) return found;
  throw badOption(
    `tables.${name}.source`,
    "is missing, and the main source is not a workbook, zip or folder that could hold the table",
  );
}

async function isWorkbook(run: Run, input: Input): Promise<boolean> {
  return (await archiveOf(run, input))?.isDocument ?? isUnzippedWorkbook(await input.identify(run));
}

/** In a zip it is the one table that is none of the other tables. */
async function mainAmong(
  run: Run,
  main: Input,
  others: JobInput[],
  rootTable: string | undefined,
): Promise<JobInput | undefined> {
  const archive = await archiveOf(run, main);
  if (!archive || archive.isDocument) return undefined;
  const isTaken = (member: string): boolean =>
    others.some(({ name }) => name === member || name.endsWith(`/${member}`));
  const left = likelyTables(archive.members.filter(({ name }) => !isTaken(name)));
  if (left.length > 1 && rootTable !== undefined) {
    const rootFile = fileStemOf(rootTable);
    const spare = left.filter(({ name }) => withExtension(name.replace(/^.*\//, ""), "") !== rootFile);
    const cause = `the mapping has no table for ${listSome(spare)}; move what does not belong out of the ${archive.kind}`;
    throw new RowtreeError({ code: "ZIP_MANY_MEMBERS", cause, file: main.name });
  }
  return left.length === 1 ? tableIn(run, main, left[0]!.name) : undefined;
}

/** The name of the main table, if the mapping is one of a document's related tables. */
export function rootTableOf({ root, exactCells, overrides, tables = {} }: MappingOptions): string | undefined {
  const isRelated =
    (exactCells && overrides?._id !== undefined) ||
    Object.values(tables).some(({ on }) => isPlainObject(on) && on._parent === "_id");
  return isRelated ? root?.replace(/^.*:/, "") : undefined;
}

/** A stored mapping's `tables` cannot be changed, so there the remedies stay those that the tables inherit. */
export function aimsOf(tables: { name?: string; sheet?: unknown }[], isStored: boolean): Job["aims"] {
  const aimAt = (name: string, sheet: unknown) => (message: Partial<Message> & Place & { code?: string }) => {
    if (typeof sheet === "string" && message.line && !message.subject)
      message.cause = `in the sheet ${JSON.stringify(sheet)}, ${message.cause}`;
    // `sheet` would convert that sheet alone, without the mapping.
    if (isStored && message.code === "XLSX_NO_SHEET") {
      message.cause += "; the mapping needs that name, so rename the sheet back";
      message.remedies = [];
    }
    for (const remedy of isStored ? [] : (message.remedies ?? [])) {
      const isOwn = Object.hasOwn(readingOptions, remedy.option) && !OF_ALL_TABLES.includes(remedy.option);
      if (isOwn) remedy.option = `tables.${name}.${remedy.option}`;
    }
  };
  return new Map(tables.map(({ name, sheet }) => [name!, aimAt(name!, sheet)]));
}

/** `atHand` has the inputs of tables that name no source. */
export async function openTables(
  run: Run,
  options: MappingOptions,
  main: Input,
  atHand: Readonly<Record<string, Input>> = {},
): Promise<{ tables: object[]; input: JobInput; others: Record<string, JobInput>; sheet?: string | number }> {
  const inherited = Object.fromEntries(Object.entries(options).filter(([name]) => INHERITED.has(name)));
  const tables: object[] = [];
  const others = new Map<string, JobInput>();
  const fromMain: JobInput[] = [];
  const rootTable = rootTableOf(options);
  const sheets = sheetNamesOf(rootTable === undefined ? [] : [rootTable, ...Object.keys(options.tables ?? {})]);
  // A sheet may bear another table's name. The workbook then says whose it is, if its mapping has `exactCells`.
  if (options.exactCells && [...sheets].some(([table, sheet]) => sheet !== table && sheets.has(sheet))) sheets.clear();
  try {
    for (const table of parentsFirst(options.tables ?? {})) {
      const { name, source, parent, on = [], rowElement, encoding, entry, ...given } = table;
      let reading: object = parseOptions(readingOptions, { ...inherited, ...given });
      if (source === undefined && Object.hasOwn(atHand, name)) {
        others.set(name, atHand[name]!);
      } else if (source === undefined && (await isWorkbook(run, main))) {
        others.set(name, main);
        reading = { ...reading, sheet: given.sheet ?? entry ?? sheets.get(name) ?? name };
      } else if (source === undefined) {
        reading = { ...reading, sheet: options.sheet };
        fromMain.push(await inputOf(run, table, main));
        others.set(name, fromMain.at(-1)!);
      } else {
        const own = new TableSource(
          encoding ? { name: (source as { name?: string }).name ?? name, data: source, encoding } : source,
        );
        const input = new Input(own.source, main.expected);
        if (input.name === UNNAMED) input.name = name;
        others.set(name, input);
        reading = await own.open({ run, inputs: [input] }, reading);
        reading = { ...reading, sheet: given.sheet ?? ((await isWorkbook(run, input)) ? 1 : undefined) };
      }
      const pairs =
        typeof on === "string" || Array.isArray(on)
          ? [on].flat().map((column) => [column, column])
          : Object.entries(on);
      tables.push({ ...reading, name, parent, rowElement, on: Object.fromEntries(pairs) as object });
    }
    const isOpen = fromMain.length > 0 && options.sheet === undefined && options.entry === undefined;
    const input = isOpen ? await mainAmong(run, main, fromMain, rootTable) : undefined;
    // Where a workbook holds the other tables, the main one is its first sheet.
    const holdsAll = [...others.values()].includes(main) || (rootTable !== undefined && (await isWorkbook(run, main)));
    const sheet = options.sheet ?? (holdsAll ? 1 : undefined);
    return { tables, input: input ?? main, others: Object.fromEntries(others), sheet };
  } catch (error) {
    for (const input of others.values()) input.close();
    throw error;
  }
}
