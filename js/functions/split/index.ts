export type { SplitXmlOptions } from "./options.js";
export { splitXml, type XmlSequence } from "./split-xml.js";
export type { ContextElement, ProcessOptions, ProcessResult, XmlItem } from "./types.js";
