// Seeded tables go through every pair of formats and back.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { convert, read } from "rowtree";

const FORMATS = ["csv", "tsv", "xlsx", "json", "jsonl", "xml"];
const PIECES = [..."aZ9é荷&<>\"',;|_\\\t".split(""), "😀", "007", "_x000D_", "a b", "x\ny", "]]>"];

const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => `t${pieces.join("")}t`);
const day = fc.date({ min: new Date("1950-01-01"), max: new Date("2090-01-01"), noInvalidDate: true });
const row = fc.record({
  code: fc.integer({ min: 0, max: 99 }).map((number) => `00${number}`),
  note: text,
  count: fc.integer({ min: -999, max: 999 }),
  price: fc.integer({ min: 0, max: 99_999 }).map((cents) => Number(`${cents}.25`)),
  day: day.map((date) => date.toISOString().slice(0, 10)),
  paid: fc.boolean(),
});
const tables = fc.sample(fc.array(row, { minLength: 3, maxLength: 8 }), { seed: 23, numRuns: 2 });

async function through(rows, formats, options) {
  let source = rows;
  for (const [at, to] of formats.entries()) {
    // Without a record, XML becomes JSON as a whole document.
    const nodePath = formats[at - 1] === "xml" && to === "json" ? "/rows/row" : undefined;
    source = await convert(source, { to, nodePath, ...options }).blob();
  }
  const lines = await convert(source, { to: "jsonl", types: options.types }).text();
  return lines.trim().split("\n").map(JSON.parse);
}

const asText = (rows) =>
  rows.map((each) => Object.fromEntries(Object.entries(each).map(([key, value]) => [key, String(value)])));
const pairs = FORMATS.flatMap((first) => FORMATS.map((second) => [first, second]));

test.each(pairs)("text is the same after %s and %s", async (first, second) => {
  for (const rows of tables.map(asText)) expect(await through(rows, [first, second], {})).toEqual(rows);
});

test.each(pairs)("typed values are the same after %s and %s, with stages", async (first, second) => {
  const options = {
    types: "detect",
    computed: { twice: "[count] * 2" },
    filter: "[count] <> 1000",
    nullValues: ["n/a"],
  };
  for (const rows of tables) {
    const wanted = rows.map((each) => ({ ...each, twice: each.count * 2 }));
    expect(await through(asText(rows), [first, second], options)).toEqual(wanted);
  }
});

test.each(FORMATS)("`read` gives the rows of %s", async (to) => {
  const rows = asText(tables[0]);
  expect(await read(await convert(rows, { to }).blob()).toArray()).toEqual(rows);
});
