// One config with which an XML document becomes a table, and that table the document again.
import { isForBothWays, withEveryRow } from "../base/both-ways.js";
import { commonOptions, type CommonOptions } from "../base/common-options.js";
import { type Remedy, RowtreeError } from "../base/errors.js";
import { looksGuarded } from "../base/formula-guard.js";
import { optionError } from "../base/parse-options.js";
import { Run } from "../engine/run.js";
import type { Source } from "../io/sources/source.js";
import { convert, readXml } from "./convert/index.js";
import { inspectXml } from "./flatten/inspect-xml.js";
import { inspectXmlOptions, xmlTableOptions, type XmlToCsvOptions } from "./flatten/options.js";
import type { InspectedElement, RecordCandidate, XmlInspection } from "./flatten/types.js";
import { differenceOf, type Fingerprint, fingerprintOf } from "./same-document.js";
import { splitXml } from "./split/index.js";
import { xmlOptions } from "./xml-options.js";

const TO_CSV = [
  "nodePath",
  "columns",
  "joinWith",
  "escapeFormulas",
  "outsideValues",
  "otherValues",
  "mixedContent",
  "nested",
  "pivot",
];
const TO_XML = [
  "layout",
  "root",
  "rowElement",
  "links",
  "keepEmpty",
  "prolog",
  "exactCells",
  "findTable",
  "unescapeFormulas",
];
const JOIN_WITH = xmlTableOptions.joinWith.default;

/** Of a saved config, leaves out the options of the other way. */
export function forThisWay(reads: string | undefined, options: object): object {
  if (!isForBothWays(options)) return options;
  const others = reads === "xml" ? TO_XML : TO_CSV;
  return Object.fromEntries(Object.entries(withEveryRow(options)).filter(([name]) => !others.includes(name)));
}

