export { inspectXml } from "./inspect-xml.js";
export type { InspectXmlOptions, XmlToCsvOptions } from "./options.js";
export type * from "./types.js";
export { xmlToCsv } from "./xml-to-csv.js";
