import { csvToXmlOptions } from "../../functions/csv-to-xml/options.js";
import { csvToXml } from "../../index.js";
import type { Command } from "../command.js";

export const csvToXmlCommand: Command = {
  name: "csv-to-xml",
  summary: "Convert one or more CSV files to one XML document.",
  options: csvToXmlOptions,
  inputs: "many",
  examples: [
    "products.csv -o products.xml",
    "products.csv --layout records --indent",
    "payments.csv --layout schema --schemas payments.xsd --config mapping.json",
  ],
  run: ({ sources, options, write }) => write(csvToXml(sources.length > 1 ? sources : sources[0], options)),
};
