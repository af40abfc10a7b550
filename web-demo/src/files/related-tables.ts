// Tells related tables that hold their mapping, which `convert` makes into their XML again.
import type { Report } from "rowtree";
import { readCsv } from "rowtree/worker";
import type { InputFile } from "./input-file.js";

export const MAPPING_SHEET = "rowtree mapping";

export function isMappingFile({ name }: InputFile): boolean {
  return name === "rowtree_mapping.json";
}

/** Nothing for a file that is no workbook. */
export function sheetsOf(file: InputFile, signal?: AbortSignal): Promise<Report["sheets"]> {
  const reading = readCsv(file, { sheet: 1, headerRows: 0, dataEndLine: 1, signal });
  const list = async (): Promise<Report["sheets"]> => (await reading.report).sheets;
  return reading.toArray().then(list, list);
}

export async function hasMappingSheet(workbook: InputFile): Promise<boolean> {
  return (await sheetsOf(workbook))?.some(({ name }) => name === MAPPING_SHEET) ?? false;
}
