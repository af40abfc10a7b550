// The rules that all sheet formats share, on xlsx workbooks as no spreadsheet is needed to write them.
import { describe, expect, test } from "@jest/globals";
import { convert, inspectCsv, readCsv, writeXlsx } from "rowtree";
import { failureOf } from "../support/index.js";
import { bytesOf, MAIN, rowsOf, unzip, warningsOf, workbookOf, zipOf } from "./support.js";

const SHEET = "xl/worksheets/sheet1.xml";
const styled = (style, value) => `<c s="${style}"><v>${value}</v></c>`;
const merged = (...ranges) =>
  `<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;
const hiddenColumn = (number) => `<cols><col min="${number}" max="${number}" hidden="1"/></cols>`;

function sheetOf(rows, { before = "", after = "", parts, ...book } = {}) {
  const xml = `<worksheet xmlns="${MAIN}" xmlns:mc="mc">${before}<sheetData>${rows}</sheetData>${after}</worksheet>`;
  return workbookOf({ sheets: { S: "" }, parts: { [SHEET]: xml, ...parts }, ...book });
}

const cellsOf = async (book, options) =>
  (await readCsv(await book, options).toArray()).map((record) => Object.values(record));
const stopOf = async (book, options) => failureOf(readCsv(await book, options).toArray());

async function notesOf(book, options) {
  const records = readCsv(await book, options);
  await records.toArray();
  return warningsOf(await records.report);
}

describe("a cell merged downwards", () => {
  const rows = rowsOf(
    ["Order", "Year", "Item", "Boxes", "Freight", "VAT"],
    [1001, 2026, "Lamp", 3, 4.5, styled(1, 0.19)],
    ["", "", "Desk"],
    [1002, 2026, "Rug", 1, 2, styled(1, 0.07)],
  );
  const book = () => sheetOf(rows, { after: merged("F2:F3", "A2:A3", "B2:B3", "D2:D3", "E2:E3"), formats: [9] });

  test("repeats an id, a year and a rate, but no amount", async () => {
    expect((await cellsOf(book()))[1]).toEqual(["1001", "2026", "Desk", "", "", "0.19"]);
    expect(await notesOf(book())).toMatchObject([{ code: "XLSX_MERGED_AMOUNT", line: 3 }]);
    expect((await cellsOf(book(), { fillDown: ["Boxes"] }))[1][3]).toBe("3");
  });

  test("shows in the first row that is read, amounts too", async () => {
    const filtered = sheetOf(rows.replace(/<\/row><row>/, '</row><row hidden="1">'), {
      after: merged("A2:A3", "E2:E3"),
    });
    expect((await cellsOf(filtered, { hidden: "skip" }))[0]).toEqual(["1001", "", "Desk", "", "4.5", ""]);
  });

  test("makes no record of a row that has nothing else", async () => {
    const tall = rowsOf(["Item", "Qty"], ["Lamp", 3], [], ["Desk", 4]);
    expect(await cellsOf(sheetOf(tall, { after: merged("A2:A3", "B2:B3") }))).toEqual([
      ["Lamp", "3"],
      ["Desk", "4"],
    ]);
  });

  test("is found when the first blank comes long after the sample", async () => {
    const many = Array.from({ length: 12_000 }, (_, at) => [at === 11_999 ? "" : `T${at}`, at]);
    const cells = await cellsOf(sheetOf(rowsOf(["Team", "n"], ...many), { after: merged("A12000:A12001") }));
    expect(cells.at(-1)).toEqual(["T11998", "11999"]);
  });
});

describe("hidden cells", () => {
  const rows = rowsOf(["Item", "Cost", "Price"], ["Lamp", 9, 25], ["Desk", 70, 120]);

  test.each([{ before: hiddenColumn(2) }, { after: hiddenColumn(2) }])(
    "stop wherever the sheet lists them: %j",
    async (place) => {
      expect(await stopOf(sheetOf(rows, place))).toMatchObject({
        code: "XLSX_HIDDEN_DATA",
        message: expect.stringContaining("column B"),
      });
      expect(await cellsOf(sheetOf(rows, place), { hidden: "skip" })).toEqual([
        ["Lamp", "25"],
        ["Desk", "120"],
      ]);
    },
  );

  test("do not stop if they are empty, or outside the range", async () => {
    expect(await cellsOf(sheetOf(`${rows}<row hidden="1"/>`, { before: hiddenColumn(9) }))).toHaveLength(2);
    expect(await cellsOf(sheetOf(rows, { before: hiddenColumn(3) }), { range: "A:B" })).toEqual([
      ["Lamp", "9"],
      ["Desk", "70"],
    ]);
  });

  test("leave a bad cell its own name when they are skipped", async () => {
    const book = sheetOf(rows + rowsOf(["Rug", 1, "free"]), { before: hiddenColumn(2) });
    const error = await stopOf(book, { hidden: "skip", overrides: { Price: { type: "decimal" } } });
    expect(error.message).toContain("S!C4");
  });
});

describe("a column's currencies", () => {
  const bookOf = (...formats) =>
    sheetOf(rowsOf(["Item", "Price"], ["Hotel", styled(1, 120)], ["Taxi", styled(2, 35)]), { formats });

  test("stop if they differ, but not if one is spelled in two ways", async () => {
    expect(await stopOf(bookOf('0 "€"', "[$£-809]0"))).toMatchObject({ code: "XLSX_MIXED_CURRENCIES", line: 3 });
    expect(await cellsOf(bookOf('0 "€"', "[$EUR] 0.00"))).toEqual([
      ["Hotel", "120"],
      ["Taxi", "35"],
    ]);
  });

  test("stop if they differ between sheets or files that are appended", async () => {
    const formats = ['0 "€"', "[$£-809]0"];
    const Paris = rowsOf(["Item", "Price"], ["Hotel", styled(1, 120)], ["Taxi", styled(1, 35)]);
    const Leeds = rowsOf(["Price", "Item"], [styled(2, 90), "Inn"], [styled(2, 4), "Bus"]);
    const [both, paris, leeds] = await Promise.all(
      [{ Paris, Leeds }, { Paris }, { Leeds }].map((sheets) => workbookOf({ sheets, formats })),
    );
    for (const { source, ...options } of [{ source: both, sheet: "all" }, { source: [paris, leeds] }]) {
      expect((await failureOf(convert(source, options).text())).remedies[0].option).toBe("keepCurrencies");
      expect(await convert(source, { ...options, keepCurrencies: true }).text()).toMatch(/Hotel,.*€.*Inn,.*£/s);
    }
    expect(await convert([paris, paris]).text()).toMatch(/Taxi,35.*Taxi,35/s);
    expect(Object.keys(await unzip(await bytesOf(convert(both, { tables: "all" }))))).toHaveLength(2);
  });
});

describe("a range", () => {
  const rows = rowsOf(["Plan"], ["x", "Item", "Qty", "y"], ["x", "Lamp", 3, "y"], ["x", "Desk", 4, "y"]);

  test.each(["B2:C4", "$C$4:$B$2", "b2:c", "S!B2:C99", "'S'!B2:C4"])("may be %s", async (range) => {
    expect(await cellsOf(sheetOf(rows), { range })).toEqual([
      ["Lamp", "3"],
      ["Desk", "4"],
    ]);
  });

  test("of one cell is where the table begins", async () => {
    expect(await cellsOf(sheetOf(rows), { range: "C2" })).toEqual([
      ["3", "y"],
      ["4", "y"],
    ]);
  });

  test("that is unknown lists the names", async () => {
    const book = sheetOf(rows, {
      tail: '<definedNames><definedName name="Stock">S!$B$2:$C$4</definedName></definedNames>',
    });
    expect(await stopOf(book, { range: "Stok list" })).toMatchObject({
      code: "XLSX_NO_RANGE",
      message: expect.stringContaining('"Stock"'),
    });
  });
});

describe("formulas in a workbook that asks to be calculated", () => {
  const bookOf = (...results) =>
    sheetOf(rowsOf(["n", "net"], ...results.map((result) => [1, `<c><f>A2*B9</f><v>${result}</v></c>`])), {
      tail: '<calcPr fullCalcOnLoad="1"/>',
    });

  test("stop if all are 0, and not if one has a result", async () => {
    expect(await stopOf(bookOf(0, 0))).toMatchObject({
      code: "XLSX_NOT_CALCULATED",
      message: expect.stringContaining("S!B2"),
    });
    expect(await cellsOf(bookOf(0, 6))).toEqual([
      ["1", "0"],
      ["1", "6"],
    ]);
  });
});

describe("an xlsx sheet", () => {
  const text = (place, value) => `<c r="${place}" t="str"><v>${value}</v></c>`;
  const either = (choice, fallback) =>
    `<mc:AlternateContent xmlns:mc="mc"><mc:Choice Requires="a">${choice}</mc:Choice><mc:Choice Requires="b">${fallback}</mc:Choice><mc:Fallback>${fallback}</mc:Fallback></mc:AlternateContent>`;

  test("may store a row in several elements", async () => {
    const rows = `${rowsOf(["a", "b"])}<row r="2">${text("A2", "x")}</row><row r="2">${text("B2", "y")}</row>${rowsOf(["z", "w"])}`;
    expect(await cellsOf(sheetOf(rows))).toEqual([
      ["x", "y"],
      ["z", "w"],
    ]);
  });

  test("may have alternatives for a cell, a row or a style", async () => {
    const rows = `${rowsOf(["a", "b"])}<row>${either(text("A2", "x"), text("A2", "old"))}${styled(2, 46_098)}</row>${either(rowsOf(["z", 1]), rowsOf(["old", 2]))}`;
    const styles = `<styleSheet><cellXfs><xf/>${either('<xf numFmtId="1"/>', '<xf numFmtId="1"/>')}<xf numFmtId="14"/></cellXfs></styleSheet>`;
    expect(await cellsOf(sheetOf(rows, { parts: { "xl/styles.xml": styles } }))).toEqual([
      ["x", "2026-03-17"],
      ["z", "1"],
    ]);
  });

  test("may lie in a part of any name", async () => {
    const parts = await unzip(await sheetOf(rowsOf(["a", "b"], ["x", 1])));
    const rels = "xl/_rels/workbook.xml.rels";
    const book = zipOf({
      ...parts,
      [SHEET]: undefined,
      "xl/worksheets/data": parts[SHEET],
      [rels]: parts[rels].replace("sheet1.xml", "data"),
    });
    expect(await cellsOf(book)).toEqual([["x", "1"]]);
  });
});

describe("a workbook that rowtree wrote", () => {
  test("gives its table under the name that no sheet may have", async () => {
    const name = 'Orders: "open" [2026/03], with a name past the limit';
    const book = await bytesOf(writeXlsx([{ a: "x", b: 1 }], { sheetName: name }));
    expect(await cellsOf(book, { sheet: name })).toEqual([["x", "1"]]);
  });

  const marks = (formula) =>
    `<definedNames><definedName name="rowtree_sheet_2" hidden="1">"${formula}"</definedName></definedNames>`;
  const sheets = {
    Stock: rowsOf(["Item", "Qty"], ["Lamp", 3]),
    "Stock (2)": rowsOf(["Item", "Qty"], ["Desk", "many"]),
  };

  test("reads a continued table as one, and names a cell by its own sheet", async () => {
    const book = await workbookOf({ sheets, tail: marks("Stock (2)/next/Stock") });
    for (const sheet of [undefined, "Stock", "all"])
      expect(await cellsOf(book, { sheet })).toEqual([
        ["Lamp", "3"],
        ["Desk", "many"],
      ]);
    expect(await cellsOf(book, { sheet: "Stock (2)" })).toEqual([["Desk", "many"]]);
    expect((await stopOf(book, { overrides: { Qty: { type: "integer" } } })).message).toContain("Stock (2)!B2");
  });

  test("continues a full sheet in the next of its name, even without a mark", async () => {
    const full = sheets.Stock + rowsOf(["Rug", 1]).replace("<row", '<row r="1048576"');
    const cells = await cellsOf(workbookOf({ sheets: { ...sheets, Stock: full } }), { findTable: false });
    expect(cells.map(([item]) => item)).toEqual(["Lamp", "Rug", "Desk"]);
  });

  test("does not take a copy of a sheet for its continuation", async () => {
    expect(await stopOf(workbookOf({ sheets }))).toMatchObject({ code: "XLSX_OTHER_SHEETS" });
    expect((await inspectCsv(await workbookOf({ sheets }))).sheets).toHaveLength(2);
  });
});
