export { generateXml } from "./generate-xml.js";
export type { GenerateXmlOptions, SuggestLinksOptions } from "./options.js";
export { suggestLinks } from "./suggest-links.js";
export type { Table } from "../table-source.js";
export type * from "./types.js";
