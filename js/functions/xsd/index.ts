export { inspectXsd, type InspectXsdOptions } from "./inspect-xsd.js";
export type { Schemas } from "./schemas.js";
export {
  type FileValidation,
  type Rules,
  validateXml,
  type ValidateXmlOptions,
  type Validation,
  type ValidationError,
} from "./validate-xml.js";
export type * from "./types.js";
