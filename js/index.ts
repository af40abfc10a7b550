// "rowtree": importing it loads no wasm.
export type { Conversion } from "./core/conversion.js";
export { init, type InitOptions } from "./core/engine.js";
export { RowtreeError } from "./core/errors.js";
export { rejectsCsv } from "./core/rejects.js";
export type { Detected, FileReport, LogEntry, LogLevel, Progress, RejectedRow, Report } from "./core/report.js";
export type { Sequence } from "./core/sequence.js";
export type { LazySource, Source, SourceData } from "./sources/source.js";

export * from "./csv-to-xml/index.js";
export * from "./flatten/index.js";
export * from "./generate/index.js";
export * from "./http/index.js";
export * from "./split/index.js";
export * from "./table/index.js";
export * from "./task/index.js";
export * from "./xsd/index.js";
