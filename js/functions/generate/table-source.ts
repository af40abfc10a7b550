// A table as a Source, whether it was given as CSV or as objects.
import { RowtreeError } from "../../base/errors.js";
import type { Run } from "../../engine/run.js";
import { isPlainObject } from "../../base/declare.js";
import type { Input } from "../../io/input/input.js";
import { asBytes, destroy, readIterable } from "../../io/sources/readings.js";
import { CHUNK_BYTES, LazySource, type Reading, type Source } from "../../io/sources/source.js";
import { type Column, headingLine, requireRow, type Row, rowLine } from "./object-rows.js";
import { type MappingOptions, mappingForCore } from "./options.js";

/** CSV, or objects with a member for each column. */
export type Table = Source | Iterable<object> | AsyncIterable<object>;

type Items = Iterable<unknown> | AsyncIterable<unknown>;

/** An iterable can be read only once, so its columns are those of its first rows, and those that the mapping names. */
const SAMPLED_ROWS = 10_000;

/** How `rowLine` writes. Every object is a row, so that a row's number is its place in the table. */
const DIALECT = {
  delimiter: ",",
  quote: '"',
  escape: undefined,
  lineEnding: "lf",
  comment: undefined,
  headerRows: 1,
  keepEmptyRows: true,
};

/** Only its first item tells whether an async iterable gives chunks or rows. */
export function mayHoldRows(table: unknown): table is Items {
  if (typeof table !== "object" || table === null || asBytes(table) || "getReader" in table) return false;
  if ("readableObjectMode" in table) return table.readableObjectMode === true;
  return Symbol.iterator in table || Symbol.asyncIterator in table;
}

/** Names are matched without regard to letter case and outer spaces. */
const fold = (name: string): string => name.trim().toLowerCase();

function namedColumns({ links = {}, keys = {}, when = {}, documents }: MappingOptions): string[] {
  const linked = Object.values(links).flatMap((link) =>
    typeof link === "string" ? link : "sum" in link ? link.sum : [],
  );
  const by = typeof documents === "object" ? [documents.by] : [];
  return [...linked, ...Object.values(keys).flat(), ...Object.values(when), ...by];
}

/** The mark by which the core will read each column, found as cpp/table/fields.cpp finds it. */
function decimalMarksOf(names: readonly string[], options: MappingOptions): (string | undefined)[] {
  const folded = names.map(fold);
  const columnOf = (name: string): number => (names.includes(name) ? names.indexOf(name) : folded.indexOf(fold(name)));
  const marks = names.map(() => options.decimalMark);
  const renamed = new Map<string, number>();
  for (const [at, { name, heading, position, decimalMark }] of (options.fields ?? []).entries()) {
    const column = (options.matchBy ?? "heading") === "heading" ? columnOf(heading ?? name) : (position ?? at + 1) - 1;
    renamed.set(fold(name), column);
    if (column in marks) marks[column] = decimalMark ?? marks[column];
  }
  for (const [name, { decimalMark }] of Object.entries(options.overrides ?? {})) {
    const column = columnOf(name) >= 0 ? columnOf(name) : (renamed.get(fold(name)) ?? -1);
    if (column in marks) marks[column] = decimalMark ?? marks[column];
  }
  return marks;
}

function columnsOf(sample: readonly unknown[], isWholeTable: boolean, options: MappingOptions): Column[] {
  const names = new Set<string>();
  for (const [at, row] of sample.entries()) for (const name of Object.keys(requireRow(row, at + 1))) names.add(name);
  const named = new Map(namedColumns(options).map((name) => [fold(name), name]));
  const seen = new Set([...names].map(fold));
  const renames = Object.keys(options.overrides ?? {}).length > 0 || options.fields !== undefined;
  if (!isWholeTable && !renames) for (const [folded, name] of named) if (!seen.has(folded)) names.add(name);
  const marks = decimalMarksOf([...names], options);
  return [...names].map((name, at) => ({
    name,
    hasDecimalComma: marks[at] === ",",
    isUsed: options.autoLink || renames || named.has(fold(name)),
  }));
}

