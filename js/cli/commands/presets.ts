// The commands that call one function of the library, and how each serves the format that is asked for.
import { forThisWay } from "../../functions/round-trip-config.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Conversion, convert, generateXml, type Sequence, toZip, xmlToTables } from "../../index.js";
import type { Call, Command } from "../command.js";
import { asJson } from "../json.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../output-format.js";
import { runConvert } from "./convert.js";
import { saveConfigFlag, saveMapping, saveRoundTripConfig } from "./save-config.js";

const subjectOf = ({ sources }: Call) => (sources.length > 1 ? sources : sources[0]);

function optionsOf({ options, target }: Call, reads: string | undefined): object {
  return { ...(target.format === "tsv" && reads !== undefined && { delimiter: "\t" }), ...forThisWay(reads, options) };
}

function writeConversion(call: Call, conversion: Conversion): Promise<void> {
  call.track(conversion.report);
  if (call.target.kind === "folder") return call.writeFolder(conversion, call.output!);
  return call.write(call.target.kind === "zip" ? toZip([conversion]) : conversion);
}

/** JSON holds no line break of its own, so the lines only need commas. */
async function* asArray(lines: Conversion): AsyncGenerator<string, void> {
  const decoder = new TextDecoder();
  let before = "[\n";
  for await (const chunk of lines) {
    const text = decoder.decode(chunk, { stream: true });
    if (text === "") continue;
    yield before + text.replace(/\n$/, "").replaceAll("\n", ",\n");
    before = text.endsWith("\n") ? ",\n" : "";
  }
  yield before === "[\n" ? "[]\n" : "\n]\n";
}

/** As JSON Lines, unless another format is asked for. */
async function writeValues(call: Call, values: Sequence<unknown>): Promise<void> {
  const lines = values.jsonLines();
  const { format = "jsonl" } = call.target;
  if (format === "jsonl") return writeConversion(call, lines);
  if (format === "json" && !["zip", "folder"].includes(call.target.kind)) {
    call.track(lines.report);
    return call.write(asArray(lines));
  }
  const { signal, onWarning, allow } = call.options as Record<string, never>;
  const source = { name: lines.fileName, data: lines };
  try {
    await writeConversion(call, convert(source, { to: format, inputFormat: "jsonl", signal, onWarning, allow }));
  } finally {
    call.track(lines.report);
  }
}

export async function callOnce(descriptor: FunctionDescriptor, call: Call): Promise<void> {
  const options =
    descriptor.result === "csv" ? optionsOf(call, descriptor.reads) : forThisWay(descriptor.reads, call.options);
  const result = descriptor.call(subjectOf(call) as never, options as never);
  if (descriptor.result === "value") return call.write(asJson(await result));
  if (descriptor.result === "sequence") return writeValues(call, result as Sequence<unknown>);
  return writeConversion(call, result as Conversion);
}

export function formatsOf({ result }: FunctionDescriptor): readonly OutputFormat[] {
  if (result === "value") return ["json"];
  if (result === "sequence") return ["jsonl", "json"];
  return result === "csv" ? ["csv", "tsv"] : OUTPUT_FORMATS.filter((format) => format === result);
}

export const xmlToCsvCommand = (descriptor: FunctionDescriptor): Partial<Command> => ({
  flags: [saveConfigFlag],
  run: async (call) => callOnce(descriptor, await saveRoundTripConfig(call)),
});

export const xmlToTablesCommand: Partial<Command> = {
  flags: [saveConfigFlag],
  writes: ["csv", "tsv", "xlsx"],
  async run(call) {
    const { format, kind } = call.target;
    const options = { ...(format === "xlsx" && { format }), ...optionsOf(call, "xml") };
    if (kind === "file" && format !== "xlsx") return runConvert({ ...call, options: { tables: "all", ...options } });
    const tables = xmlToTables(subjectOf(call), options);
    const isFolder = kind === "folder" || (kind === "unknown" && !("format" in options));
    await (isFolder ? call.writeFolder(tables, call.output!) : call.write(tables));
    await saveMapping(call, tables);
  },
};

export const generateXmlCommand: Partial<Command> = {
  writes: ["jsonl", "json", "xml"],
  run(call) {
    const { format, kind } = call.target;
    const options = forThisWay("csv", call.options);
    if (format === "xml" && (kind === "file" || kind === "stdout")) return runConvert(call);
    if (format ? format !== "xml" : kind === "stdout") return writeValues(call, generateXml(call.sources[0], options));
    const pieces = generateXml(call.sources[0], { ...options, inPieces: true });
    return kind === "zip" || kind === "file" ? call.write(toZip(pieces)) : call.writeFolder(pieces, call.output!);
  },
};
