import { readCsv } from "rowtree";
import { failureOf } from "../support/index.js";

const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;

/** Arrays of cells as CSV, headed a, b, c and so on. */
export function tableOf(rows) {
  const headings = rows[0].map((_, at) => String.fromCodePoint(97 + at));
  return [headings, ...rows].map((row) => `${row.map(quoted).join(",")}\n`).join("");
}

const reading = (rows, options) => readCsv(tableOf(rows), { keepEmptyRows: true, delimiter: ",", ...options });

/** For each row, the text of each formula's result. */
export async function resultsOf(formulas, rows, options) {
  const computed = Object.fromEntries(formulas.map((formula, at) => [`result ${at}`, `(${formula}) & ""`]));
  const records = await reading(rows, { computed, ...options }).toArray();
  return records.map((record) => Object.keys(computed).map((heading) => record[heading]));
}

export async function resultOf(formula, cells = ["1"], options) {
  return (await resultsOf([formula], [cells], options))[0][0];
}

export function failureOfFormula(formula, cells = ["1"], options) {
  return failureOf(reading([cells], { computed: { x: formula }, ...options }).toArray());
}
