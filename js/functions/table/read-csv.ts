import { runJob } from "../../engine/driver.js";
import { sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Parsed } from "../../base/declare.js";
import { parseOptions } from "../../base/parse-options.js";
import type { Source } from "../../io/sources/source.js";
import { decodeFrames } from "./frames.js";
import { type ReadCsvOptions, readCsvOptions } from "./options.js";
import type { CsvRecord } from "./types.js";

/** A CSV file's rows as objects. `Item` is the caller's word for their shape, and is not checked. */
export function readCsv<Item = CsvRecord>(source: Source, given?: ReadCsvOptions): Sequence<Item> {
  return new Sequence(
    sequenceParts<Parsed<typeof readCsvOptions>, Item>(
      { source, format: "csv", options: given, parseOptions: () => parseOptions(readCsvOptions, given) },
      {
        jsonLines: (run, options, input) => runJob(run, { name: "read-csv", options, input }),
        batches: (run, options, input) =>
          decodeFrames(runJob(run, { name: "read-csv-frames", options, input })) as AsyncIterable<Item[]>,
      },
    ),
  );
}
