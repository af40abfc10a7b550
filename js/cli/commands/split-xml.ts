import type { Command } from "../command.js";

export const splitXmlCommand: Command | undefined = undefined;
