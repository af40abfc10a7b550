import { readCsv } from "../../index.js";
import { readCsvOptions } from "../../functions/table/options.js";
import type { Command } from "../command.js";

export const readCsvCommand: Command = {
  name: "read-csv",
  summary: "Read a CSV file as records, and print them as JSON Lines.",
  options: readCsvOptions,
  inputs: "one",
  examples: [
    "orders.csv --types detect",
    "orders.csv --config definition.json --rejects rejects.csv -o orders.jsonl",
    `invoices.txt --hierarchy '{ "style": "ordered", "recordTypeField": 1 }'`,
  ],
  run: ({ sources, options, write }) => write(readCsv(sources[0], options).jsonLines()),
};
