import { describe, expect, test } from "@jest/globals";
import { parseCsvCell, readCsv } from "rowtree";
import { failureOf } from "../support/index.js";
import { codes, failure, read, recordsOf } from "./reading.js";

const stored = [
  { name: "size", heading: "Größe", position: 1 },
  { name: "Été", position: 2 },
];

describe("fields", () => {
  test("follow their headings, case and spaces aside, and other columns are dropped with a warning", async () => {
    const { records, warnings } = await read(" ÉTÉ ,spare,GRÖSSE\n2,x,1\n", { fields: stored });
    expect(JSON.stringify(records)).toBe('[{"size":"1","Été":"2"}]');
    expect(warnings).toMatchObject([{ code: "CSV_COLUMN_DROPPED", message: expect.stringContaining('"spare"') }]);
  });

  test("prefer the heading that is spelled as they are", async () => {
    expect(await recordsOf("id,ID\n1,2\n", { fields: [{ name: "ID" }, { name: "id" }] })).toEqual([
      { ID: "2", id: "1" },
    ]);
    expect(await recordsOf("id,ID\n1,2\n", { overrides: { id: { name: "n" } } })).toEqual([{ n: "1", ID: "2" }]);
  });

  test.each(["headingAtDesign", "position"])("keep their positions under %s", async (matchBy) => {
    expect(await recordsOf("Été,Größe\n2,1\n", { matchBy, fields: stored })).toEqual([{ size: "2", Été: "1" }]);
  });

  test("are named by position under `position`", async () => {
    expect(await recordsOf("a,b\n1,2\n", { matchBy: "position" })).toEqual([{ Field1: "1", Field2: "2" }]);
  });

  test("take their place in the list when there are no headings", async () => {
    const fields = [{ name: "a" }, { name: "b", import: false }, { name: "d", position: 4 }];
    const { records, warnings } = await read("1,2,3,4\n", { headerRows: 0, fields });
    expect([records, codes(warnings)]).toEqual([[{ a: "1", d: "4" }], ["CSV_COLUMN_DROPPED"]]);
  });

  test("that the file lacks are an error that lists its headings", async () => {
    const error = await failure("Size,Été\n1,2\n", { fields: stored });
    expect(error).toMatchObject({ code: "CSV_MISSING_COLUMN", line: 1 });
    expect(error.message).toMatch(/"Größe".*"Size", "Été"/);
    expect((await failure("a,b\n1,2\n", { overrides: { c: { type: "date" } } })).code).toBe("CSV_MISSING_COLUMN");
    const beyond = { matchBy: "position", fields: [{ name: "c", position: 3 }] };
    expect((await failure("a,b\n1,2\n", beyond)).code).toBe("CSV_MISSING_COLUMN");
  });

  test("may not share a name", async () => {
    expect((await failure("a,b\n1,2\n", { overrides: { a: { name: "b" } } })).message).toContain('named "b"');
  });

  test("`overrides` change only those that they name", async () => {
    const overrides = { QTY: { name: "count", type: "integer" }, note: { import: false }, zip: { type: "text" } };
    expect(await recordsOf("qty,note,zip,kg\n007,x,1234,1.5\n", { overrides, types: "detect" })).toEqual([
      { count: 7, zip: "1234", kg: 1.5 },
    ]);
  });

  test("`includeInputFile` adds the file's name", async () => {
    const records = readCsv({ name: "tides.csv", data: "a,b\n1\n" }, { includeInputFile: true, raggedRight: true });
    expect(await records.toArray()).toEqual([{ a: "1", b: "", "SYS.INPUTFILE": "tides.csv" }]);
  });
});

describe("invalid rows", () => {
  const csv = 'n,on\n1,2026-04-01\nx,2026-04-02\n3,2026-04-31\n4\n"5"x,2026-04-05\n6,2026-04-06\n';
  const fields = [
    { name: "n", type: "integer" },
    { name: "on", type: "date" },
  ];

  test("end the run by default", async () => {
    const error = await failure(csv, { fields });
    expect(error).toMatchObject({ code: "CSV_BAD_VALUE", line: 3 });
    expect(error.message).toContain('in column "n", "x" is not an integer');
  });

  test.each([
    ["warn", [3, 4, 5, 6]],
    ["drop", [4]],
  ])("are counted under %s, which passes on the lines %j", async (onInvalidRow, lines) => {
    const { records, rejected, report } = await read(csv, { fields, onInvalidRow });
    expect(records.map((record) => record.n)).toEqual([1, 6]);
    expect(rejected.map(({ line, text }) => [line, text])).toEqual(
      lines.map((line) => [line, csv.split("\n")[line - 1]]),
    );
    expect(report).toMatchObject({ rowsRead: 6, rowsWritten: 2, rowsRejected: 4 });
  });

  test("are reported once when the file is read twice", async () => {
    const { rejected, report } = await read(csv, { fields, onInvalidRow: "warn", sampleRows: "all" });
    expect([rejected.length, report.rowsRead]).toEqual([4, 6]);
  });
});

describe("parseCsvCell", () => {
  test("gives the valid rows typed, and the invalid ones with their reasons", async () => {
    const table = [{ id: 1, sheet: "fruit;kg\npear;1,5\nfig\nplum;2\n" }];
    const { valid, invalid, report } = await parseCsvCell(table, { column: "sheet" });
    expect(valid).toEqual([
      { fruit: "pear", kg: 1.5 },
      { fruit: "plum", kg: 2 },
    ]);
    expect(invalid).toMatchObject([{ line: 3, text: "fig", reason: expect.stringContaining("1 cell") }]);
    expect(report).toMatchObject({ status: "done", rowsRejected: 1 });
  });

  test("takes the reader's options, and a cell that looks like a file name", async () => {
    const { valid } = await parseCsvCell([{ c: "notes.csv" }], { column: "c", headerRows: 0, types: "text" });
    expect(valid).toEqual([{ Field1: "notes.csv" }]);
  });

  test.each([[[]], [[{ c: null }]], [[{ c: "" }]]])("%j has no rows", async (table) => {
    expect(await parseCsvCell(table, { column: "c" })).toMatchObject({ valid: [], invalid: [] });
  });

  test.each([
    [[{ c: "a" }, { c: "b" }], { column: "c" }, "one row, not 2"],
    [[{ sheet: "a" }], { column: "shet" }, 'did you mean "sheet"'],
    [[{ c: 5 }], { column: "c" }, "holds a number"],
    [[{ c: "a" }], {}, "`column`"],
    [[{ c: "a,b\n1\n2,3" }], { column: "c", onInvalidRow: "error" }, "line 2"],
  ])("refuses %j with %j", async (table, options, words) => {
    expect((await failureOf(parseCsvCell(table, options))).message).toContain(words);
  });
});
