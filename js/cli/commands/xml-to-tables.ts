import { optionError } from "../../base/parse-options.js";
import { conversionOf } from "../../engine/results.js";
import { extensionOf } from "../../functions/flatten/mapping-piece.js";
import { tablePieces, xmlToTablesDescriptor } from "../../functions/flatten/xml-to-tables.js";
import { type Conversion, xmlToTables, type XmlToTablesOptions } from "../../index.js";
import type { PendingFile } from "../../io/node/pending-file.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";

async function writeFolder({ sources, options, track, createFolder }: Call, folder: string): Promise<Conversion> {
  const create = createFolder(folder);
  const files = new Map<string, PendingFile>();
  const subject = sources.length > 1 ? sources : sources[0];
  // oxlint-disable-next-line require-yield -- the files take all the output
  const conversion = conversionOf(xmlToTablesDescriptor, subject, options, async function* (call) {
    for await (const pieces of tablePieces(call)) {
      for (const { name, bytes } of pieces) {
        if (!files.has(name)) files.set(name, create(name, extensionOf(name, call.options)));
        files.get(name)?.write(bytes);
      }
    }
  });
  track(conversion.report);
  await conversion.text();
  return conversion;
}

async function writeTables(call: Call): Promise<Conversion> {
  const { sources, options, output, write } = call;
  const extension = /\.(zip|xlsx)$/i.exec(output ?? "")?.[1]?.toLowerCase();
  const format = (options as XmlToTablesOptions).format ?? (extension as XmlToTablesOptions["format"]);
  if (output !== undefined && !format) return writeFolder(call, output);
  const conversion = xmlToTables(sources.length > 1 ? sources : sources[0], { ...options, ...(format && { format }) });
  await write(conversion);
  return conversion;
}

export const xmlToTablesCommand: Partial<Command> = {
  flags: [
    { usage: "--save-definition <file>", help: "Save the config with which generate-xml rebuilds the document." },
  ],
  async run(call) {
    const { saveDefinition } = call.flags;
    const file = typeof saveDefinition === "string" ? call.createFile(saveDefinition) : undefined;
    const { mapping } = await (await writeTables(call)).report;
    if (file && !mapping) throw optionError("--save-definition needs one document, and tables that are not chosen");
    if (mapping) file?.write([...asJson(mapping)].join(""));
  },
};
