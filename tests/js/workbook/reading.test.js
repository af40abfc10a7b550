import { describe, expect, test } from "@jest/globals";
import { csvToXml, inspectCsv, readCsv, xmlToCsv } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, inChunks } from "../support/index.js";
import { MAIN, rowsOf, warningsOf, workbookOf, zipOf } from "./support.js";

const sheetOf = (...rows) => workbookOf({ sheets: { Members: rowsOf(...rows) } });

async function read(source, options) {
  const records = readCsv(await source, options);
  return { records: await records.toArray(), warnings: warningsOf(await records.report), report: await records.report };
}

const failureOfReading = async (source, options) => failureOf(readCsv(await source, options).toArray());

/** What one cell reads as, and the codes of its warnings. */
async function cell(xml, book = {}, options = {}) {
  const { records, warnings } = await read(
    workbookOf({ sheets: { S: rowsOf(["a", "b"], [xml, "x"]) }, ...book }),
    options,
  );
  return [records[0].a, ...warnings.map(({ code }) => code)];
}

const formatted = (value, format, book) => cell(`<c s="1"><v>${value}</v></c>`, { formats: [format], ...book });

describe("a cell", () => {
  test.each([
    ["24.5", "24.5"],
    ["0.30000000000000004", "0.3"],
    ["1.0999999999999999", "1.1"],
    ["9.9999999999999995", "10"],
    ["-1.2345678901234567E-5", "-0.0000123456789012346"],
    ["4.89290024005183e+17", "489290024005183000"],
    ["1E21", "1000000000000000000000"],
    ["123456789012345", "123456789012345"],
    ["4.000123412341234E15", "4000123412341234"],
    ["3.0", "3"],
    ["-0", "0"],
    [" +.5 ", "0.5"],
    ["0070", "70"],
  ])("with the number %s is %s", async (stored, text) => {
    expect(await cell(`<c><v>${stored}</v></c>`)).toEqual([text]);
  });

  test.each([
    [14, 46_000, "2025-12-09"],
    [22, 46_000.5, "2025-12-09T12:00:00"],
    [21, 0.586_805_555_555_555_6, "14:05:00"],
    [47, 0.000_014_467_592_592_6, "00:00:01.25"],
    [46, 1.5625, "37:30:00"],
    [31, 46_000, "2025-12-09"],
    [55, 0.25, "06:00:00"],
    [55, 46_000, "2025-12-09"],
    [10, 0.125, "0.125"],
    [49, 7, "7"],
    [14, 1, "1900-01-01"],
    [14, 59, "1900-02-28"],
    [14, 61, "1900-03-01"],
    [14, -1, "1899-12-29"],
    [14, 2_958_465, "9999-12-31"],
    [22, 0.5, "12:00:00"],
    [22, 46_000.999_999_999_9, "2025-12-10T00:00:00"],
    ["DD.MM.YYYY", 46_000, "2025-12-09"],
    ["[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", 46_000, "2025-12-09"],
    ['[$-411]ggge"年"m"月"', 46_000, "2025-12-09"],
    ["mmm", 46_000, "2025-12-09"],
    ["h:mm AM/PM", 0.75, "18:00:00"],
    ["mm:ss.00", 0.000_694_444_444_444, "00:01:00"],
    ['yyyy-mm-dd"T"hh:mm:ss.000;@', 46_000.25, "2025-12-09T06:00:00"],
    ["[mm]:ss", -0.0625, "-01:30:00"],
    ['0.0 "days"', 3, "3"],
    ["#,##0\\ \\D\\M", 3, "3"],
    ["[Red]0.00E+00", 3, "3"],
    ["[$USD] #,##0;[Magenta]-0", 3, "3"],
    ["0 kg", 3, "3"],
    ['General" h"', 3, "3"],
    ["00000", 1067, "01067"],
    ["00000", -12, "-00012"],
    ["00000", 1.5, "1.5"],
    ["0", 12, "12"],
    ["00000\\-0000", 21_341_234, "02134-1234"],
    ["00-00-00", 40_506, "04-05-06"],
    ["00-00-00", 0, "00-00-00"],
    ['"D-"00000', 1067, "D-01067"],
    ["[&lt;=9999999]###-####;\\(###\\)\\ ###-####", 5_550_101, "555-0101"],
    ["[&lt;=9999999]###-####;\\(###\\)\\ ###-####", 12_125_550_101, "(1212) 555-0101"],
    ['0#" "##" "##', 61_234, "06 12 34"],
    ["000\\.000\\.000\\-00", 1_234_567_890, "012.345.678-90"],
    ["#\\ ##0", 1234, "1234"],
    ["#'##0", 1234, "1234"],
    ["# ?/?", 1.5, "1.5"],
    ["00.00", 7, "7"],
    ['_-* #,##0_-;\\-* #,##0_-;_-* "-"_-;_-@_-', 0, "0"],
    ["G/標準", 1200, "1200"],
    ["Estándar", 1200, "1200"],
    ['[=0]"";yyyy-mm-dd', 46_098, "2026-03-17"],
    ['[=0]"";yyyy-mm-dd', 0, ""],
    ["[h]:mm:ss.00", 1.5, "36:00:00"],
    ['yyyy-mm-dd hh:mm" UTC"', 46_000.5, "2025-12-09T12:00:00Z"],
    [14, 46_000.75, "2025-12-09T18:00:00"],
    [20, 1.25, "30:00:00"],
    [20, 46_000.25, "2025-12-09T06:00:00"],
  ])("in the format %s, %d is %s", async (format, value, text) => {
    expect(await formatted(value, format)).toEqual([text]);
  });

  test("counts from 1904 where the workbook does", async () => {
    expect(await formatted(0, 14, { head: '<workbookPr date1904="true"/>' })).toEqual(["1904-01-01"]);
  });

  test("keeps more than 15 digits where its format shows them", async () => {
    expect(await formatted("12345678901234.561", "0.00")).toEqual(["12345678901234.56"]);
  });

  test("counts as LibreOffice does in a workbook that it saved", async () => {
    expect(await formatted(2, 14, { head: '<fileVersion appName="Calc"/>' })).toEqual(["1900-01-01"]);
  });

  test.each([
    ["1904-01-02T13:30:00", '<workbookPr date1904="1"/>'],
    ["1900-01-01T13:30:00", ""],
    ["PT37H30M", ""],
  ])("with the ISO value %s is a duration from its workbook's epoch", async (stored, head) => {
    expect(await cell(`<c t="d" s="1"><v>${stored}</v></c>`, { formats: [46], head })).toEqual(["37:30:00"]);
  });

  test("says when its format shows a date that is none", async () => {
    for (const value of [0, 60, 2_958_466, 1e300])
      expect(await formatted(value, 14)).toEqual([`${value}`, "XLSX_CELL_ERROR"]);
  });

  test.each([
    ["2026-03-01T00:00:00", 14, "2026-03-01"],
    ["2026-03-01T14:04:59.99999999999Z", 22, "2026-03-01T14:05:00"],
    ["14:05:00", 0, "14:05:00"],
    ["1850-01-01", 0, "1850-01-01"],
  ])("with the ISO date %s in the format %d is %s", async (stored, format, text) => {
    expect(await cell(`<c t="d" s="1"><v>${stored}</v></c>`, { formats: [format] })).toEqual([text]);
  });

  test.each([
    ['<t xml:space="preserve"> a &amp; b </t>', " a & b "],
    ['<r><rPr><b/></rPr><t>bo</t></r><r><t>ld</t></r><rPh sb="0" eb="1"><t>ボ</t></rPh>', "bold"],
    ["<t>a_x000D_\nb_x0009_</t>", "a\r\nb\t"],
    ["<t>_x005F_x000D_ _x00G1_</t>", "_x000D_ _x00G1_"],
    ["<t>_xD83D__xDE00_ _xD83D_</t>", "😀 _xD83D_"],
    ["<t/>", ""],
  ])("with the string %s, shared or inline", async (string, text) => {
    expect(await cell('<c t="s"><v>1</v></c>', { strings: ["<t>other</t>", string] })).toEqual([text]);
    expect(await cell(`<c t="inlineStr"><is>${string}</is></c>`)).toEqual([text]);
  });

  test("keeps its type under detection, whatever its column's spelling", async () => {
    const rows = rowsOf(
      ["n", "t", "b", "d", "z"],
      [1.234, "12", true, '<c s="1"><v>46000</v></c>', '<c s="2"><v>10115</v></c>'],
    );
    const book = workbookOf({ sheets: { S: rows }, formats: [14, "00000"] });
    const { records } = await read(book, { types: "detect", decimalMark: "," });
    expect(records).toEqual([{ n: 1.234, t: "12", b: true, d: "2025-12-09", z: "10115" }]);
  });

  test("with a formula gives its stored result", async () => {
    expect(await cell("<c><f>1+1</f><v>2</v></c>")).toEqual(["2"]);
    expect(await cell('<c t="str"><f>""</f><v></v></c>')).toEqual([""]);
  });

  test.each(["<c><f>1+1</f></c>", "<c><f>1+1</f><v/></c>"])("%s makes its row invalid", async (formula) => {
    const book = await sheetOf(["a", "b"], [1, formula], [2, 3]);
    expect(await failureOfReading(book)).toMatchObject({
      line: 2,
      message: expect.stringMatching(/Members!B2.*formula/),
    });
    expect((await read(book, { onInvalidRow: "drop" })).records).toEqual([{ a: "2", b: "3" }]);
  });

  test("with an error is text with a warning, whose advice makes it blank, and is invalid in a typed field", async () => {
    const book = await sheetOf(["a", "b"], [1, '<c t="e"><v>#N/A</v></c>']);
    const { records, warnings } = await read(book);
    expect(records).toEqual([{ a: "1", b: "#N/A" }]);
    expect(warnings).toMatchObject([
      { code: "XLSX_CELL_ERROR", line: 2, message: expect.stringContaining("Members!B2") },
    ]);
    const overrides = { b: { type: "decimal" } };
    const advised = { overrides, [warnings[0].remedies[0].option]: warnings[0].remedies[0].value };
    expect(await read(book, advised)).toMatchObject({ records: [{ a: "1", b: null }], warnings: [] });
    expect((await failureOfReading(book, { overrides })).message).toContain("Members!B2");
  });
});

