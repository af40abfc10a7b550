import type { Shape } from "../base/declare.js";
import { describe, type OptionDescription } from "../base/describe.js";
import { optionError } from "../base/parse-options.js";
import type { FunctionDescriptor } from "../engine/descriptor.js";
import { convertDescriptor } from "./convert/convert.js";
import { inspectDescriptor } from "./convert/inspect.js";
import { readDescriptor } from "./convert/read.js";
import {
  csvToXmlDescriptor,
  readCsvDescriptor,
  readXmlDescriptor,
  writeCsvDescriptor,
  writeXlsxDescriptor,
  writeXmlDescriptor,
  xmlToCsvDescriptor,
  xmlToTablesDescriptor,
  xmlToXlsxDescriptor,
} from "./convert/presets.js";
import { inspectXmlDescriptor } from "./flatten/inspect-xml.js";
import { generateXmlDescriptor } from "./generate/generate-xml.js";
import { suggestLinksDescriptor } from "./generate/suggest-links.js";
import { splitXmlDescriptor } from "./split/split-xml.js";
import { inspectCsvDescriptor } from "./table/inspect-csv.js";
import { parseCsvCellDescriptor } from "./parse-csv-cell.js";
import { inspectXsdDescriptor } from "./xsd/inspect-xsd.js";
import { validateXmlDescriptor } from "./xsd/validate-xml.js";

/** Every function that runs a job, in the order of the help and the reference. */
export const descriptors: FunctionDescriptor[] = [
  convertDescriptor,
  readDescriptor,
  inspectDescriptor,
  csvToXmlDescriptor,
  xmlToCsvDescriptor,
  xmlToTablesDescriptor,
  xmlToXlsxDescriptor,
  readCsvDescriptor,
  readXmlDescriptor,
  splitXmlDescriptor,
  generateXmlDescriptor,
  validateXmlDescriptor,
  writeCsvDescriptor,
  writeXlsxDescriptor,
  writeXmlDescriptor,
  parseCsvCellDescriptor,
  inspectCsvDescriptor,
  inspectXmlDescriptor,
  inspectXsdDescriptor,
  suggestLinksDescriptor,
];

function descriptorOf(name: string): FunctionDescriptor {
  const descriptor = descriptors.find((each) => each.name === name);
  if (!descriptor) throw optionError(`there is no function ${JSON.stringify(name)}`);
  return descriptor;
}

/** Gives a function's options by name, each with its kind, choices, default and help. */
export function describeOptions(name: string): Record<string, OptionDescription> {
  const declared = Object.entries(descriptorOf(name).options as Shape);
  return Object.fromEntries(declared.map(([option, each]) => [option, describe(each)]));
}

/** Gives the names of a function's options. With `given`, it gives only those that have an effect beside these. */
export function optionsOf(name: string, given?: object): string[] {
  const descriptor = descriptorOf(name);
  const idle = (given && descriptor.idleOptions?.({ ...given })) ?? [];
  return Object.keys(descriptor.options).filter((option) => !idle.includes(option));
}
