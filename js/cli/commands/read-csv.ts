import type { Command } from "../command.js";

export const readCsvCommand: Command | undefined = undefined;
