import type { Command } from "../command.js";

export const runCommand: Command | undefined = undefined;
