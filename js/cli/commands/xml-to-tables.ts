import { optionError } from "../../base/parse-options.js";
import { conversionBy } from "../../functions/convert/converter.js";
import { intoFiles } from "../../functions/convert/outputs.js";
import { xmlToTablesDescriptor } from "../../functions/convert/presets.js";
import { type Conversion, xmlToTables, type XmlToTablesOptions } from "../../index.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";

async function writeFolder({ sources, options, track, createFolder }: Call, folder: string): Promise<Conversion> {
  const subject = sources.length > 1 ? sources : sources[0];
  const conversion = conversionBy(xmlToTablesDescriptor, subject, options, intoFiles(createFolder(folder)));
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
