// The `rowtree` command.
import { CommanderError } from "commander";
import { Exit } from "./execute.js";
import { runProgram } from "./program.js";

/** The package's version, which the build fills in. */
declare const ROWTREE_VERSION: string;

runProgram(process.argv.slice(2), ROWTREE_VERSION).catch((error: unknown) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? Exit.done : Exit.usage;
});
