export { inspectXml } from "./inspect-xml.js";
export type { InspectXmlOptions, ReadXmlOptions, XmlToCsvOptions, XmlToTablesOptions } from "./options.js";
export type * from "./types.js";
