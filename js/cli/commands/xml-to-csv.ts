import { xmlToCsvOptions } from "../../functions/flatten/options.js";
import { xmlToCsv } from "../../index.js";
import type { Command } from "../command.js";

export const xmlToCsvCommand: Command = {
  name: "xml-to-csv",
  summary: "Convert the records of an XML document to CSV.",
  options: xmlToCsvOptions,
  inputs: "one",
  examples: [
    "catalogue.xml -o catalogue.csv --bom",
    "orders.xml --node-path //order --explode lines/line",
    "rates.xml --node-path //rate --columns ../@date,@currency,.",
  ],
  run: ({ sources, options, write }) => write(xmlToCsv(sources[0], options)),
};
