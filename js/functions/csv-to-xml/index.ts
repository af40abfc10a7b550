export { csvToXml } from "./csv-to-xml.js";
export type { CsvToXmlOptions } from "./options.js";
export { writeXml, type WriteXmlOptions } from "./write-xml.js";
