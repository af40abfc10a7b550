export { inspectXml } from "./inspect-xml.js";
export type { InspectXmlOptions, XmlToCsvOptions, XmlToTablesOptions } from "./options.js";
export type * from "./types.js";
export { xmlToCsv } from "./xml-to-csv.js";
export { xmlToTables } from "./xml-to-tables.js";
