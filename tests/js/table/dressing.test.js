// Clean tables, dressed as people save them. Each gives the clean result, at once or by following first remedies.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { follow } from "./reading.js";

const padded = (number, length) => String(number).padStart(length, "0");
const CELLS = {
  word: fc.constantFrom("oak", "Mill Lane", "Ida Wren", "flour, fine", "a; b", "Zoë", "north"),
  count: fc.integer({ min: 0, max: 400 }).map(String),
  amount: fc.integer({ min: -99_999, max: 99_999 }).map((cents) => (cents / 100).toFixed(2)),
  day: fc.integer({ min: 1, max: 28 }).map((day) => `2026-04-${padded(day, 2)}`),
};
const NAMES = ["item", "place", "owner", "note", "size", "due", "rate"];

const tableOf = (kinds, headings) =>
  fc
    .array(fc.tuple(...kinds.map((kind) => CELLS[kind])), { minLength: 2, maxLength: 40 })
    .map((rows) => ({ headings, rows }));

/** One column is of amounts or days: among words alone, nothing tells headings from data. */
const namedTable = fc
  .tuple(
    fc.array(fc.constantFrom(...Object.keys(CELLS)), { minLength: 3, maxLength: 6 }),
    fc.constantFrom("amount", "day"),
  )
  .chain(([kinds, last]) => tableOf([...kinds, last], NAMES.slice(0, kinds.length + 1)));

const seriesTable = fc
  .tuple(
    fc.constantFrom(["2023", "2024", "2025"], ["4010", "6815", "4400"], ["01", "02", "03"]),
    fc.constantFrom("count", "amount"),
  )
  .chain(([series, kind]) => tableOf(["word", kind, kind, kind], ["item", ...series]));

const GAP = [];
const dressing = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  ending: fc.constantFrom("\n", "\r\n"),
  above: fc.constantFrom(
    [],
    [],
    [["Stock list"]],
    [["Stock list"], GAP],
    [["Stock list", "30.04.2026"], GAP],
    [["Account:", "NL00 0000"], ["Owner:", "Ida Wren"], GAP],
    [["Export"], GAP, ["Period", "April"], ["Balance", "918.90", "EUR"], GAP],
  ),
  below: fc.constantFrom([], [], [["Total", "918.90"]], [GAP, ["No advice is given."], ["Saved on 30 April"]]),
  isPadded: fc.boolean(),
  hasEndMark: fc.boolean(),
  oddity: fc.constantFrom(
    "none",
    "none",
    "trailing on rows",
    "trailing on headings",
    "trailing on all",
    "joined",
    "no headings",
  ),
});

function dress({ headings, rows }, { delimiter, ending, above, below, isPadded, hasEndMark, oddity }) {
  const lineOf = (cells) => cells.map((cell) => (cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter);
  const beside = (cells) => lineOf(isPadded ? Array.from(headings, (_, at) => cells[at] ?? "") : cells);
  const headingLine = lineOf(headings) + (/headings$|all/.test(oddity) ? delimiter : "");
  const body = rows.map((row) => lineOf(row) + (/rows|all/.test(oddity) ? delimiter : ""));
  if (oddity === "joined") body.splice(1, 0, `\uFEFF${headingLine}`);
  const lines = [
    ...above.map(beside),
    ...(oddity === "no headings" ? [] : [headingLine]),
    ...body,
    ...below.map(beside),
  ];
  return lines.join(ending) + ending + (hasEndMark ? "\x1A" : "");
}

async function attempt(csv, options) {
  const said = [];
  const records = await readCsv(csv, { ...options, onWarning: (entry) => void said.push(entry) })
    .toArray()
    .catch((error) => void said.push(error));
  return { records, said };
}

const recordsOf = ({ headings, rows }, hasHeadings = true) =>
  rows.map((row) => Object.fromEntries(row.map((cell, at) => [hasHeadings ? headings[at] : `Field${at + 1}`, cell])));

const anyTable = fc.oneof(namedTable, namedTable, seriesTable);

test("a clean table gets no warning, also with years or codes as headings", async () => {
  const property = fc.asyncProperty(anyTable, dressing, async (table, { delimiter, ending }) => {
    const csv = dress(table, { delimiter, ending, above: [], below: [], oddity: "none" });
    expect(await attempt(csv, {})).toEqual({ records: recordsOf(table), said: [] });
  });
  await fc.assert(property, { seed: 12, numRuns: 150 });
});

test("a dressed table gives the clean result, or a message whose first remedy leads to it", async () => {
  const property = fc.asyncProperty(anyTable, dressing, async (table, how) => {
    // Counts alone may look like a series of headings.
    fc.pre(how.oddity !== "no headings" || table.headings[1] === "place");
    const csv = dress(table, how);
    const clean = recordsOf(table, how.oddity !== "no headings");
    let options = {};
    let { records, said } = await attempt(csv, options);
    // One remedy each for the start, the columns and the end.
    for (let step = 0; step < 3 && JSON.stringify(records) !== JSON.stringify(clean); step++) {
      const next = said.find(({ remedies }) => remedies.length > 0);
      if (!next) break;
      options = follow(next, options);
      ({ records, said } = await attempt(csv, options));
      // The warning about a title only asks for its confirmation.
      if (next.code === "CSV_TITLE_SKIPPED" && !said.some(({ code }) => code === next.code)) step--;
    }
    expect({ csv, options, records }).toEqual({ csv, options, records: clean });
  });
  await fc.assert(property, { seed: 12, numRuns: 500 });
});
