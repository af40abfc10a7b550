// The subcommands: `convert`, one for each function whose descriptor asks for it, and those that are more than one call.
import type { Shape } from "../../base/declare.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { descriptors } from "../../functions/descriptors.js";
import type { Command } from "../command.js";
import { kebabCase } from "../flags.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../output-format.js";
import { convertCommand, runConvert } from "./convert.js";
import { inspectCommand } from "./inspect.js";
import { callOnce, formatsOf, generateXmlCommand, xmlToCsvCommand, xmlToTablesCommand } from "./presets.js";
import { recipesCommand } from "./recipes.js";
import { runCommand } from "./run.js";
import { suggestLinksCommand } from "./suggest-links.js";
import { validateCommand } from "./validate.js";

/** By function: what its command does other than call it once and write the result. */
const SPECIAL: Record<string, (descriptor: FunctionDescriptor) => Partial<Command>> = {
  generateXml: () => generateXmlCommand,
  splitXml: () => ({ writes: OUTPUT_FORMATS, isPreset: false }),
  suggestLinks: () => suggestLinksCommand,
  validateXml: () => ({ ...validateCommand, hasJsonFlag: true }),
  xmlToCsv: xmlToCsvCommand,
  xmlToTables: () => xmlToTablesCommand,
};

function commandOf(descriptor: FunctionDescriptor): Command[] {
  if (!descriptor.command || descriptor.name === "convert") return [];
  const command: Command = {
    name: kebabCase(descriptor.name),
    ...descriptor.command,
    options: descriptor.options as Shape,
    inputs: descriptor.takesMany ? "many" : "one",
    reads: descriptor.reads,
    writes: formatsOf(descriptor),
    isPreset: descriptor.result !== "value",
    run: (call) => callOnce(descriptor, call),
  };
  return [{ ...command, ...SPECIAL[descriptor.name]?.(descriptor) }];
}

const derived = descriptors.flatMap(commandOf);

export const commands: Command[] = [
  convertCommand,
  inspectCommand,
  ...derived.filter(({ isPreset }) => !isPreset),
  recipesCommand,
  runCommand,
  ...derived.filter(({ isPreset }) => isPreset),
];

/** Presets that differ only in what they write. */
const FAMILIES = [
  ["xml-to-csv", "xml-to-xlsx"],
  ["read-csv", "write-csv", "write-xlsx"],
];

/** A preset that is asked for a format other than its own runs as its sibling does, or else as `convert`. */
export function commandWriting(command: Command, format: OutputFormat | undefined): Command {
  const { name, isPreset, writes } = command;
  if (!format || !isPreset || writes?.includes(format)) return command;
  const family = FAMILIES.find((names) => names.includes(name));
  const isTable = !format.startsWith("json");
  const sibling = commands.find((each) => isTable && family?.includes(each.name) && each.writes?.includes(format));
  if (sibling) return { ...sibling, name };
  const implied = name === "xml-to-tables" ? { tables: "all" } : {};
  const run: Command["run"] = (call) =>
    runConvert("recipe" in call.options ? call : { ...call, options: { ...implied, ...call.options } });
  return { ...convertCommand, name, run };
}
