import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { codes, failure, read } from "./reading.js";

const csvOf = (cells) => `v\tk\n${cells.map((cell) => `${cell}\tx\n`).join("")}`;

async function column(cells, options) {
  const { records, ...rest } = await read(csvOf(cells), { delimiter: "\t", types: "detect", ...options });
  return { values: records.map((record) => record.v), ...rest };
}

const declared = (type, options) => ({ overrides: { v: { type } }, ...options });

describe("detected types", () => {
  test.each([
    [
      ["true", "FALSE", " ", "Wahr"],
      [true, false, null, true],
    ],
    [
      ["0", " -12 ", "+3", "", "123456789", "9007199254740991"],
      [0, -12, 3, null, 123456789, 9007199254740991],
    ],
    [
      ["0.5", "2", "-.25", "1.5E+3", "2e-3", "−4"],
      [0.5, 2, -0.25, 1500, 0.002, -4],
    ],
    [
      ["1,234.50", "1,000", "1.250"],
      [1234.5, 1000, 1.25],
    ],
    [
      ["1.234,50", "1.000", "1,250"],
      [1234.5, 1000, 1.25],
    ],
    [
      ["1 234,5", "12\u00A0000", "1\u202F000\u202F000"],
      [1234.5, 12000, 1e6],
    ],
    [
      ["1'234.5", "1’000"],
      [1234.5, 1000],
    ],
    [
      ["1,000,000", "2,500"],
      [1e6, 2500],
    ],
    [
      ["0.30000000000000004", "6.022E+23"],
      [0.30000000000000004, 6.022e23],
    ],
    [
      ["2024-02-29", "2026/3/1"],
      ["2024-02-29", "2026-03-01"],
    ],
    [
      ["01/02/2026", "13/2/2026"],
      ["2026-02-01", "2026-02-13"],
    ],
    [
      ["01/02/2026", "2/13/2026"],
      ["2026-01-02", "2026-02-13"],
    ],
    [
      ["1. 2. 2026", "31.12.2026"],
      ["2026-02-01", "2026-12-31"],
    ],
    [
      ["5-MAR-2026", "Sept 1st, 2026", "Friday, May 1, 2026"],
      ["2026-03-05", "2026-09-01", "2026-05-01"],
    ],
    [
      ["2026-03-01 14:05", "2026-03-01T14:05:09.250+0100"],
      ["2026-03-01T14:05:00", "2026-03-01T14:05:09.250+01:00"],
    ],
    [
      ["3/14/2026 12:30 AM", "3/1/2026, 1:05:09\u202FPM UTC"],
      ["2026-03-14T00:30:00", "2026-03-01T13:05:09Z"],
    ],
    [
      ["9:05", "23:59:59", "12:00 p.m."],
      ["09:05:00", "23:59:59", "12:00:00"],
    ],
  ])("%j are %j", async (cells, values) => {
    expect(await column(cells)).toMatchObject({ values, warnings: [] });
  });

  test.each([
    [["12", "007"]],
    [["00.5"]],
    [["1", "9007199254740993"]],
    [["73100000000000000120"]],
    [["0.12345678901234567891"]],
    [["+4930123456"]],
    [["12E3"]],
    [["(12)"]],
    [["$5", "5%"]],
    [["1,23,456"]],
    [["yes", "no"]],
    [["1", "true"]],
    [["2026-02-30"]],
    [["2026-03-01", "2026-03-01 10:00"]],
    [["2026-03-01-02"]],
    [["1.2.10"]],
    [["24:00"]],
    [["09:00-12:00"]],
    [["", " "]],
  ])("%j stay text", async (cells) => {
    expect(await column(cells)).toMatchObject({ values: cells, warnings: [] });
  });

  test.each([
    [["1.234", "12"], "decimalMark"],
    [["1,234"], "decimalMark"],
    [["1.5", "2,5"], "decimalMark"],
    [["01/02/2026", "03/03/2026"], "dateFormat"],
    [["13/02/2026", "02/13/2026"], "dateFormat"],
    [["1/13/26"], "dateFormat"],
  ])("%j stay text, with a warning that names %s", async (cells, option) => {
    const warnings = [{ message: expect.stringContaining(`\`${option}: `) }];
    expect(await column(cells)).toMatchObject({ values: cells, warnings });
  });

  test.each([
    [{ decimalMark: "," }, "1.234", 1234],
    [{ decimalMark: "." }, "1.234", 1.234],
    [{ dateFormat: "dd/MM/yyyy" }, "1.2.2026", "2026-02-01"],
    [{ dateFormat: "dd/MM/yyyy" }, "2026-01-02", "2026-01-02"],
    [{ dateFormat: "dd/MM/yyyy" }, "01/02/2026 8:00", "2026-02-01T08:00:00"],
    [{ dateFormat: "dd/MM/yyyy HH:mm" }, "01/02/2026", "2026-02-01"],
    [{ dateFormat: "mm/dd/yy" }, "1/2/69", "1969-01-02"],
    [{ dateFormat: "DD-MMM-YY" }, "02-jan-26", "2026-01-02"],
    [{ dateFormat: "yyyyMMdd" }, "20260102", "2026-01-02"],
    [{ dateFormat: "yyyyMMdd" }, "2026012", 2026012],
    [{ dateFormat: "yyyyMMddHHmmss" }, "20260102030405", "2026-01-02T03:04:05"],
    [{ dateFormat: "h:mm a 'on' d MMMM yyyy" }, "1:05 pm on 2 March 2026", "2026-03-02T13:05:00"],
    [{ dateFormat: "yyyy-dd-MM" }, "2026-01-13", "2026-01-13"],
  ])("with %j, %j is %j", async (options, cell, value) => {
    expect((await column([cell], options)).values).toEqual([value]);
  });

  test.each([
    [["n/a", "1.5", "2"], 2],
    [["1.50", "2.00", "(3.25)"], 4],
    [["2026-01-05", "2026-02-30", "2026-03-01"], 3],
  ])("%j stays text, and a warning gives the stray value's line", async (cells, line) => {
    expect(await column(cells)).toMatchObject({ values: cells, warnings: [{ code: "CSV_MIXED_COLUMN", line }] });
  });

  test.each([[["10115", "01067", "80331"]], [["oak", "12", "ash"]]])("%j is text without remark", async (cells) => {
    expect(await column(cells)).toMatchObject({ values: cells, warnings: [] });
  });

  test("are reported", async () => {
    expect((await column(["1.5"])).report.detected.types).toEqual({ k: "text", v: "decimal" });
  });

  test.each(["007", "1.5", "n/a", "9007199254740993"])("%j after the sample is an invalid row", async (late) => {
    const error = await failure(csvOf(["1", "2", late]), { types: "detect", sampleRows: 2 });
    expect(error).toMatchObject({ code: "CSV_BAD_VALUE", line: 4, message: expect.stringContaining(late) });
    expect(error.remedies).toContainEqual(expect.objectContaining({ option: "sampleRows", value: "all" }));
  });

  test('"all" samples every row', async () => {
    const csv = csvOf([...Array.from({ length: 10_000 }, () => "1"), "007"]);
    expect((await failure(csv, { types: "detect" })).line).toBe(10_002);
    expect((await readCsv(csv, { types: "detect", sampleRows: "all" }).toArray()).at(-1).v).toBe("007");
  });

  test("ignore rows that are invalid anyway", async () => {
    const { records } = await read("a,b\n1,2\nx\n3,4\n", { types: "detect", onInvalidRow: "drop" });
    expect(records.map((record) => record.a)).toEqual([1, 3]);
  });
});

