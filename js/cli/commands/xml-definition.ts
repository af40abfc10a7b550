// --save-definition for XML: one config with which xml-to-csv makes a table, and csv-to-xml the records again.
import { commonOptions, type CommonOptions } from "../../base/common-options.js";
import { looksGuarded } from "../../base/formula-guard.js";
import { optionError } from "../../base/parse-options.js";
import { Run } from "../../engine/run.js";
import { xmlTableOptions } from "../../functions/flatten/options.js";
import { xmlOptions } from "../../functions/xml-options.js";
import {
  type InspectedElement,
  inspectXml,
  readXml,
  type RecordCandidate,
  type Remedy,
  type XmlInspection,
  type XmlToCsvOptions,
} from "../../index.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";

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
const TO_XML = ["layout", "root", "rowElement", "links", "unescapeFormulas"];
const JOIN_WITH = xmlTableOptions.joinWith.default;

/** Of a saved definition, leaves out the options of the other way. */
function forThisWay(reads: string | undefined, options: object): object {
  if (!("nodePath" in options && "links" in options)) return options;
  const others = reads === "xml" ? TO_XML : TO_CSV;
  return Object.fromEntries(Object.entries(options).filter(([name]) => !others.includes(name)));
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

function definitionOf(
  { root, candidates: [candidate] }: XmlInspection,
  { joinWith, escapeFormulas, columns, mixedContent, nested, pivot }: XmlToCsvOptions,
): object {
  const chain = candidate && findRecord(root, candidate.nodePath);
  if (!candidate || !chain) throw optionError("--save-definition needs records of one name");
  const namespaces = { ...candidate.namespaces };
  for (const { name, namespace } of chain) {
    if (namespace) namespaces[name.includes(":") ? name.replace(/:.*/, "") : ""] ??= namespace;
  }
  const steps = chain.slice(1).map(({ name }) => name);
  // A column's bare steps are in the record's namespace.
  const prefix = /^.*:/.exec(chain.at(-1)?.name ?? "")?.[0] ?? "";
  const links: [string, string | object][] = [];
  for (const { heading, path, repeats } of candidate.columns) {
    if (/\[\D|\*|^name\(/.test(path)) continue;
    const placed = path.startsWith("/") ? [] : [...steps];
    for (const step of path.split("/").slice(path.startsWith("/") ? 2 : 0)) {
      if (step === "..") placed.pop();
      else if (step !== ".") placed.push(/[@:]/.test(step) ? step : prefix + step);
    }
    const link = repeats && canSplit(path, candidate) ? { column: heading, split: joinWith ?? JOIN_WITH } : heading;
    links.push([placed.join("/") || ".", link]);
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
    links: Object.fromEntries(links),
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

/** Reads the cells, for those that the way back would alter. */
async function lostValues(
  { sources }: Call,
  candidate: RecordCandidate,
  options: XmlToCsvOptions,
): Promise<Iterable<Loss>> {
  const { joinWith = JOIN_WITH, escapeFormulas = true } = options;
  const { nodePath, namespaces } = candidate;
  const reading = Object.entries(options).filter(
    ([name]) => name in commonOptions || name in xmlOptions || name === "ignorePaths",
  );
  const columns = candidate.columns.map(({ repeats: _repeats, ...column }) => column);
  const split = new Set(
    candidate.columns.filter(({ path, repeats }) => repeats && canSplit(path, candidate)).map(({ heading }) => heading),
  );
  const losses = new Map<string, Remedy>();
  const records = readXml(sources, {
    ...Object.fromEntries(reading),
    nodePath,
    namespaces,
    columns,
    joinWith,
    outsideValues: candidate.outsideValues,
    otherValues: "skip",
    nested: options.nested,
    failOnWarning: false,
    onWarning() {},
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

/** Reads the whole of the first source, since any record may add a column. */
export async function saveXmlDefinition(call: Call, given: object): Promise<XmlInspection> {
  const file = call.createFile(String(call.flags.saveDefinition));
  const options: XmlToCsvOptions = forThisWay("xml", given);
  const inspection = await inspectXml(call.sources[0], { ...options, sampleBytes: "all" });
  file.write([...asJson(definitionOf(inspection, options))].join(""));
  const candidate = inspection.candidates[0]!;
  const losses = [...lostRepeats(candidate, options)];
  // Standard input cannot be read again.
  if ((call.operands[0] ?? "-") !== "-") losses.push(...(await lostValues(call, candidate, options)));
  const run = new Run(call.options as Partial<CommonOptions>);
  for (const [loss, remedy] of losses) {
    const cause = `the definition cannot give the same XML again: ${loss}`;
    await run.log({ level: "warning", code: "XML_NO_WAY_BACK", cause, remedies: [remedy] });
  }
  return inspection;
}

/** The command, able to take a saved definition as its config. xml-to-csv can save one too. */
export function withXmlDefinitions(command: Command): Command {
  const saves = command.name === "xml-to-csv";
  const flag = {
    usage: "--save-definition <file>",
    help: "Save a config for this command and, the way back, for csv-to-xml.",
  };
  return {
    ...command,
    ...(saves && { flags: [...(command.flags ?? []), flag] }),
    async run(call) {
      const options = forThisWay(command.reads, call.options);
      if (saves && call.flags.saveDefinition !== undefined) {
        // The conversion itself gives the warnings and the progress.
        const plain = Object.entries(options).filter(([, value]) => typeof value !== "function");
        await saveXmlDefinition(call, Object.fromEntries(plain));
      }
      return command.run({ ...call, options });
    },
  };
}
