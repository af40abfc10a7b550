// The subcommands: one for each function whose descriptor asks for it, and those that are more than one call.
import type { Shape } from "../../base/declare.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { descriptors } from "../../functions/descriptors.js";
import type { Conversion, Sequence } from "../../index.js";
import type { Call, Command } from "../command.js";
import { writeDocuments } from "./generate-xml.js";
import { kebabCase } from "../flags.js";
import { asJson } from "../json.js";
import { inspectCommand } from "./inspect.js";
import { recipesCommand } from "./recipes.js";
import { runCommand } from "./run.js";
import { suggestLinksCommand } from "./suggest-links.js";
import { validateCommand } from "./validate.js";
import { withXmlDefinitions } from "./xml-definition.js";
import { xmlToTablesCommand } from "./xml-to-tables.js";

/** By function: what its command does other than call it once and write the result. */
const SPECIAL: Record<string, Partial<Command>> = {
  suggestLinks: suggestLinksCommand,
  validateXml: validateCommand,
  xmlToTables: xmlToTablesCommand,
  generateXml: { run: writeDocuments },
};

async function callOnce(descriptor: FunctionDescriptor, { sources, options, write }: Call): Promise<void> {
  const result = descriptor.call((sources.length > 1 ? sources : sources[0]) as never, options as never);
  if (descriptor.result === "value") return write(asJson(await result));
  return write(descriptor.result === "sequence" ? (result as Sequence<unknown>).jsonLines() : (result as Conversion));
}

function commandOf(descriptor: FunctionDescriptor): Command[] {
  if (!descriptor.command) return [];
  const command: Command = {
    name: kebabCase(descriptor.name),
    ...descriptor.command,
    options: descriptor.options as Shape,
    inputs: descriptor.takesMany ? "many" : "one",
    reads: descriptor.reads,
    run: (call) => callOnce(descriptor, call),
  };
  return [withXmlDefinitions({ ...command, ...SPECIAL[descriptor.name] })];
}

export const commands: Command[] = [...descriptors.flatMap(commandOf), inspectCommand, recipesCommand, runCommand];
