// --save-definition for XML: one config with which xml-to-csv makes a table, and csv-to-xml the records again.
import { optionError } from "../../base/parse-options.js";
import { type InspectedElement, inspectXml, type XmlInspection } from "../../index.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";

const TO_CSV = ["nodePath", "columns"];
const TO_XML = ["layout", "root", "rowElement", "links", "unescapeFormulas"];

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

function definitionOf({ root, candidates: [candidate] }: XmlInspection): object {
  const chain = candidate && findRecord(root, candidate.nodePath);
  if (!candidate || !chain) throw optionError("--save-definition needs records of one name");
  const namespaces = { ...candidate.namespaces };
  for (const { name, namespace } of chain) {
    if (namespace) namespaces[name.includes(":") ? name.replace(/:.*/, "") : ""] ??= namespace;
  }
  const steps = chain.slice(1).map(({ name }) => name);
  // A column's bare steps are in the record's namespace.
  const prefix = /^.*:/.exec(chain.at(-1)?.name ?? "")?.[0] ?? "";
  const links: [string, string][] = [];
  for (const { heading, path } of candidate.columns) {
    if (/\[\D|\*|^name\(/.test(path)) continue;
    const placed = path.startsWith("/") ? [] : [...steps];
    for (const step of path.split("/").slice(path.startsWith("/") ? 2 : 0)) {
      if (step === "..") placed.pop();
      else if (step !== ".") placed.push(/[@:]/.test(step) ? step : prefix + step);
    }
    links.push([placed.join("/") || ".", heading]);
  }
  return {
    nodePath: candidate.nodePath,
    columns: candidate.columns.map(({ repeats: _repeats, ...column }) => column),
    namespaces,
    layout: "mapped",
    root: root.name,
    ...(steps.length > 0 && { rowElement: steps.join("/") }),
    links: Object.fromEntries(links),
    unescapeFormulas: true,
  };
}

/** Reads the whole of the first source, since any record may add a column. */
export async function saveXmlDefinition({ sources, flags, createFile }: Call, options: object): Promise<XmlInspection> {
  const file = createFile(String(flags.saveDefinition));
  const inspection = await inspectXml(sources[0], { ...forThisWay("xml", options), sampleBytes: "all" });
  file.write([...asJson(definitionOf(inspection))].join(""));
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
