// "rowtree": importing it loads no wasm.
export type { Conversion } from "./engine/conversion.js";
export { init, type InitOptions } from "./engine/engine.js";
export { explain, type Message, type Remedy, RowtreeError } from "./base/errors.js";
export { FileNames } from "./base/file-names.js";
export { listRecipes } from "./base/recipes/index.js";
export type { Recipe, RecipeField } from "./base/recipes/types.js";
export type { OptionDescription } from "./base/describe.js";
export { describeOptions, optionsOf } from "./functions/descriptors.js";
export { rejectsCsv } from "./engine/rejects.js";
export type {
  Detected,
  FileReport,
  LogEntry,
  LogLevel,
  Progress,
  RejectedRow,
  Report,
  RowIssue,
} from "./base/report.js";
export type { Sequence } from "./engine/sequence.js";
export { type ConvertingStream, transformStream } from "./engine/streams.js";
export type { Code } from "./base/code.js";
export type { LazySource, Source, SourceData } from "./io/sources/source.js";

export * from "./functions/convert/index.js";
export * from "./functions/flatten/index.js";
export * from "./functions/generate/index.js";
export * from "./io/http/index.js";
export { type ParsedCsvCell, parseCsvCell } from "./functions/parse-csv-cell.js";
export * from "./functions/split/index.js";
export * from "./functions/table/index.js";
export * from "./functions/task/index.js";
export * from "./functions/xsd/index.js";
export { fromZip, type FromZipOptions } from "./functions/zip/from-zip.js";
export { toZip } from "./functions/zip/to-zip.js";
