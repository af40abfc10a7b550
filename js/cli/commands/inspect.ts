import type { Command } from "../command.js";

export const inspectCommand: Command | undefined = undefined;
