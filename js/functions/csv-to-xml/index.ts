export { csvToXml } from "./csv-to-xml.js";
export type { CsvToXmlOptions } from "./options.js";
