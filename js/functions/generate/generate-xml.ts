import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { RowtreeError } from "../../base/errors.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import { type Produce, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import { type GenerateXmlOptions, generateXmlOptions } from "./options.js";
import { type Table, TableSource } from "./table-source.js";
import type { GeneratedDocument } from "./types.js";

export const generateXmlDescriptor: FunctionDescriptor<typeof generateXmlOptions> = {
  name: "generateXml",
  call: generateXml,
  options: generateXmlOptions,
  reads: "csv",
  takesObjects: true,
  job: "generate-xml",
  wasm: "schemaWasm",
  result: "sequence",
  command: {
    summary: "Make documents that fit an XSD schema: as JSON Lines, or with -o as files in that folder.",
    examples: [
      "payments.csv --schemas payments.xsd --config mapping.json -o out",
      `invoices.csv --config mapping.json --documents '{"by":"Invoice"}' -o invoices`,
      "people.csv --schemas person.xsd --auto-link --documents row",
    ],
  },
};

/** A table as documents that are valid by an XSD schema. */
export function generateXml(table: Table, given: GenerateXmlOptions): Sequence<GeneratedDocument> {
  const tableSource = new TableSource(table);
  const jsonLines: Produce<typeof generateXmlOptions, Uint8Array> = async function* ({ run, options, inputs, runJob }) {
    yield* runJob({ options: await tableSource.optionsForCore(run, options, inputs[0]!) });
  };
  const batches: Produce<typeof generateXmlOptions, GeneratedDocument[]> = async function* (call) {
    try {
      yield* decodeJsonLines<GeneratedDocument>(jsonLines(call));
    } catch (cause) {
      if (!(cause instanceof RangeError) || !/string length|repeat count|allocation size/i.test(cause.message))
        throw cause;
      const reason = 'a document is longer than a string can be; csvToXml streams it with `layout` "schema"';
      throw new RowtreeError({ code: "LIMIT_STRING", reason }, { cause });
    }
  };
  return new Sequence(sequenceParts(generateXmlDescriptor, tableSource.source, given, { jsonLines, batches }));
}
