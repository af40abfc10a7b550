export { inspectCsv } from "./inspect-csv.js";
export type { InspectCsvOptions, ParseCsvCellOptions, ReadCsvOptions } from "./options.js";
export type * from "./types.js";
export type { RecordOf } from "./record-type.js";
export type { FoundIssue, StandardSchema, Validator } from "../validate.js";
