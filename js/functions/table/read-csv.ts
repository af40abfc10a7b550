import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Source } from "../../io/sources/source.js";
import { type StandardSchema, toJsonLines, validated, withPlaces } from "../validate.js";
import { decodeFrames } from "./frames.js";
import { type ReadCsvOptions, readCsvOptions } from "./options.js";
import type { RecordOf } from "./record-type.js";
import type { CsvRecord } from "./types.js";

export const readCsvDescriptor: FunctionDescriptor<typeof readCsvOptions> = {
  name: "readCsv",
  call: readCsv,
  options: readCsvOptions,
  reads: "csv",
  job: "read-csv",
  wasm: "tableWasm",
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

function batches({ run, options: all, runJob }: Call<typeof readCsvOptions>): AsyncIterable<unknown[]> {
  if (!all.validate) return decodeFrames(runJob({ name: "read-csv-frames" }));
  const { validate, ...options } = all;
  const placed = withPlaces(decodeFrames(runJob({ name: "read-csv-with-places", options })));
  return validated(run, { ...options, validate }, placed);
}

function jsonLines(call: Call<typeof readCsvOptions>): AsyncIterable<Uint8Array> {
  return call.options.validate ? toJsonLines(batches(call)) : call.runJob();
}

/** A CSV file's rows, as `validate` gives them. */
export function readCsv<Output>(
  source: Source,
  given: Omit<ReadCsvOptions, "validate"> & { validate: StandardSchema<Output> },
): Sequence<Output>;
/** A CSV file's rows as objects, with a member for each of `fields`. */
export function readCsv<const Options extends ReadCsvOptions & Required<Pick<ReadCsvOptions, "fields">>>(
  source: Source,
  given: Options & Record<Exclude<keyof Options, keyof ReadCsvOptions>, never>,
): Sequence<RecordOf<Options>>;
/** A CSV file's rows as objects. `Item` is the caller's word for their shape, and is not checked. */
export function readCsv<Item = CsvRecord>(source: Source, given?: ReadCsvOptions): Sequence<Item>;
export function readCsv(source: Source, given?: ReadCsvOptions): Sequence<unknown> {
  return new Sequence(sequenceParts(readCsvDescriptor, source, given, { batches, jsonLines }));
}
