export { inspectXsd, type InspectXsdOptions } from "./inspect-xsd.js";
export type { Schemas } from "./schemas.js";
export {
  type FileValidation,
  validateXml,
  type ValidateXmlOptions,
  type Validation,
  type ValidationError,
} from "./validate-xml.js";
export type * from "./types.js";
