import { runJob } from "../../engine/driver.js";
import { RowtreeError } from "../../base/errors.js";
import { decodeJsonLines } from "../../engine/json-lines.js";
import { type ProduceFrom, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import { parseOptions } from "../../base/parse-options.js";
import { type GenerateXmlOptions, generateXmlOptions, type MappingOptions } from "./options.js";
import { type Table, TableSource } from "./table-source.js";
import type { GeneratedDocument } from "./types.js";

/** A table as documents that are valid by an XSD schema. */
export function generateXml(table: Table, given: GenerateXmlOptions): Sequence<GeneratedDocument> {
  const tableSource = new TableSource(table);
  const jsonLines: ProduceFrom<MappingOptions, Uint8Array> = async function* (run, options, input) {
    yield* runJob(run, {
      name: "generate-xml",
      wasm: "schemaWasm",
      options: await tableSource.optionsForCore(run, options, input),
      input,
    });
  };
  const batches: ProduceFrom<MappingOptions, GeneratedDocument[]> = async function* (...args) {
    try {
      yield* decodeJsonLines<GeneratedDocument>(jsonLines(...args));
    } catch (cause) {
      if (!(cause instanceof RangeError) || !/string length|repeat count|allocation size/i.test(cause.message))
        throw cause;
      const reason = 'a document is longer than a string can be; csvToXml streams it with `layout` "schema"';
      throw new RowtreeError({ code: "LIMIT_STRING", reason }, { cause });
    }
  };
  const parse = (): MappingOptions => parseOptions(generateXmlOptions, given);
  return new Sequence(
    sequenceParts(
      { source: tableSource.source, format: "csv", options: given, parseOptions: parse },
      { jsonLines, batches },
    ),
  );
}
