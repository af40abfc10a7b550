import type { LogEntry, RejectedRow } from "../../base/report.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, computeValue } from "../../engine/results.js";
import type { Parsed } from "../../base/declare.js";
import type { Source } from "../../io/sources/source.js";
import { changesOf } from "./changes.js";
import { columnFields, definitionOf } from "./definition.js";
import { decodeFrames } from "./frames.js";
import { type InspectCsvOptions, inspectCsvOptions } from "./options.js";
import type { TableShape } from "./shape.js";
import type { CsvColumn, CsvInspection, CsvRecord } from "./types.js";

const MOST_INVALID_ROWS = 100;

function columnsOf({ types }: TableShape): CsvColumn[] {
  return types.flatMap((type) =>
    columnFields(type).map(({ name, column, sampledType, example }) => ({
      ...(type.name && { recordType: type.name }),
      name,
      position: column + 1,
      detectedType: sampledType,
      ...(example !== undefined && { example }),
    })),
  );
}

export const inspectCsvDescriptor: FunctionDescriptor<typeof inspectCsvOptions> = {
  name: "inspectCsv",
  call: inspectCsv,
  inspects: true,
  options: inspectCsvOptions,
  reads: "csv",
  job: "convert",
  prepare: (_run, options) => ({ ...options, to: "objects" }),
  result: "value",
};

/** Reads the start of a CSV file (all of a hierarchy), and gives a definition to save, a preview and any changes. */
export async function inspectCsv(source: Source, given: InspectCsvOptions = {}): Promise<CsvInspection> {
  const invalid: RejectedRow[] = [];
  const warnings: CsvInspection["warnings"] = [];
  const listening = (options: Parsed<typeof inspectCsvOptions>): typeof options => ({
    ...options,
    onRejected(row: RejectedRow) {
      if (invalid.length < MOST_INVALID_ROWS) invalid.push(row);
      return options.onRejected?.(row);
    },
    onWarning(entry: LogEntry) {
      // `invalid` says the same as this.
      if (entry.code === "ROWS_REJECTED") return undefined;
      warnings.push(entry);
      return options.onWarning?.(entry);
    },
  });
  let shape: TableShape = { types: [] };
  const readPreview = async (call: Call<typeof inspectCsvOptions>): Promise<CsvRecord[]> => {
    const batches: CsvRecord[][] = [];
    for await (const batch of decodeFrames(call.runJob(), (found) => (shape = found))) batches.push(batch);
    return batches.flat();
  };
  const { value: preview, report } = await computeValue(inspectCsvDescriptor, source, given, readPreview, listening);
  return {
    definition: definitionOf(shape, given, report.detected),
    preview,
    changes: changesOf(shape, given),
    columns: columnsOf(shape),
    invalid,
    warnings,
    ...(report.sheets && { sheets: report.sheets, sheet: report.detected.sheet }),
  };
}
