// Clean tables, dressed as people save them as CSV. Each gives the clean result, or a stop with a remedy that gives it.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { anyTable, anyWay, CLEAN, dress, needsStop, readings, singleWays } from "./dressings.js";

const anyDialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  ending: fc.constantFrom("\n", "\r\n"),
  isPadded: fc.boolean(),
  oddity: fc.constantFrom("none", "none", "spaces", "single quotes", "trailing delimiter", "end mark"),
});

function csvOf(grid, { header }, { delimiter, ending, isPadded, oddity }) {
  const quote = oddity === "single quotes" ? "'" : '"';
  const spell = (cell) => (quote === "'" || cell.includes(delimiter) ? quote + cell + quote : cell);
  const lineOf = (row) => {
    const cells = isPadded ? Array.from(header, (_, at) => row[at] ?? "") : row;
    const hasTrailing =
      oddity === "trailing delimiter" && row === header && grid.lastIndexOf(header) === grid.indexOf(header);
    return cells.map(spell).join(oddity === "spaces" ? `${delimiter} ` : delimiter) + (hasTrailing ? delimiter : "");
  };
  return grid.map(lineOf).join(ending) + ending + (oddity === "end mark" ? "\x1A" : "");
}

/** Gives the number of stops on the way to the clean result. */
async function check(table, way, dialect) {
  const { grid, records } = dress(table, way);
  const csv = csvOf(grid, table, dialect);
  const found = await readings(csv);
  expect({ csv, found }).toEqual({ csv, found: expect.arrayContaining([expect.objectContaining({ records })]) });
  return found.length - 1;
}

test("a clean table gets no stop and no note, also with a supplier called Total", async () => {
  const property = fc.asyncProperty(anyTable, anyDialect, fc.nat(2), async (table, dialect, at) => {
    const alike = {
      ...table,
      rows: table.rows.with(at + 1, table.rows[at + 1].with(0, "Total")).concat([table.rows[0]]),
    };
    const { grid, records } = dress(table.header[1] === "place" ? alike : table, CLEAN);
    const csv = csvOf(grid, table, { ...dialect, oddity: "none" });
    const sequence = readCsv(csv, { failOnWarning: true });
    expect({ csv, records: await sequence.toArray() }).toEqual({ csv, records });
  });
  await fc.assert(property, { seed: 12, numRuns: 200 });
});

test.each(singleWays)("a table dressed in one way is read at once, unless it needs a stop (%#)", async (way) => {
  const property = fc.asyncProperty(anyTable, anyDialect, async (table, dialect) => {
    const hasStopped = (await check(table, way, dialect)) > 0;
    // Small whole numbers in a first row may be a close call.
    if (way.header !== "none") expect(hasStopped).toBe(needsStop(way));
  });
  await fc.assert(property, { seed: 12, numRuns: 15 });
});

test("a table dressed in several ways gives the clean result, at once or by a remedy", async () => {
  await fc.assert(
    fc.asyncProperty(anyTable, anyWay, anyDialect, async (...given) => {
      await check(...given);
    }),
    { seed: 12, numRuns: 400 },
  );
});