describe("a sheet", () => {
  const messy = [["Members 2026"], [], ["Name", "Fee"], ["Ada", 12.5, "left"], [], ["Bo"], ["Cy", 2], ["Total", 14.5]];
  const csv = "Members 2026,,\n,,\nName,Fee,\nAda,12.5,left\n,,\nBo,,\nCy,2,\nTotal,14.5,\n";

  test.each([{}, { headerRows: 3, footerRows: 1 }, { types: "detect", sampleRows: "all" }])(
    "reads like the CSV file that a spreadsheet saves of it, with %j",
    async (options) => {
      expect((await read(sheetOf(...messy), options)).records).toEqual((await read(csv, options)).records);
    },
  );

  test.each(["cells", "records"])(
    "gives that file's XML in the %s layout, from a stream and on a worker too",
    async (layout) => {
      const book = await sheetOf(...messy);
      const expected = await csvToXml(csv, { layout }).text();
      expect(await csvToXml(inChunks(book, 100), { layout }).text()).toBe(expected);
      expect(await worker.csvToXml(book, { layout }).text()).toBe(expected);
    },
  );

  test("warns of no more than that file would, when a column has a note but no heading", async () => {
    const codesOf = async (source) => (await read(source)).warnings.map(({ code }) => code);
    expect(await codesOf(sheetOf(...messy))).toEqual(await codesOf(csv));
  });

  test("that widens late has an invalid row there, unless all rows are sampled", async () => {
    const rows = Array.from({ length: 12_000 }, (_, at) => (at === 11_999 ? [at, "note"] : [at]));
    const book = await sheetOf(["n"], ...rows);
    expect(await failureOfReading(book)).toMatchObject({ code: "CSV_ROW_WIDTH", line: 12_001 });
    expect((await read(book, { sampleRows: "all" })).records.at(-1)).toEqual({ n: "11999", Field2: "note" });
  });

  test("places rows and cells by their references, where they have them", async () => {
    const rows = `<row r="2"><c r="B2"><v>2</v></c><c><v>3</v></c><c r="a2"><v>1</v></c></row>
      <row><c r="C5"><v>x</v></c></row><row><c/><c><v>6</v></c></row>`;
    const { records, warnings } = await read(workbookOf({ sheets: { S: rows } }), { headerRows: 0, findTable: false });
    expect(records.map((record) => Object.values(record))).toEqual([
      ["1", "2", "3"],
      ["", "", "x"],
      ["", "6", ""],
    ]);
    expect(warnings).toMatchObject([{ line: 5, message: expect.stringContaining("S!C5") }]);
  });

  test("may be prefixed, strict, and in UTF-16", async () => {
    const xml = `<x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData>
      <x:row> <x:c t="inlineStr"> <x:is><x:r><x:t>é</x:t></x:r></x:is> </x:c> </x:row><x:row><x:c><x:v>1</x:v></x:c></x:row>
      </x:sheetData></x:worksheet>`;
    const parts = {
      "xl/worksheets/sheet1.xml": undefined,
      "XL/Worksheets/Sheet1.xml": Buffer.from(`\uFEFF${xml}`, "utf16le"),
    };
    expect((await read(workbookOf({ sheets: { S: "" }, parts }))).records).toEqual([{ é: "1" }]);
  });

  test("that is read twice warns once, and its progress reaches the end", async () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => [
      at,
      at % 29_000 === 0 ? '<c t="e"><v>#N/A</v></c>' : "some text",
    ]);
    const fractions = [];
    const options = { types: "detect", sampleRows: "all", onProgress: ({ fraction }) => fractions.push(fraction) };
    const book = await sheetOf(["n", "t"], ...rows);
    const { records, warnings, report } = await read(book, options);
    expect(records.at(-1)).toEqual({ n: 29_999, t: "some text" });
    expect(warnings.map(({ line }) => line)).toEqual([2, 29_002]);
    expect(report).toMatchObject({ rowsRead: 30_000, bytesRead: book.length });
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  });

  test("with one cell at XFD1048576 is one wide row", async () => {
    const book = workbookOf({ sheets: { S: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' } });
    const { records } = await read(book, { headerRows: 0 });
    expect(records).toHaveLength(1);
    expect(records[0]).toMatchObject({ Field1: "", Field16384: "1" });
  });

  test("that is empty, or only formatted, has no rows", async () => {
    for (const rows of ["", '<row r="9"><c r="Z9" s="1"/></row>'])
      expect(await read(workbookOf({ sheets: { S: rows } }))).toMatchObject({ records: [] });
  });
});

describe("the choice of a sheet", () => {
  const sheets = { Lists: rowsOf(["n"], [1]), Orders: rowsOf(["n"], [2]), Blank: "", "Y 2026": rowsOf(["n"], [4]) };
  const book = () => workbookOf({ sheets, hidden: ["Lists"] });

  test("is left to the user among several visible ones with a table", async () => {
    const error = await failureOfReading(book());
    expect(error.code).toBe("XLSX_OTHER_SHEETS");
    expect(error.remedies.map(({ value }) => value)).toEqual(["all", "Orders", "Y 2026"]);
  });

  test.each([
    ["Lists", "1"],
    ["y 2026", "4"],
    [4, "4"],
  ])("is %j when that is given", async (sheet, n) => {
    expect(await read(book(), { sheet })).toMatchObject({ records: [{ n }], warnings: [] });
  });

  test("takes a number that is no position as a name", async () => {
    const years = workbookOf({ sheets: { 2025: rowsOf(["n"], [1]), 2026: rowsOf(["n"], [2]) } });
    expect((await read(years, { sheet: 2026 })).records).toEqual([{ n: "2" }]);
  });

  test("passes over empty sheets, and names the covers and hidden sheets that it leaves out", async () => {
    const Cover = rowsOf(["Orders of 2026"], [], ["By:", "Ada"], ["For:", "Bo"]);
    const { records, warnings, report } = await read(
      workbookOf({ sheets: { Cover, ...sheets, "Y 2026": "" }, hidden: ["Lists"] }),
    );
    expect(records).toEqual([{ n: "2" }]);
    expect(report.detected.sheet).toBe("Orders");
    expect(warnings.map(({ code, remedies }) => [code, remedies[0].value])).toEqual([
      ["XLSX_SHEETS_SKIPPED", "Cover"],
      ["XLSX_SHEETS_SKIPPED", "Lists"],
    ]);
  });

  test("lists the sheets when the name is wrong", async () => {
    const error = await failureOfReading(book(), { sheet: "Order" });
    expect(error).toMatchObject({
      code: "XLSX_NO_SHEET",
      option: "sheet",
      message: expect.stringContaining('"Orders"'),
    });
  });

  test("is listed by inspectCsv, and saved in its definition", async () => {
    const inspection = await inspectCsv(await book(), { sheet: 4 });
    expect(inspection.sheets).toEqual(Object.keys(sheets).map((name) => ({ name, isHidden: name === "Lists" })));
    expect((await read(book(), inspection.definition)).records).toEqual([{ n: "4" }]);
  });
});

describe("a workbook that cannot be read", () => {
  const sheets = { S: rowsOf(["n"], ['<c t="s"><v>0</v></c>']) };
  const withPart = (name, content) => workbookOf({ sheets, strings: ["<t>x</t>"], parts: { [name]: content } });

  test.each([
    ["xl/worksheets/sheet1.xml", undefined, /sheet1.xml" is missing/],
    ["xl/workbook.xml", undefined, /workbook.xml" is missing/],
    ["xl/_rels/workbook.xml.rels", undefined, /rels" is missing/],
    ["xl/styles.xml", undefined, /styles.xml" is missing/],
    ["xl/sharedStrings.xml", undefined, /S!A2 refers to the shared string "0"/],
    ["xl/worksheets/sheet1.xml", `<worksheet xmlns="${MAIN}"><sheetData><row>`, /sheet1.xml, the input ends/],
    ["xl/sharedStrings.xml", Buffer.from("<sst><si><t>\xE9</t></si></sst>", "latin1"), /sharedStrings.xml/],
  ])("with %s as %s names the part", async (name, content, message) => {
    const error = await failureOfReading({ name: "a.xlsx", data: await withPart(name, content) });
    expect(error).toMatchObject({ code: "XLSX_DAMAGED", file: "a.xlsx", message: expect.stringMatching(message) });
  });

  test.each([
    ['<row r="2"><c><v>1</v></c></row><row r="1"><c><v>1</v></c></row>', "S!A1 is stored after row 2"],
    ['<row><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>', "S!A1 has two values"],
    ['<row><c r="XFE1"><v>1</v></c></row>', "S!XFE1 lies beyond"],
    ['<row r="999999999"><c><v>1</v></c></row>', "lies beyond"],
  ])("with the rows %s names the cell", async (rows, message) => {
    const error = await failureOfReading(workbookOf({ sheets: { S: rows } }));
    expect(error).toMatchObject({ code: "XLSX_DAMAGED", message: expect.stringContaining(message) });
  });

  test("because it is cut, or a byte has changed, says so", async () => {
    const book = await withPart("xl/sharedStrings.xml", ["<sst><si><t>right</t></si></sst>", { level: 0 }]);
    expect(await failureOfReading(book.subarray(0, -30))).toMatchObject({ code: "ZIP_DAMAGED" });
    book.write("wrong", book.indexOf("right"));
    const error = await failureOfReading({ name: "a.xlsx", data: book });
    expect(error).toMatchObject({
      code: "ZIP_DAMAGED",
      file: "a.xlsx",
      message: expect.stringMatching(/sharedStrings.*checksum/),
    });
  });

  test("because of a limit names its option", async () => {
    const strings = [`<t>${"x".repeat(20_000)}</t>`];
    const book = await workbookOf({ sheets: { S: rowsOf(Array(9).fill('<c t="s"><v>0</v></c>')) }, strings });
    const failureWith = (options) => failureOfReading(book, options);
    expect(await failureWith({ maxBufferedBytes: 10_000 })).toMatchObject({ option: "maxBufferedBytes" });
    expect(await failureWith({ maxRecordBytes: 100_000 })).toMatchObject({ option: "maxRecordBytes" });
    expect(await failureWith({ maxColumns: 8 })).toMatchObject({ option: "maxColumns" });
  });

  test.each([
    [/\.xlsb/, () => zipOf({ "[Content_Types].xml": "<a/>", "_rels/.rels": "<a/>", "xl/workbook.bin": "" })],
    [/not a workbook/, () => withPart("xl/workbook.xml", "<document/>")],
  ])("because it is of another kind says %s", async (message, make) => {
    expect(await failureOfReading(make())).toMatchObject({
      code: "SOURCE_FORMAT",
      message: expect.stringMatching(message),
    });
  });

  test("as XML says what it is", async () => {
    const error = await failureOf(xmlToCsv(await sheetOf(["n"])).text());
    expect(error).toMatchObject({ code: "SOURCE_FORMAT", message: expect.stringContaining("workbook") });
  });
});
