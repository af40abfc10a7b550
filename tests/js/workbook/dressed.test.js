// Seeded clean tables, dressed as people dress sheets, and saved by LibreOffice in each format.
import { beforeAll, describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { saveInEachFormat, SHEET_FORMATS } from "./calc.js";

const NAMES = ["Lamp", "Desk & chair", "Café table", "Rug <red>", "Shelf", "Total Oil", "Bench", "Stool", "Mirror"];
const padded = (number, length) => String(number).padStart(length, "0");
const number = (value, format, more) => ({ number: value, format, ...more });

const addColumn = ({ sheet, clean, seeds }, name, cellOf) => {
  sheet.rows[0].push(name);
  for (const [at, seed] of seeds.entries()) {
    const [cell, read] = cellOf(seed, at);
    sheet.rows[at + 1].push(cell);
    if (read !== undefined) clean[at][name] = read;
  }
};

/**
 * Each dressing changes `sheet` and `clean`, which is what must be read. `seeds` has a number for each row. It gives the
 * options that a user would give, and those that a stop must offer. `lost` lists the formats that LibreOffice saves
 * without it, and `unseen` those in which it leaves hidden cells out.
 */
const DRESSINGS = {
  "a cell merged downwards": {
    dress: (table) =>
      addColumn(table, "Team", (_, at) => [
        at === 1 || at === 2 ? null : { text: `T${at}`, down: at === 0 ? 3 : undefined },
        `T${at < 3 ? 0 : at}`,
      ]),
    // In a row with a covered cell, its Excel 2003 XML puts later cells one column too far to the left.
    lost: ["xml"],
  },
  masks: {
    dress(table) {
      addColumn(table, "Zip", (seed) => [number(seed * 70, "zip"), padded(seed * 70, 9).replace(/\d{4}$/, "-$&")]);
      addColumn(table, "Sort code", (seed) => [number(seed, "sortCode"), padded(seed, 6).match(/../g).join("-")]);
      addColumn(table, "Postcode", (seed) => [number(seed % 99_999, "postcode"), `D-${padded(seed % 99_999, 5)}`]);
    },
    lost: ["xml"],
  },
  "a unit and one currency": {
    dress(table) {
      addColumn(table, "Weight", (seed) => [number(seed % 500, "kilos"), String(seed % 500)]);
      addColumn(table, "Fee", (seed) => [number(-seed / 100, "euro"), String(-seed / 100)]);
    },
  },
  "several currencies": {
    dress(table) {
      addColumn(table, "Paid", (seed, at) => [
        number(seed / 100, at % 2 ? "pound" : "euro"),
        `${seed / 100} ${at % 2 ? "£" : "€"}`,
      ]);
      return { offered: { keepCurrencies: true } };
    },
    excludes: "a unit and one currency",
    lost: ["xml"],
  },
  "Dr and Cr": {
    dress(table) {
      addColumn(table, "Balance", (seed, at) => [
        number(seed, at % 3 ? "credit" : "debit"),
        `${seed} ${at % 3 ? "Cr" : "Dr"}`,
      ]);
      return { offered: { keepCurrencies: true } };
    },
    excludes: "a unit and one currency",
    lost: ["xml"],
  },
  "16 digits": {
    dress: (table) => addColumn(table, "Card", (seed) => [4e15 + seed, String(4e15 + seed)]),
    lost: ["xlsx"],
  },
  "a time that the format hides": {
    dress: (table) =>
      addColumn(table, "Called", (seed) => {
        const date = new Date(Date.UTC(2026, 0, 1 + (seed % 365), 1 + (seed % 23), seed % 60))
          .toISOString()
          .slice(0, 19);
        return [{ date, format: "day" }, date];
      }),
  },
  "a zone": {
    dress: (table) =>
      addColumn(table, "Sent", (seed) => {
        const date = `2026-03-17T14:${padded(seed % 60, 2)}:00`;
        return [{ date, format: "zoned" }, `${date}+01:00`];
      }),
    lost: ["xml"],
  },
  "a duration": {
    dress: (table) =>
      addColumn(table, "Hours", (seed) => [
        { time: `PT${10 + (seed % 80)}H30M00S`, format: "elapsed" },
        `${10 + (seed % 80)}:30:00`,
      ]),
    lost: ["xml"],
  },
  "a percentage": {
    dress(table) {
      addColumn(table, "VAT", (seed) => [number((seed % 30) / 100, "percent"), seed % 30]);
      return { given: { overrides: { VAT: { unit: "%" } } } };
    },
  },
  "a hidden column": {
    dress(table) {
      table.sheet.hiddenColumns = [table.sheet.rows[0].length];
      addColumn(table, "Cost", (seed) => [seed]);
      addColumn(table, "Shop", (seed) => [`S${seed}`, `S${seed}`]);
      return { offered: { hidden: "skip" } };
    },
    unseen: ["html"],
  },
  "a merged amount": {
    dress: (table) =>
      addColumn(table, "Freight", (seed, at) =>
        at === 1 ? [null, ""] : [number(seed / 4, "amount", { down: at === 0 ? 2 : undefined }), String(seed / 4)],
      ),
  },
  "a filtered row": {
    dress({ sheet, clean }) {
      sheet.hiddenRows = [4];
      clean.splice(3, 1);
      return { offered: { hidden: "skip" } };
    },
    unseen: ["html"],
  },
  "a SUM formula below": {
    dress({ sheet, seeds }) {
      const sum = seeds.reduce((total, seed) => total + seed);
      sheet.rows.push(["All shops", { number: sum, formula: `SUM([.B2:.B${seeds.length + 1}])` }]);
    },
    excludes: "a range beside other cells",
    // Without its formula, and with a row hidden, nothing proves the total.
    lost: ["html"],
  },
  "a range beside other cells": {
    dress({ sheet, book }) {
      const [height, width] = [sheet.rows.length, sheet.rows[0].length];
      sheet.rows = [
        ["Plan", 2026],
        ["Draft", "yes"],
        ...sheet.rows.map((row, at) => [`Note ${at}`, ...row, at]),
        ["End", 1],
      ];
      sheet.hiddenRows = sheet.hiddenRows?.map((at) => at + 2);
      sheet.hiddenColumns = sheet.hiddenColumns?.map((at) => at + 1);
      book.names = { Stock: `$Data.$B$3:.$${String.fromCharCode(65 + width)}$${height + 2}` };
      return { given: { range: `B3:${String.fromCharCode(65 + width)}${height + 2}` } };
    },
    // Without its hidden cells, the table lies elsewhere.
    lost: ["html"],
  },
  "a cover and an empty sheet": {
    dress({ book }) {
      book.sheets.unshift(
        { name: "Cover", rows: [[], ["Stocktaking"], [], ["By:", "Ada"], ["For:", "Bo"]] },
        { name: "Empty", rows: [[]] },
      );
    },
  },
  "a hidden sheet": {
    dress({ book }) {
      book.sheets.push({
        name: "Rates",
        isHidden: true,
        rows: [
          ["Code", "Rate"],
          ["A", 7],
          ["B", 19],
        ],
      });
    },
    lost: ["xml"],
  },
  "a second sheet with a table": {
    dress({ book }) {
      book.sheets.unshift({
        name: "Staff",
        rows: [
          ["Name", "Age"],
          ["Ada", 36],
          ["Bo", 41],
        ],
      });
      return { offered: { sheet: "Data" } };
    },
    // Its tables have no names.
    lost: ["html"],
  },
};

const ALL = Object.keys(DRESSINGS);
const chosen = [
  [],
  ...ALL.map((name) => [name]),
  ...fc.sample(fc.subarray(ALL, { minLength: 3, maxLength: 9 }), { seed: 25, numRuns: 10 }),
].map((names) => names.filter((name) => !names.includes(DRESSINGS[name].excludes)));
const seedLists = fc.sample(
  fc.uniqueArray(fc.integer({ min: 1, max: 999_999 }), { minLength: 5, maxLength: NAMES.length }),
  {
    seed: 25,
    numRuns: chosen.length,
  },
);

const cases = chosen.map((names, index) => {
  const seeds = seedLists[index];
  const clean = seeds.map((seed, at) => ({ Item: NAMES[at], Qty: String(seed) }));
  const sheet = { name: "Data", rows: [["Item", "Qty"], ...seeds.map((seed, at) => [NAMES[at], seed])] };
  const book = { sheets: [sheet] };
  const effects = names.map((name) => ({
    ...DRESSINGS[name],
    ...DRESSINGS[name].dress({ book, sheet, clean, seeds }),
  }));
  return { title: names.join(", ") || "nothing", index, book, clean, effects };
});

let saved;
beforeAll(async () => {
  saved = await saveInEachFormat(cases.map(({ book }) => book));
}, 300_000);

/** The records, after taking from each stop the remedy that the dressing calls for. */
async function readByRemedies(bytes, given, offered) {
  const [options, left] = [{ ...given }, { ...offered }];
  for (;;) {
    try {
      const records = await readCsv(bytes, options).toArray();
      expect(left).toEqual({});
      return records;
    } catch (error) {
      const remedy = error.remedies?.find(({ option, value }) => value !== undefined && left[option] === value);
      if (!remedy) throw error;
      options[remedy.option] = remedy.value;
      delete left[remedy.option];
    }
  }
}

describe.each(Object.keys(SHEET_FORMATS))("in %s", (format) => {
  const kept = cases.filter(({ effects }) => effects.every(({ lost = [] }) => !lost.includes(format)));

  test.each(kept)("a table with $title is the clean one", async ({ index, clean, effects }) => {
    const given = Object.assign({}, ...effects.map((effect) => effect.given));
    const offered = Object.assign({}, ...effects.map((effect) => !effect.unseen?.includes(format) && effect.offered));
    expect(await readByRemedies(saved(index, format), given, offered)).toEqual(clean);
  });
});

test.each(["xlsx", "xls", "ods"])("in %s, a range may be a defined name", async (format) => {
  const { index, clean } = cases.find(({ title }) => title === "a range beside other cells");
  expect(await readCsv(saved(index, format), { range: "stock" }).toArray()).toEqual(clean);
});
