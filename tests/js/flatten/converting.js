// Converts a document in every way that must give the same result, and reads the CSV back with another parser.
import { expect } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { xmlToCsv } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

export function parseCsv(csv, delimiter = ",") {
  return parse(csv, { delimiter, record_delimiter: "\r\n" });
}

/** { csv, report, warnings, codes } */
export async function convertOnce(source, options = {}) {
  const warnings = [];
  const conversion = xmlToCsv(source, { ...options, onWarning: (entry) => warnings.push(entry) });
  const csv = Buffer.from(await (await conversion.blob()).arrayBuffer()).toString();
  return { csv, report: await conversion.report, warnings, codes: warnings.map(({ code }) => code) };
}

/** `convertOnce`, checked against bytewise input. */
export async function convert(xml, options) {
  const whole = await convertOnce(Buffer.from(xml), options);
  const bytewise = await convertOnce(inChunks(xml), options);
  expect([bytewise.csv, bytewise.warnings]).toEqual([whole.csv, whole.warnings]);
  return whole;
}

/** The lines of a conversion that gives exactly the warnings of `codes`. */
export async function linesOf(xml, options, codes = []) {
  const result = await convert(xml, options);
  expect(result.codes).toEqual(codes);
  return result.csv.split("\r\n").slice(0, -1);
}

/** The one warning that a conversion gives. */
export async function warningOf(xml, options) {
  const { warnings } = await convert(xml, options);
  expect(warnings).toHaveLength(1);
  return warnings[0];
}

export function failure(xml, options) {
  return failureOf(xmlToCsv(Buffer.from(xml), options).text());
}

/** The texts that `make` gives for 0, 1, 2 and so on, joined. */
export function times(count, make) {
  return Array.from({ length: count }, (_, at) => make(at)).join("");
}
