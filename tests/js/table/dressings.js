// Clean tables, and the ways in which people dress them. A dressed table is a grid of cells, for any format to spell.
import fc from "fast-check";
import { readCsv } from "rowtree";

const CELLS = {
  word: fc.constantFrom("oak", "Mill Lane", "Ida Wren", "flour, fine", "a; b", "Zoë", "north", "Total Energies"),
  count: fc.integer({ min: 1, max: 400 }).map(String),
  amount: fc.integer({ min: -99_999, max: 99_999 }).map((cents) => String(cents / 100)),
  day: fc.integer({ min: 10, max: 28 }).map((day) => `2026-04-${day}`),
};
const NAMES = ["item", "place", "owner", "remark", "size", "due", "rate"];
const UNITS = { count: "pcs", amount: "EUR" };

const tableOf = (kinds, header) =>
  fc
    .array(fc.tuple(...kinds.map((kind) => CELLS[kind])), { minLength: 4, maxLength: 30 })
    .map((rows) => ({ kinds, header, rows }));

/** It begins with words and ends in two columns of numbers, so that it can have totals and a header of two rows. */
const namedTable = fc
  .array(fc.constantFrom(...Object.keys(CELLS)), { minLength: 1, maxLength: 4 })
  .chain((kinds) => tableOf(["word", ...kinds, "count", "amount"], NAMES.slice(0, kinds.length + 3)));

const seriesTable = fc
  .tuple(
    fc.constantFrom(["2023", "2024", "2025"], ["4010", "6815", "4400"], ["01", "02", "03"]),
    fc.constantFrom("count", "amount"),
  )
  .chain(([series, kind]) => tableOf(["word", kind, kind, kind], ["item", ...series]));

export const anyTable = fc.oneof(namedTable, namedTable, namedTable, seriesTable);

const GAP = [];

/** The first choice of each is the clean table's. */
const WAYS = {
  above: [
    [],
    [["Stock list"]],
    [["Stock list"], GAP],
    [["Stock list", "30.04.2026"], GAP],
    [["Account:", "NL00 0000"], ["Owner:", "Ida Wren"], GAP],
    [["Account:", "Savings 7", "Currency:", "EUR"], ["From:", "1 April", "To:", "30 April"], GAP],
    [["Export"], GAP, ["Period", "April"], ["Balance", "918.9", "EUR"], GAP],
  ],
  header: ["plain", "none", "two rows", "units"],
  middle: ["nothing", "header again", "header reordered", "subtotals"],
  total: ["none", "labelled", "unlabelled", "formula", "wrong"],
  below: [
    [],
    [GAP, ["No advice is given."], ["Saved on 30 April"]],
    [GAP, ["carrier", "parcels", "postage", "weight"], ["Fleet", "2", "9.8", "14"], ["Swift", "5", "21", "3"]],
  ],
};

export const CLEAN = Object.fromEntries(Object.entries(WAYS).map(([name, [first]]) => [name, first]));
export const anyWay = fc.record(
  Object.fromEntries(Object.entries(WAYS).map(([name, ways]) => [name, fc.constantFrom(...ways)])),
);
/** Each way alone. */
export const singleWays = Object.entries(WAYS).flatMap(([name, ways]) =>
  ways.slice(1).map((way) => ({ ...CLEAN, [name]: way })),
);

function totalOf({ kinds }, rows, label, error = 0) {
  const sumAt = (at) => Math.round(rows.reduce((sum, row) => sum + 100 * row[at], 0)) / 100 + error;
  return kinds.map((kind, at) => (at === 0 ? label : kind in UNITS ? String(Number(sumAt(at).toFixed(2))) : ""));
}

/** { grid, records }. A row of the grid may have `mergedAt`, a cell that spans two columns, or `sumsRows`. */
export function dress(table, way) {
  const { kinds, header, rows } = table;
  // Years and codes are only told from data while they are a plain header.
  const style = header[1] === NAMES[1] ? way.header : "plain";
  const last = header.length - 2;
  const upper = Object.assign(
    header.map((name, at) => (at === 0 ? name : at === last ? "Sold" : "")),
    { mergedAt: last },
  );
  const top = {
    plain: [header],
    none: [],
    "two rows": [upper, header.with(0, "")],
    units: [header, kinds.map((kind) => UNITS[kind] ?? "")],
  }[style];
  const nameAt = (at) =>
    style === "none" ? `Field${at + 1}` : style === "two rows" && at >= last ? `Sold ${header[at]}` : header[at];

  const [first, rest] = [rows.slice(0, 2), rows.slice(2)];
  const isReordered = way.middle === "header reordered" && style === "plain";
  const inOrder = (row) => (isReordered ? row.toReversed() : row);
  const body =
    way.middle === "subtotals"
      ? [...first, totalOf(table, first, "Subtotal"), ...rest, totalOf(table, rest, "Subtotal")]
      : [...first, ...(way.middle === "nothing" ? [] : top.map(inOrder)), ...rest.map(inOrder)];
  const total = totalOf(table, rows, way.total === "unlabelled" ? "" : "Total", way.total === "wrong" ? 1000 : 0);
  const hasFormula = way.total === "formula" && way.middle === "nothing";
  const end = way.total === "none" ? [] : [Object.assign(inOrder(total), hasFormula && { sumsRows: rows.length })];
  return {
    grid: [...way.above, ...top, ...body, ...end, ...way.below],
    records: rows.map((row) => Object.fromEntries(row.map((cell, at) => [nameAt(at), cell]))),
  };
}

/** The records of each reading: the one that is given at once, or those to which the remedies of its stops lead. */
export async function readings(source, options = {}, stops = 0) {
  try {
    return [{ stops, options, records: await readCsv(source, options).toArray() }];
  } catch (error) {
    const remedies = error.remedies.filter(
      ({ option, value }) => value !== undefined && !/allow|onInvalidRow/.test(option),
    );
    const found = [{ stops, options, error: error.message }];
    for (const { option, value } of stops < 3 ? remedies : []) {
      found.push(...(await readings(source, { ...options, [option]: value }, stops + 1)));
    }
    return found;
  }
}

/** Only a total that is not proven, and a second table, must be asked about. */
export const needsStop = (way) => way.total === "wrong" || way.below === WAYS.below[2];
