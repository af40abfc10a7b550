import type { Command } from "../command.js";

export const xmlToCsvCommand: Command | undefined = undefined;
