import type { Command } from "../command.js";
import { csvToXmlCommand } from "./csv-to-xml.js";
import { generateXmlCommand } from "./generate-xml.js";
import { inspectCommand } from "./inspect.js";
import { readCsvCommand } from "./read-csv.js";
import { runCommand } from "./run.js";
import { splitXmlCommand } from "./split-xml.js";
import { xmlToCsvCommand } from "./xml-to-csv.js";

export const commands: Command[] = [
  csvToXmlCommand,
  xmlToCsvCommand,
  readCsvCommand,
  splitXmlCommand,
  generateXmlCommand,
  inspectCommand,
  runCommand,
];
