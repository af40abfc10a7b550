export type {
  CsvToXmlOptions,
  WriteCsvOptions,
  WriteXlsxOptions,
  WriteXmlOptions,
  XmlToXlsxOptions,
} from "./preset-options.js";
export {
  csvToXml,
  readCsv,
  readXml,
  writeCsv,
  writeXlsx,
  writeXml,
  xmlToCsv,
  xmlToTables,
  xmlToXlsx,
} from "./presets.js";
export { convert } from "./convert.js";
export { detectFormat, type SourceFormat } from "./detect-format.js";
export { inspect, type Inspection } from "./inspect.js";
export type { ConvertOptions, InspectOptions, ReadOptions } from "./options.js";
export { read } from "./read.js";
export { findFiles, type FindFilesOptions } from "./find-files.js";