const localOf = (name: string): string => name.replace(/^.*:|\[.*/gs, "");

/** The shallowest element that the path's names end in, after its ancestors. */
function findRecord(root: InspectedElement, nodePath: string): InspectedElement[] | undefined {
  const names = nodePath.split("//").at(-1)?.split("/").filter(Boolean).map(localOf) ?? [];
  const chains = [[root]];
  for (const chain of chains) {
    if (names.every((name, at) => localOf(chain.at(at - names.length)?.name ?? "") === name)) return chain;
    for (const child of chain.at(-1)?.children ?? []) chains.push([...chain, child]);
  }
  return undefined;
}

const isWithin = (path: string, stem: string): boolean => `${path}/`.startsWith(`${stem}/`);

/** A split link repeats the value's own element, so nothing else may repeat above that, or lie in it. */
function canSplit(path: string, { columns, repeatedPaths }: RecordCandidate): boolean {
  const element = path.replace(/\/@[^/]*$/, "");
  return (
    repeatedPaths.filter((stem) => isWithin(path, stem)).join() === element &&
    columns.filter((column) => isWithin(column.path, element)).length === 1
  );
}

/** Without a schema, the order of the links is that of the elements. `model` has every path in the document's order. */
function inDocumentOrder<Link extends [path: string, ...unknown[]]>(links: Link[], model: string[]): Link[] {
  const stemsOf = (path: string): string[] => path.split("/").map((_, at, steps) => steps.slice(0, at + 1).join("/"));
  const ranks = new Map([...new Set(model.flatMap(stemsOf))].map((stem, at) => [stem, at]));
  const keyOf = (path: string): string =>
    stemsOf(path)
      .flatMap((stem) => [ranks.get(stem.replace(/\[\d+\]/g, "")) ?? ranks.size, /\[(\d+)\]$/.exec(stem)?.[1] ?? 1])
      .map((number) => String(number).padStart(9))
      .join("");
  const keys = new Map(links.map((link) => [link, keyOf(link[0])]));
  return links.toSorted((a, b) => Number(keys.get(a)! > keys.get(b)!) - Number(keys.get(a)! < keys.get(b)!));
}

/** `whole` is the mapping of the document's related tables, which knows what columns do not show. */
function definitionOf(
  { root, candidates: [candidate] }: XmlInspection,
  { joinWith, escapeFormulas, columns, mixedContent, nested, pivot }: XmlToCsvOptions,
  whole: Fingerprint["mapping"],
): object {
  const chain = candidate && findRecord(root, candidate.nodePath);
  if (!candidate || !chain) throw optionError("a config for the round trip needs records of one name");
  const namespaces = { ...whole?.namespaces, ...candidate.namespaces };
  for (const { name, namespace } of chain) {
    if (namespace) namespaces[name.includes(":") ? name.replace(/:.*/, "") : ""] ??= namespace;
  }
  const steps = chain.slice(1).map(({ name }) => name);
  // A column's bare steps are in the record's namespace.
  const prefix = /^.*:/.exec(chain.at(-1)?.name ?? "")?.[0] ?? "";
  const links: [string, string | object][] = [];
  const keepEmpty: (string | object)[] = [];
  for (const { heading, path, repeats, holds } of candidate.columns) {
    if (/\[\D|\*|^name\(/.test(path)) continue;
    const placed = path.startsWith("/") ? [] : [...steps];
    for (const step of path.split("/").slice(path.startsWith("/") ? 2 : 0)) {
      if (step === "..") placed.pop();
      else if (step !== ".") placed.push(/[@:]/.test(step) ? step : prefix + step);
    }
    const target = placed.join("/") || ".";
    const cell = repeats && canSplit(path, candidate) ? { column: heading, split: joinWith ?? JOIN_WITH } : heading;
    links.push([target, holds === "flag" ? { value: "" } : holds === "xml" ? { xml: heading } : cell]);
    if (holds === "flag") keepEmpty.push({ path: target, when: heading });
    else if (whole?.keepEmpty.includes(target.replace(/\[\d+\]/g, ""))) keepEmpty.push(target);
  }
  return {
    nodePath: candidate.nodePath,
    columns: candidate.columns.map(({ repeats: _repeats, ...column }) => column),
    // Columns that were chosen may leave values out. Those that were found are meant to take all.
    ...(columns === undefined && { otherValues: "stop" }),
    ...(candidate.outsideValues && { outsideValues: true }),
    ...(mixedContent && { mixedContent }),
    ...(nested && { nested }),
    ...(pivot && { pivot }),
    namespaces,
    layout: "mapped",
    root: root.name,
    ...(steps.length > 0 && { rowElement: steps.join("/") }),
    ...(whole?.prolog && { prolog: whole.prolog }),
    exactCells: true,
    links: Object.fromEntries(inDocumentOrder(links, Object.keys(whole?.links ?? {}))),
    ...(keepEmpty.length > 0 && { keepEmpty }),
    findTable: false,
    ...(joinWith !== undefined && { joinWith }),
    ...(escapeFormulas === false ? { escapeFormulas } : { unescapeFormulas: true }),
  };
}

type Loss = [cause: string, remedy: Remedy];

const AS_COLUMNS: Remedy = { option: "repeated", value: "columns", effect: "gives each a column" };
const UNGUARDED: Remedy = { option: "escapeFormulas", value: false, effect: "keeps it, and guards no cell" };

function* lostRepeats(candidate: RecordCandidate, { explode }: XmlToCsvOptions): Generator<Loss> {
  if (explode !== undefined)
    yield [
      `each ${explode} would get a record of its own`,
      { ...AS_COLUMNS, effect: "gives each a column, if nothing is exploded" },
    ];
  for (const { heading, path, repeats } of candidate.columns) {
    if (repeats && !canSplit(path, candidate))
      yield [`the values joined in "${heading}" would come back as one`, AS_COLUMNS];
  }
}

/** The options by which the document is read, whatever is made of it. */
function readingOf(options: XmlToCsvOptions): object {
  const isOfReading = (name: string): boolean => name in commonOptions || name in xmlOptions || name === "ignorePaths";
  return { ...Object.fromEntries(Object.entries(options).filter(([name]) => isOfReading(name))), failOnWarning: false };
}

/** Reads the cells, for those that the round trip would alter. */
async function lostValues(
  source: Source,
  candidate: RecordCandidate,
  options: XmlToCsvOptions,
): Promise<Iterable<Loss>> {
  const { joinWith = JOIN_WITH, escapeFormulas = true } = options;
  const { nodePath, namespaces } = candidate;
  const columns = candidate.columns.map(({ repeats: _repeats, ...column }) => column);
  const split = new Set(
    candidate.columns.filter(({ path, repeats }) => repeats && canSplit(path, candidate)).map(({ heading }) => heading),
  );
  const losses = new Map<string, Remedy>();
  const records = readXml(source, {
    ...readingOf(options),
    nodePath,
    namespaces,
    columns,
    joinWith,
    outsideValues: candidate.outsideValues,
    otherValues: "skip",
    nested: options.nested,
  });
  for await (const record of records) {
    for (const [heading, cell] of Object.entries(record)) {
      if (typeof cell !== "string" || cell === "") continue;
      if (escapeFormulas && looksGuarded(cell)) {
        losses.set(`"${heading}" has a ' that would be taken for the guard of a formula, and removed`, UNGUARDED);
      }
      if (split.has(heading) && cell.split(joinWith).some((piece) => /^$|^[ \t\r\n]|[ \t\r\n]$/.test(piece))) {
        losses.set(`"${heading}" joins values that are empty or have blanks around them`, AS_COLUMNS);
      }
    }
  }
  return losses;
}

/** The records alone, as one document. */
async function* recordsIn(source: Source, options: object): AsyncGenerator<string> {
  yield "<records>";
  for await (const batch of splitXml(source, options as never).batches()) yield batch.map(({ node }) => node).join("");
  yield "</records>";
}

const AS_RELATED: Remedy = { option: "tables", value: "all", effect: "keeps it all, in a workbook, a zip or a folder" };

/** Makes the round trip. What lies outside records that the user has chosen is not compared. */
async function tryConfig(
  source: Source,
  config: object,
  options: XmlToCsvOptions,
  whole: Fingerprint,
): Promise<Loss[]> {
  const reading = readingOf(options);
  const { nodePath, namespaces } = options;
  const fingerprint = (xml: Source, how: object): Promise<Fingerprint> =>
    nodePath === undefined
      ? fingerprintOf(xml, how)
      : fingerprintOf(recordsIn(xml, { ...how, nodePath, namespaces }), {});
  const original = nodePath === undefined ? whole : await fingerprint(source, reading);
  const table = convert(source, { ...reading, config, to: "csv" });
  const copy = convert(table, { config, to: "xml", inputFormat: "csv", signal: options.signal });
  try {
    const path = differenceOf(original, await fingerprint(copy, {}));
    if (path === undefined) return [];
    const kinds = "empty elements, the order of elements or mixed content";
    return [[`one table cannot hold all of <${localOf(path.replace(/^.*\//, ""))}>, such as ${kinds}`, AS_RELATED]];
  } catch (error) {
    if (!(error instanceof RowtreeError)) throw error;
    return [[error.toJSON().cause, AS_RELATED]];
  }
}

export interface RoundTripConfig {
  /** Plain JSON, to be saved and given as `config`. */
  config: object;
  inspection: XmlInspection;
}

/**
 * Gives a config that converts XML to one table and back. It reads the source several times, so that cannot be a
 * stream.
 */
export async function roundTripConfig(source: Source, given: XmlToCsvOptions = {}): Promise<RoundTripConfig> {
  // The conversion itself gives the warnings about the document, and the progress.
  const plain = Object.entries(given).filter(
    ([name, value]) => name in inspectXmlOptions && typeof value !== "function",
  );
  const options: XmlToCsvOptions = Object.fromEntries(plain);
  const inspection = await inspectXml(source, { ...options, sampleBytes: "all" });
  const whole = await fingerprintOf(source, readingOf(options));
  const config = definitionOf(inspection, options, whole.mapping);
  const candidate = inspection.candidates[0]!;
  const losses = [...lostRepeats(candidate, options), ...(await lostValues(source, candidate, options))];
  if (losses.length === 0 && options.columns === undefined)
    losses.push(...(await tryConfig(source, config, options, whole)));
  const run = new Run(given as Partial<CommonOptions>);
  for (const [loss, remedy] of losses) {
    const cause = `the config cannot give the same XML again: ${loss}`;
    await run.log({ level: "warning", code: "XML_NO_WAY_BACK", cause, remedies: [remedy] });
  }
  return { config, inspection };
}
