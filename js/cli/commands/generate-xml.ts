import type { Command } from "../command.js";

export const generateXmlCommand: Command | undefined = undefined;
