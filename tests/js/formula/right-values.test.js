// Values that a formula or a date format could get wrong without anyone noticing.
import { describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { failureOf, folderWith, rowtree } from "../support/index.js";
import { failureOfFormula, resultOf, resultsOf } from "./support.js";

const firstColumn = async (csv, options) =>
  (await readCsv(csv, { delimiter: ";", ...options }).toArray()).map((record) => Object.values(record)[0]);
const dateOf = async (cell, options) =>
  (await firstColumn(`d;n\n${cell};1\n`, { overrides: { d: { type: "date" } }, ...options }))[0];

test("a blank is 0 beside a number in + and -, and nowhere else", async () => {
  const formulas = ["[a] + [b]", "[a] - [b]", "[b] - [a]", "[b] + [b]", "[a] * [b]", "-[b]"];
  expect(await resultsOf(formulas, [["1.50", ""]])).toEqual([["1.50", "1.50", "-1.50", "", "", ""]]);
});

describe("quoted text beside a column", () => {
  const PRICES = "a;p\nx;9,90\ny;120,00\nz;1.200,00\n";
  const DAYS = "a;d\nx;31.01.2026\ny;05.04.2026\nz;01.12.2026\n";

  test.each([
    [PRICES, '[p] > "40,50"', {}],
    [PRICES, '"40.50" < [p]', {}],
    [PRICES, '[p] > "40,50"', { types: "detect" }],
    [PRICES, '[p] * 1 > "40,50"', {}],
    [PRICES, '[p] > PARAM("p")', { params: { p: 40.125 } }],
    [DAYS, '[d] > "02.03.2026"', {}],
    [DAYS, '[d] > "2026-03-02"', { types: "detect" }],
  ])("is read as that writes it: %#", async (csv, filter, options) => {
    expect(await firstColumn(csv, { filter, ...options })).toEqual(["y", "z"]);
  });

  test.each([
    [PRICES, '[p] < "viel"', '"viel" cannot be compared'],
    [DAYS, '[d] < "bald"', '"bald" cannot be compared'],
    [DAYS, "[d] > 2026-04-05", 'double quotes: "2026-04-05"'],
    [DAYS, "[d] > 5.4.2026", 'double quotes: "5.4.2026"'],
    [DAYS, "[d] > 5/4/26", "double quotes"],
  ])("or is a mistake in the formula: %#", async (csv, filter, cause) => {
    const error = await failureOf(firstColumn(csv, { filter }));
    expect(error).toMatchObject({ code: "FORMULA_INVALID", cause: expect.stringContaining(cause) });
  });
});

test("text is ordered by collation, in the language of `locale`", async () => {
  const names = "a;b\nÄrger;1\néclair;2\nZwirn;3\n";
  expect(await firstColumn(names, { filter: '[a] < "F"' })).toEqual(["Ärger", "éclair"]);
  expect(await firstColumn(names, { filter: '[a] < "F"', locale: "sv" })).toEqual(["éclair"]);
});

test("TODAY() is the machine's day", () => {
  const config = { computed: { day: "TODAY()" }, now: "2027-01-15T20:00:00Z" };
  const cwd = folderWith({ "a.csv": "a,b\n1,2\n", "c.json": JSON.stringify(config) });
  const { stdout } = rowtree(["read-csv", "a.csv", "--config", "c.json"], {
    cwd,
    env: { ...process.env, TZ: "Asia/Tokyo" },
  });
  expect(stdout).toContain("2027-01-16");
});

test("DATE takes no short year", async () => {
  expect((await failureOfFormula("DATE(26, 3, 17)")).cause).toContain("four digits");
});

describe("a pattern means what it does in Excel", () => {
  test.each([
    ["DD/MM/YYYY HH:MM:SS", "17/03/2026 14:05:09"],
    ["mm:ss.00", "05:09.25"],
    ["ddd, dddd d mmm mmmm", "Tue, Tuesday 17 Mar March"],
    ["h:mm AM/PM", "2:05 PM"],
    ['d ""of"" mmmm\\h', "17 of Marchh"],
    ["yyyyMMddHHmmssSSS", "20260317140509250"],
  ])("%s", async (pattern, text) => {
    expect(await resultOf(`TEXT([a], "${pattern}")`, ["2026-03-17T14:05:09.25"])).toBe(text);
  });

  test.each(["[h]:mm", "mmmmm", "d/m/y", "dd/mm/yyyy;@", "h A/P", "e"])("or is refused: %s", async (pattern) => {
    expect((await failureOfFormula(`TEXT([a], "${pattern}")`, ["2026-03-17"])).cause).toContain("is not a pattern");
  });
});

test("a column in the other order does not overrule `dateFormat`", async () => {
  const records = readCsv("a,b\n03/25/2026,25/03/2026\n04/05/2026,04/05/2026\n", {
    types: "detect",
    dateFormat: "dd/MM/yyyy",
  });
  expect((await records.toArray())[1]).toEqual({ a: "04/05/2026", b: "2026-05-04" });
});

test.each([
  ["31/12/65", ["2065-12-31", "1965-12-31"]],
  ["01/02/2026", ["2026-02-01", "2026-01-02"]],
])("each reading of %s is a remedy with its value", async (cell, dates) => {
  const remedies = (await failureOf(dateOf(cell))).remedies.filter(({ option }) => option === "dateFormat");
  expect(await Promise.all(remedies.map(({ value }) => dateOf(cell, { dateFormat: value })))).toEqual(dates);
});

describe("month names", () => {
  const MONTHS = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2024, month, 29)));
  const read = (cells, locale) =>
    firstColumn(`d;n\n${cells.map((cell) => `${cell};1\n`).join("")}`, { overrides: { d: { type: "date" } }, locale });

  test.each("ca vi th he hi ga de es fr pt pl ru cs fi el tr nl".split(" "))(
    "are read as Intl writes them in %s",
    async (locale) => {
      const styles = [
        { dateStyle: "long" },
        { dateStyle: "full" },
        { day: "numeric", month: "short", year: "numeric" },
      ];
      const cells = styles.flatMap((style) =>
        MONTHS.map((month) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" }).format(month)),
      );
      expect(await read(cells, locale)).toEqual(
        styles.flatMap(() => MONTHS.map((day) => day.toISOString().slice(0, 10))),
      );
    },
  );

  test("include the Mrz of Excel", async () => {
    expect(await read(["17. Mrz 2026", "17-Mrz-2026"], "de")).toEqual(["2026-03-17", "2026-03-17"]);
  });
});

describe("text that has an order of its own", () => {
  test.each([
    ["5%", "10%", "20%"],
    ["-3,5 %", "2,25 %", "10,5 %"],
    ["5 kg", "20 KG", "100kg"],
    ["7A", "7B", "8C"],
    ["12/2025", "01/2026", "4/2026"],
    ["Dec 2025", "Mar 2026", "April 2026"],
    ["Q4 2025", "Q1 2026", "Q2 2026"],
    ["09:30:00", "30:00", "120:00:00"],
  ])("puts %s before %s, and that before %s", async (low, middle, high) => {
    const csv = `a;v;w\nx;${low};${middle}\ny;${high};${middle}\n`;
    for (const other of [`"${middle}"`, "[w]"]) {
      expect(await firstColumn(csv, { filter: `[v] < ${other}` })).toEqual(["x"]);
      expect(await firstColumn(csv, { filter: `${other} < [v]` })).toEqual(["y"]);
    }
  });

  test("has none between two units, unless it is made plain text", async () => {
    expect((await failureOfFormula('[a] > "1 kg"', ["500 g"])).message).toContain("another unit");
    expect(await resultOf('"#" & [a] > "#" & "1 kg"', ["500 g"])).toBe("true");
  });
});
