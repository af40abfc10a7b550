import type { FunctionDescriptor } from "../engine/descriptor.js";
import { csvToXmlDescriptor } from "./csv-to-xml/csv-to-xml.js";
import { inspectXmlDescriptor } from "./flatten/inspect-xml.js";
import { xmlToCsvDescriptor } from "./flatten/xml-to-csv.js";
import { generateXmlDescriptor } from "./generate/generate-xml.js";
import { suggestLinksDescriptor } from "./generate/suggest-links.js";
import { splitXmlDescriptor } from "./split/split-xml.js";
import { inspectCsvDescriptor } from "./table/inspect-csv.js";
import { parseCsvCellDescriptor } from "./table/parse-csv-cell.js";
import { readCsvDescriptor } from "./table/read-csv.js";
import { inspectXsdDescriptor } from "./xsd/inspect-xsd.js";

/** Every function that runs a job, in the order of the help and the reference. */
export const descriptors: FunctionDescriptor[] = [
  csvToXmlDescriptor,
  xmlToCsvDescriptor,
  readCsvDescriptor,
  splitXmlDescriptor,
  generateXmlDescriptor,
  parseCsvCellDescriptor,
  inspectCsvDescriptor,
  inspectXmlDescriptor,
  inspectXsdDescriptor,
  suggestLinksDescriptor,
];
