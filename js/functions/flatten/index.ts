export { inspectXml } from "./inspect-xml.js";
export type { InspectXmlOptions, ReadXmlOptions, XmlToCsvOptions, XmlToTablesOptions } from "./options.js";
export { readXml } from "./read-xml.js";
export type * from "./types.js";
export { xmlToCsv } from "./xml-to-csv.js";
export { xmlToTables } from "./xml-to-tables.js";