/** `named` has the folded names that the mapping uses. */
function refuseNewMembers(
  row: Row,
  known: ReadonlySet<string>,
  named: ReadonlySet<string>,
  autoLink: boolean,
  line: number,
): void {
  const name = Object.keys(row).find((key) => !known.has(key) && (autoLink || named.has(fold(key))));
  if (name === undefined) return;
  const advice = named.has(fold(name))
    ? "and the mapping or an earlier row spells it differently; spell it one way"
    : "so `autoLink` could not link it; name it in `links`";
  const reason = `none of the first ${SAMPLED_ROWS} rows has the member ${JSON.stringify(name)}, ${advice}, or give the rows as an array`;
  throw new RowtreeError({ code: "GENERATE_BAD_ROW", reason, line });
}

async function* csvOf(
  sample: readonly unknown[],
  rest: Items | undefined,
  options: MappingOptions,
): AsyncGenerator<string> {
  const columns = columnsOf(sample, rest === undefined, options);
  if (columns.length === 0) return;
  const known = new Set(columns.map(({ name }) => name));
  const named = new Set(namedColumns(options).map(fold));
  let text = headingLine(columns);
  let rowNumber = 0;
  const isFullWith = (item: unknown): boolean => {
    const row = requireRow(item, ++rowNumber);
    if (rowNumber > sample.length) refuseNewMembers(row, known, named, options.autoLink, rowNumber);
    text += rowLine(row, columns, rowNumber);
    return text.length >= CHUNK_BYTES;
  };
  const take = (): string => {
    const full = text;
    text = "";
    return full;
  };
  for (const item of sample) if (isFullWith(item)) yield take();
  for await (const item of rest ?? []) if (isFullWith(item)) yield take();
  yield text;
}

async function* each(items: Items): AsyncGenerator<unknown, void> {
  yield* items;
}

async function* chain(first: Items, rest: Items): AsyncGenerator<unknown, void> {
  yield* first;
  yield* rest;
}

export class TableSource {
  readonly source: Source;
  #options!: MappingOptions;
  #holdsRows = false;

  constructor(table: unknown) {
    this.source = mayHoldRows(table)
      ? new LazySource({ open: (signal) => this.#open(table, signal), discard: () => destroy(table) })
      : (table as Source);
  }

  /** The options for a job on `input`, which was made from `source`. */
  async optionsForCore(run: Run, options: MappingOptions, input: Input): Promise<object> {
    const forCore = await mappingForCore(run, options);
    this.#options = options;
    await input.open(run);
    return this.#holdsRows ? { ...forCore, ...DIALECT, decimalMark: options.decimalMark ?? "." } : forCore;
  }

  async #open(table: Items, signal: AbortSignal): Promise<Reading> {
    if (Array.isArray(table)) {
      this.#holdsRows = true;
      return Object.assign(readIterable(csvOf(table, undefined, this.#options)), { isRepeatable: true });
    }
    const items = each(table);
    const close = (): unknown => (destroy(table), items.return());
    const sample: unknown[] = [];
    let next = await items.next();
    this.#holdsRows = isPlainObject(next.value) || !(Symbol.asyncIterator in table);
    // An iterable may hand out one object again and again, changed each time.
    for (
      ;
      !next.done && this.#holdsRows && sample.length < SAMPLED_ROWS && !signal.aborted;
      next = await items.next()
    ) {
      sample.push(isPlainObject(next.value) ? { ...next.value } : next.value);
    }
    const rest = next.done ? undefined : chain([next.value], items);
    return Object.assign(readIterable(this.#holdsRows ? csvOf(sample, rest, this.#options) : (rest ?? items)), {
      close,
    });
  }
}
