// Reads a table in every way that must give the same result.
import { expect } from "@jest/globals";
import { readCsv } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";

/** { records, rejected, warnings, report }, checked against bytewise input and against the JSON Lines. */
export async function read(csv, options = {}) {
  const rejected = [];
  const warnings = [];
  const onRejected = (row) => void rejected.push(row);
  const sequence = readCsv(Buffer.from(csv), { ...options, onRejected, onWarning: (entry) => warnings.push(entry) });
  const records = await sequence.toArray();
  expect(await readCsv(inChunks(csv), options).toArray()).toEqual(records);
  const lines = (await readCsv(Buffer.from(csv), options).jsonLines().text()).split("\n").slice(0, -1);
  expect(lines.map((line) => JSON.parse(line))).toEqual(records);
  return { records, rejected, warnings, report: await sequence.report };
}

export async function recordsOf(csv, options) {
  return (await read(csv, options)).records;
}

export function failure(csv, options) {
  return failureOf(readCsv(Buffer.from(csv), options).toArray());
}

export function codes(entries) {
  return entries.map((entry) => entry.code);
}

export function valuesOf(records) {
  return records.map((record) => Object.values(record));
}

/** The options with the first remedy of an error or a warning, taken literally. */
export function follow({ remedies: [{ option, value }] }, options = {}) {
  expect(value).toBeDefined();
  return { ...options, [option]: value };
}