describe("declared types", () => {
  test.each([
    ["boolean", ["yes", "N", "1"], [true, false, true]],
    ["integer", ["007", "3.00", "(12)", "5-"], [7, 3, -12, -5]],
    ["decimal", ["2,5", "1.200"], [2.5, 1200]],
    ["date", ["2026-03-01 00:00:00"], ["2026-03-01"]],
    ["dateTime", ["2026-03-01"], ["2026-03-01T00:00:00"]],
  ])("%s reads %j", async (type, cells, values) => {
    expect((await column(cells, declared(type))).values).toEqual(values);
  });

  test.each([
    ["integer", "1.5", "CSV_BAD_VALUE"],
    ["integer", "9007199254740993", "CSV_BAD_VALUE"],
    ["decimal", "0.10000000000000001", "CSV_BAD_VALUE"],
    ["decimal", "1e999", "CSV_BAD_VALUE"],
    ["decimal", "1,234", "CSV_AMBIGUOUS_VALUE"],
    ["date", "01/02/2026", "CSV_AMBIGUOUS_VALUE"],
    ["date", "2026-03-01 10:00", "CSV_BAD_VALUE"],
    ["time", "2026-03-01", "CSV_BAD_VALUE"],
  ])("%s refuses %j", async (type, cell, code) => {
    expect(await failure(csvOf([cell]), declared(type))).toMatchObject({ code, line: 2 });
  });

  test("the spelling that most values have rejects the others", async () => {
    const cells = ["13/01/2026", "14/01/2026", "01/15/2026", "02/01/2026"];
    const { values, warnings } = await column(cells, declared("date", { onInvalidRow: "warn" }));
    expect(values).toEqual(["2026-01-13", "2026-01-14", "2026-01-02"]);
    expect(codes(warnings)).toContain("CSV_BAD_VALUE");
  });

  test("a field's own spelling overrules the table's", async () => {
    const options = { decimalMark: ".", overrides: { v: { type: "decimal", decimalMark: "," } } };
    expect((await column(["1,250"], options)).values).toEqual([1.25]);
  });

  test("a pattern that is no date is refused", async () => {
    expect(await failure("a\n1\n", { dateFormat: "dd/qq" })).toMatchObject({
      code: "OPTION_INVALID",
      option: "dateFormat",
    });
  });

  test("a decimal is accepted exactly when JavaScript prints the same digits", async () => {
    const doubles = fc.sample(fc.tuple(fc.maxSafeNat(), fc.integer({ min: -5, max: 14 })), { seed: 4, numRuns: 1500 });
    const cells = doubles
      .map(([digits, power]) => String((1 + digits / 1e15) * 10 ** power))
      .filter((text) => /\.\d*$/.test(text))
      .flatMap((text) => [text, `${text.slice(0, -1)}3`, `${text}7`]);
    const options = declared("decimal", { decimalMark: ".", onInvalidRow: "drop" });
    const records = await readCsv(csvOf(cells), options).toArray();
    const kept = cells.filter((text) => String(Number(text)) === text);
    expect(records.map((record) => JSON.stringify(record.v))).toEqual(kept);
    expect(cells.length - kept.length).toBeGreaterThan(500);
  });
});

test.each([[["192.168.100.200", "172.217.168.110"]], [["2026-03-13 09:00-12:00", "2026-03-14 9:00-11:30"]]])(
  "addresses and spans of time stay text: %j",
  async (cells) => {
    expect((await column(cells)).values).toEqual(cells);
  },
);

test("what only resembles an address or a span of time keeps its type", async () => {
  expect((await column(["1.200.100.250", "1.200.100.000"])).values).toEqual([1_200_100_250, 1_200_100_000]);
  expect((await column(["1.200.100.250"], { decimalMark: "," })).values).toEqual([1_200_100_250]);
  const zoned = "2026-03-13T09:00:00-05:00";
  expect((await column(["2026-03-13 09:00:00-05:00", "2026-03-13T09:00-05:00"])).values).toEqual([zoned, zoned]);
  expect((await column(["2026-03-13 09:00-05:00"], declared("dateTime"))).values).toEqual([zoned]);
});
