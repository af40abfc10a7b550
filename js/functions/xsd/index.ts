export { inspectXsd, type InspectXsdOptions } from "./inspect-xsd.js";
export type { Schemas } from "./schemas.js";
export type * from "./types.js";
