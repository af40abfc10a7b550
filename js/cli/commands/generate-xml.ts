import { generateXmlOptions } from "../../functions/generate/options.js";
import { generateXml } from "../../index.js";
import type { Command } from "../command.js";
import { DocumentFiles } from "../document-files.js";

export const generateXmlCommand: Command = {
  name: "generate-xml",
  summary: "Make documents that fit an XSD schema: as JSON Lines, or with -o as files in that folder.",
  options: generateXmlOptions,
  inputs: "one",
  examples: [
    "payments.csv --schemas payments.xsd --config mapping.json -o out",
    `invoices.csv --config mapping.json --documents '{"by":"Invoice"}' -o invoices`,
    "people.csv --schemas person.xsd --auto-link --documents row",
  ],
  async run({ sources, options, output, write, track, createFile }) {
    const documents = generateXml(sources[0], options).jsonLines();
    if (output === undefined) return write(documents);
    const files = new DocumentFiles(output, createFile);
    track(documents.report);
    await documents.writeTo((chunk) => files.write(chunk));
  },
};
