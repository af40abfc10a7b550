// The `rowtree` command.
import { CommanderError } from "commander";
import { commands } from "./commands/index.js";
import { Exit } from "./execute.js";
import { guardOptionalValues } from "./flags.js";
import { withCommandForOutput } from "./output-format.js";
import { createProgram } from "./program.js";

/** The package's version, which the build fills in. */
declare const ROWTREE_VERSION: string;

const typed = withCommandForOutput(process.argv.slice(2));
const shapes = commands.filter(({ name }) => typed.includes(name)).map((command) => command.options);
const args = guardOptionalValues(typed, shapes);

createProgram(commands, ROWTREE_VERSION, args)
  .parseAsync(args, { from: "user" })
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? Exit.done : Exit.usage;
  });
