// The command line's grammar, from the commands' declarations.
import { Command as Parser, Option } from "commander";
import type { Command, Flag } from "./command.js";
import { convertCommand } from "./commands/convert.js";
import { commands, commandWriting } from "./commands/index.js";
import { execute, type FrameFlags } from "./execute.js";
import { addFlags, flagName, guardOptionalValues, hasFlag } from "./flags.js";
import { COMMON, FILES } from "./help.js";
import { commandHint, flagHint } from "./hints.js";
import { inputFlags } from "./inputs.js";
import { formatAskedIn, OUTPUT_FORMATS } from "./output-format.js";
import { printable, writeStderr } from "./terminal.js";

const toFlag: Flag = {
  usage: `--to <${OUTPUT_FORMATS.join("|")}>`,
  help: "The result's format. By default it follows the extension of -o.",
};

const rejectsFlag: Flag = {
  usage: "--rejects <file>",
  help: "Skip invalid rows and save them: as CSV if the name ends in .csv, else as JSON Lines.",
};

export const frameFlags: Flag[] = [
  {
    usage: "-o, --output <path>",
    help: "A file, a .zip or a folder for the result, in place of standard output. A name that ends in .gz is compressed.",
  },
  toFlag,
  { usage: "--config <file>", help: "Options as JSON. Flags override it, key by key." },
  { usage: "--report <file>", help: "Save the report as JSON, also after a failure." },
  rejectsFlag,
];

/** An unknown flag is quoted with its value, which may be a URL with a password. */
const withoutUrl = (text: string): string => text.replace(/:\/\/[^']*/, "://…");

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
  const converts = command.isPreset === true || (command.writes?.length ?? 0) > 1;
  const lacking = [!converts && toFlag, !("onInvalidRow" in command.options) && rejectsFlag];
  const own = frameFlags.filter((flag) => !lacking.includes(flag));
  addOwnFlags(parser, own, FILES);
  addOwnFlags(parser, command.flags ?? [], COMMON);
  addFlags(parser, command.options);
  parser.addHelpOption(new Option("-h, --help", "Show this help.").helpGroup(FILES));
  if (command.inputs !== "own") addOwnFlags(parser, inputFlags, "URLs and mail:");
  const examples = command.examples.map((example) => `  rowtree ${command.name} ${example}`);
  parser.addHelpText("after", ["", "Examples:", ...examples].join("\n"));
  parser.action(async () => {
    process.exitCode = await execute(command, parser.args, parser.opts<FrameFlags>());
  });
}

/** Each wrong guess among the arguments becomes a hidden flag, so that the parser tells it from a value. */
function addHints(parser: Parser, args: string[]): void {
  const has = (flag: string): boolean => parser.options.some(({ long, short }) => long === flag || short === flag);
  const convertHas = (flag: string): boolean =>
    flag === "--to" ||
    Object.entries(convertCommand.options).some(([name, each]) => flagName(name) === flag && hasFlag(name, each));
  for (const flag of new Set(args.flatMap((arg) => /^(--[a-z][a-z\d-]*|-[a-z])(?==|$)/i.exec(arg)?.[0] ?? []))) {
    const hint = has(flag) ? undefined : flagHint(flag, has, convertHas);
    if (hint === undefined) continue;
    const guess = new Option(`${flag} [value]`).hideHelp();
    parser
      .addOption(guess)
      .on(`option:${guess.name()}`, () => parser.error(`error: unknown option '${flag}'; ${hint}`));
  }
}

const INTRODUCTION = `Convert between CSV, Excel, XML and JSON, and validate XML, at any size.

  rowtree convert orders.xml -o orders.xlsx
  rowtree jan.csv feb.xlsx -o all.json        (short for the same command)

An input's format is detected from its content, and the result's from -o or --to.`;

const ENDING = `
\`rowtree COMMAND --help\` lists a command's flags.
Exit codes: 0 done, 1 bad data or I/O, 2 bad usage, 3 done but some file failed.`;

export async function runProgram(typed: string[], version: string): Promise<void> {
  const program = new Parser("rowtree")
    .usage("[command] [input...] [-o output] [options]")
    .description(INTRODUCTION)
    .version(version)
    .exitOverride()
    .configureOutput({
      writeErr: writeStderr,
      outputError: (text, write) => write(`rowtree: ${printable(withoutUrl(text.trim().replaceAll("\n", " ")))}\n`),
    })
    .addHelpText("after", ENDING);
  const names = commands.map(({ name }) => name);
  const [first = "--help"] = typed;
  const isShortForm = ![...names, "help", "-h", "--help", "-V", "--version"].includes(first);
  const hint = isShortForm && commandHint(first, names);
  if (hint) program.error(`error: unknown command '${first}'; ${hint}`);
  let args = isShortForm ? ["convert", ...typed] : typed;
  const chosen = args[0] === "help" ? args[1] : args[0];
  for (const declared of commands) {
    const group = declared.isPreset ? "Presets of convert:" : "Commands:";
    const parser = program.command(declared.name).description(declared.summary).helpGroup(group);
    // Making the flags of every command would slow each start.
    if (declared.name !== chosen) continue;
    const command = commandWriting(declared, formatAskedIn(args));
    define(parser, command);
    addHints(parser, args);
    args = guardOptionalValues(args, [command.options]);
  }
  await program.parseAsync(args, { from: "user" });
}
