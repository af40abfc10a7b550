// The command line's grammar, from the commands' declarations.
import { Command as Parser, Option } from "commander";
import { commonOptions } from "../base/common-options.js";
import { csvOptions } from "../functions/csv-options.js";
import type { Command, Flag } from "./command.js";
import { execute, type FrameFlags } from "./execute.js";
import { addFlags } from "./flags.js";
import { inputFlags } from "./inputs.js";
import { printable, writeStderr } from "./terminal.js";

export const frameFlags: Flag[] = [
  { usage: "-o, --output <path>", help: "Where the result goes, in place of standard output." },
  { usage: "--config <file>", help: "Options as JSON. Flags override it." },
  { usage: "--report <file>", help: "Save the report as JSON, also after a failure." },
  {
    usage: "--rejects <file>",
    help: "Go on past invalid rows and save them: as CSV if the name ends in .csv, else as JSON Lines.",
  },
];

/** An unknown flag is quoted with its value, which may be a URL with a password. */
const withoutUrl = (text: string): string => text.replace(/:\/\/[^']*/, "://…");

function groupOf(option: string, declared: object): string {
  if (option in commonOptions) return "Encoding, log and limits:";
  return Object.values<object>(csvOptions).includes(declared) ? "Reading CSV:" : "Options:";
}

function addOwnFlags(parser: Parser, flags: Flag[], group: string): void {
  for (const { usage, help, isRepeatable } of flags) {
    const option = new Option(usage, help).helpGroup(group);
    parser.addOption(
      isRepeatable ? option.argParser((text, earlier: string[] | undefined) => [...(earlier ?? []), text]) : option,
    );
  }
}

function define(parser: Parser, command: Command): void {
  const operand = command.operand ?? (command.inputs === "many" ? "[input...]" : "[input]");
  parser.usage(`[options] ${operand}`).allowExcessArguments(command.inputs !== "own");
  parser.argument(
    operand,
    command.inputs === "own" ? "" : "A file, a folder, a glob, a zip, a URL, or - for standard input (the default).",
  );
  const takesRejects = "onInvalidRow" in command.options;
  addOwnFlags(parser, frameFlags.slice(0, takesRejects ? undefined : -1), "Files:");
  addOwnFlags(parser, command.flags ?? [], "Options:");
  addFlags(parser, command.options, groupOf);
  if (command.inputs !== "own") addOwnFlags(parser, inputFlags, "URLs and mail:");
  const examples = command.examples.map((example) => `  rowtree ${command.name} ${example}`);
  parser.addHelpText("after", ["", "Examples:", ...examples].join("\n"));
  parser.action(async () => {
    process.exitCode = await execute(command, parser.args, parser.opts<FrameFlags>());
  });
}

/** Only the commands that `args` names get their flags: making them all would slow every start. */
export function createProgram(commands: Command[], version: string, args: string[]): Parser {
  const program = new Parser("rowtree")
    .description("Convert between CSV, Excel and XML, and validate XML, at any size.")
    .version(version)
    .exitOverride()
    .configureOutput({
      writeErr: writeStderr,
      outputError: (text, write) => write(`rowtree: ${printable(withoutUrl(text.trim().replaceAll("\n", " ")))}\n`),
    })
    .addHelpText("after", "\nExit codes: 0 done, 1 bad data or I/O, 2 bad usage, 3 done but some file failed.");
  for (const command of commands) {
    const parser = program.command(command.name).description(command.summary);
    if (args.includes(command.name)) define(parser, command);
  }
  return program;
}
