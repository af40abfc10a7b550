import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Source } from "../../io/sources/source.js";
import { decodeFrames } from "./frames.js";
import { type ReadCsvOptions, readCsvOptions } from "./options.js";
import type { CsvRecord } from "./types.js";

export const readCsvDescriptor: FunctionDescriptor<typeof readCsvOptions> = {
  name: "readCsv",
  call: readCsv,
  options: readCsvOptions,
  reads: "csv",
  job: "read-csv",
  result: "sequence",
  command: {
    summary: "Read a CSV file as records, and print them as JSON Lines.",
    examples: [
      "orders.csv --types detect",
      "orders.csv --config definition.json --rejects rejects.csv -o orders.jsonl",
      `invoices.txt --hierarchy '{ "style": "ordered", "recordTypeField": 1 }'`,
    ],
  },
};

/** A CSV file's rows as objects. `Item` is the caller's word for their shape, and is not checked. */
export function readCsv<Item = CsvRecord>(source: Source, given?: ReadCsvOptions): Sequence<Item> {
  return new Sequence(
    sequenceParts(readCsvDescriptor, source, given, {
      batches: (call) => decodeFrames(call.runJob({ name: "read-csv-frames" })) as AsyncIterable<Item[]>,
    }),
  );
}
