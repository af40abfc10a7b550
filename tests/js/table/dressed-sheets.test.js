// The dressed tables of dressings.js, as LibreOffice saves them in each format of sheet.
import { beforeAll, describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { failureOf } from "../support/index.js";
import { saveInEachFormat, SHEET_FORMATS } from "../workbook/calc.js";
import { anyTable, anyWay, CLEAN, dress, needsStop, readings, singleWays } from "./dressings.js";

const ways = [CLEAN, ...singleWays, ...fc.sample(anyWay, { seed: 12, numRuns: 40 })];
const sheets = fc.sample(anyTable, { seed: 12, numRuns: ways.length }).map((table, at) => ({
  ...dress(table, ways[at]),
  name: `t${at}`,
  // Columns that are named by their place would have other names.
  hasMargins: at % 2 === 0 && ways[at].header !== "none",
  isReadAtOnce: at <= singleWays.length && !needsStop(ways[at]),
}));
const lateValue = {
  name: "late",
  grid: [["a", "", "b"], ...Array.from({ length: 40 }, () => ["x", "", "1"]), ["y", "late", "2"]],
};

function sheetOf({ name, grid, hasMargins }) {
  const rowOf = (row, line) => {
    const cells = row.map((text, at) => {
      if (at === row.mergedAt) return { text, across: 2 };
      if (at === row.mergedAt + 1) return null;
      if (!/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return text;
      const column = String.fromCodePoint(65 + at + (hasMargins ? 2 : 0));
      const formula = row.sumsRows && `SUM([.${column}${line + 1 - row.sumsRows}:.${column}${line}])`;
      return { number: Number(text), formula };
    });
    return hasMargins ? ["", cells[0] ?? "", "", ...cells.slice(1)] : cells;
  };
  return { name, rows: grid.map(rowOf) };
}

let saved;
beforeAll(async () => {
  saved = await saveInEachFormat([{ sheets: sheets.map(sheetOf) }, { sheets: [sheetOf(lateValue)] }]);
}, 300_000);

describe.each(Object.keys(SHEET_FORMATS))("in %s", (format) => {
  test("each table gives the clean result, at once or by a remedy", async () => {
    const bytes = saved(0, format);
    for (const [at, { grid, records, isReadAtOnce }] of sheets.entries()) {
      const found = await readings(bytes, { sheet: at + 1 });
      const clean = expect.objectContaining({ records, ...(isReadAtOnce && { stops: 0 }) });
      expect({ grid, found }).toEqual({ grid, found: expect.arrayContaining([clean]) });
    }
  }, 120_000);

  test("a spacer column is left out with a note, and a value that turns up in it later is a stop", async () => {
    const options = { sampleRows: 20 };
    const notes = [];
    const error = await failureOf(
      readCsv(saved(1, format), { ...options, onWarning: ({ code }) => notes.push(code) }).toArray(),
    );
    expect(notes).toContain("CSV_EMPTY_COLUMNS_SKIPPED");
    expect(error).toMatchObject({ code: "CSV_ROW_WIDTH", line: 42, option: "sampleRows" });
    expect((await readCsv(saved(1, format), { ...options, sampleRows: "all" }).toArray()).at(-1)).toEqual({
      a: "y",
      Field2: "late",
      b: "2",
    });
  });
});
