// What is particular to ods, xls, Excel 2003 XML and HTML, as programs other than LibreOffice write them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, inChunks, root } from "../support/index.js";
import { zipOf } from "./support.js";

const cellsOf = async (source, options) =>
  (await readCsv(await source, options).toArray()).map((record) => Object.values(record));
const errorOf = async (source, options) => failureOf(readCsv(await source, options).toArray());
const refusal = (message, code = "SOURCE_FORMAT") => ({ code, message: expect.stringMatching(message) });

describe("ods", () => {
  const odsOf = (body, more) =>
    zipOf({
      mimetype: "application/vnd.oasis.opendocument.spreadsheet",
      "content.xml": `<o:document-content xmlns:o="o" xmlns="t"><o:body>${body}</o:body></o:document-content>`,
      ...more,
    });
  const sheetOf = (rows) => odsOf(`<o:spreadsheet><table name="S">${rows}</table></o:spreadsheet>`);
  const text = (content) => `<table-cell o:value-type="string">${content}</table-cell>`;
  const HEADER = `<table-row>${text("<p>a</p>")}${text("<p>b</p>")}</table-row>`;

  test("gives a text's paragraphs and spaces, without its comment", async () => {
    const cell = text('<o:annotation><p>check</p></o:annotation><p>x<s c="3"/><span>y</span><tab/></p><p>z</p>');
    expect(
      await cellsOf(sheetOf(`${HEADER}<table-row>${cell}<table-cell o:value-type="float" o:value="1"/></table-row>`)),
    ).toEqual([["x   y\t\nz", "1"]]);
  });

  test("repeats rows and cells, and passes over a billion empty ones", async () => {
    const empty = '<table-cell number-columns-repeated="1000000000"/>';
    const rows = `<table-row-group><table-row number-rows-repeated="2"><table-cell number-columns-repeated="2" o:value-type="float" o:value="7"/>${empty}</table-row></table-row-group>
      <table-row number-rows-repeated="1000000000">${empty}</table-row>`;
    expect(await cellsOf(sheetOf(HEADER + rows))).toEqual([
      ["7", "7"],
      ["7", "7"],
    ]);
  });

  test("refuses values that are repeated past a sheet's edge", async () => {
    const rows =
      '<table-row><table-cell number-columns-repeated="1000000000" o:value-type="float" o:value="7"/></table-row>';
    expect(await errorOf(sheetOf(rows))).toMatchObject(refusal(/beyond a sheet's edge/, "XLSX_DAMAGED"));
  });

  test("names a text document, and one with a password", async () => {
    expect(await errorOf(odsOf("<o:text/>"))).toMatchObject(refusal(/not a spreadsheet/));
    const manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>";
    expect(await errorOf(odsOf("", { "META-INF/manifest.xml": manifest }))).toMatchObject(
      refusal(/\.ods\) is encrypted/),
    );
  });
});

describe("xls", () => {
  // The fuzzer's seed has two bytes before the file.
  const file = () => readFileSync(join(root, "tests/fuzz/corpus/xls/compound")).subarray(2);
  const withStream = (name) => {
    const bytes = file();
    Buffer.from(`${name}\0`, "utf16le").copy(bytes, bytes.indexOf(Buffer.from("Workbook", "utf16le")));
    return bytes;
  };
  const withRecord = (from, to) => Buffer.from(file().toString("hex").replace(from, to), "hex");
  const options = { hidden: "include", headerRows: 0, range: "A1:C3", nullValues: ["#DIV/0!"] };

  test("is read whole, in chunks, packed, and on a worker", async () => {
    const cells = [
      ["b😀", "a", ""],
      ["b😀", "04-05", "0.015"],
      ["b😀", "2026-03-17T12:00:00", ""],
    ];
    for (const source of [file(), inChunks(file(), 100), gzipSync(file())])
      expect(await cellsOf(source, options)).toEqual(cells);
    expect(await worker.readCsv(file(), options).toArray()).toHaveLength(3);
  });

  test.each([
    [/encrypted Office file/, () => withStream("EncryptedPackage")],
    [/Excel 95/, () => withStream("Book")],
    [/Excel 95/, () => withRecord("0908040000060500", "0908040000050500")],
    [/Word document/, () => withStream("WordDocument")],
    [/\.xls\) is encrypted/, () => withRecord("220002000000", "2f0002000100")],
  ])("names what it cannot read: %s", async (message, make) => {
    expect(await errorOf(make())).toMatchObject(refusal(message));
  });

  test("that is cut, or whose sectors run in a circle, is damaged", async () => {
    const circle = file();
    circle.writeInt32LE(1, 512 + 4);
    for (const bytes of [file().subarray(0, -100), circle])
      expect(await errorOf(bytes)).toMatchObject({ code: "XLSX_DAMAGED" });
  });
});

describe("Excel 2003 XML", () => {
  const cell = (type, value, more = "") => `<Cell ${more}><Data ss:Type="${type}">${value}</Data></Cell>`;
  const row = (...cells) => `<Row>${cells.join("")}</Row>`;
  const URI = "urn:schemas-microsoft-com:office:spreadsheet";
  const book = `<?xml version="1.0" encoding="windows-1252"?><Workbook xmlns="${URI}" xmlns:ss="${URI}">
    <Styles><Style ss:ID="code"><NumberFormat ss:Format="00\\-00\\-00"/></Style><Style ss:ID="bold" ss:Parent="code"/>
      <Style ss:ID="long"><NumberFormat ss:Format="[h]:mm"/></Style></Styles>
    <Names><NamedRange ss:Name="Codes" ss:RefersTo="='Q 1'!R1C2:R3C2"/></Names>
    <Worksheet ss:Name="Rates"><Table>${row(cell("String", "a"), cell("String", "b")).repeat(3)}</Table>
      <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
    <Worksheet ss:Name="Q 1"><Table><Column ss:Index="2" ss:StyleID="bold"/>
      ${row(cell("String", "Team"), cell("String", "Code"), cell("String", "Hours"))}
      ${row(cell("String", "Caf\xE9 <B>One</B>", 'ss:MergeDown="1"'), cell("Number", 40_506), cell("DateTime", "1900-01-01T13:30:00.000", 'ss:StyleID="long"'))}
      ${row(cell("Number", 112_233, 'ss:Index="2"'), cell("DateTime", "1899-12-31T08:00:00.000", 'ss:StyleID="long"'))}
    </Table></Worksheet></Workbook>`;
  const bytes = Buffer.from(book, "latin1");

  test("has masks, merges, durations and hidden sheets, also from a stream", async () => {
    const cells = [
      ["Café One", "04-05-06", "37:30:00"],
      ["Café One", "11-22-33", "08:00:00"],
    ];
    for (const source of [bytes, inChunks(bytes, 50)]) expect(await cellsOf(source)).toEqual(cells);
    expect(await cellsOf(bytes, { range: "Codes" })).toEqual([["04-05-06"], ["11-22-33"]]);
  });

  test("that is cut is damaged", async () => {
    expect(await errorOf(bytes.subarray(0, -40))).toMatchObject(refusal(/line \d+ of its XML/, "XLSX_DAMAGED"));
  });
});

describe("an HTML table", () => {
  const HEADER = "<tr><th>Payee<th>Amount";
  const pageOf = (rows, head = "") => `<html><head>${head}</head><body><table>${HEADER}${rows}</table></body></html>`;

  test.each([
    ["<font size=2> Fern\n &amp; <b>Field", "Fern & Field"],
    ["a<br> b<p>c</p><div>d</div>", "a\nb\nc\nd"],
    ["&nbsp;Caf&eacute;&nbsp;", "Café"],
    ['<span style="display: none">0017</span>x<script>let a = "<td>";</script>', "x"],
    ["<table><tr><td>a<td>b</table>", "a b"],
  ])("reads the cell %j as %j, wherever its chunks are cut", async (content, text) => {
    const page = Buffer.from(pageOf(`<tr><td>${content}<td>1`));
    for (const source of [page, inChunks(page, 3)]) expect(await cellsOf(source)).toEqual([[text, "1"]]);
  });

  test("has text that may be detected as numbers, unless its format is text", async () => {
    const page = pageOf(
      '<tr><td class="t">12<td>1,234.50',
      String.raw`<style><!-- .t {mso-number-format:"\@";} --></style>`,
    );
    expect(await cellsOf(page, { types: "detect" })).toEqual([["12", 1234.5]]);
  });

  test("gives the number behind a cell that Excel has rounded", async () => {
    const cell = String.raw`<td x:num="1234.567" style='mso-number-format:"\#\,\#\#0\\ \0022€\0022"'>1,235 €`;
    expect(await cellsOf(pageOf(`<tr><td>Ada${cell}`))).toEqual([["Ada", "1234.567"]]);
  });

  test("fills the rows that a cell spans, and puts the footer last", async () => {
    const rows = "<tfoot><tr><td>Cy<td>40</tfoot><tbody><tr><td rowspan=2>Ada<td>1<tr><td>2</tbody>";
    expect(await cellsOf(pageOf(rows))).toEqual([
      ["Ada", "1"],
      ["Ada", "2"],
      ["Cy", "40"],
    ]);
  });

  test("stops at hidden rows and cells", async () => {
    const page = `<style>.off {display:none} @media print {.ink {display:none}}</style>
      <table><tr><th>Payee<th class=off>Id<th class=ink>Sum<tr><td>Ada<td class=off>7<td>1<tr hidden><td>Bo<td>8<td>2</table>`;
    expect(await errorOf(page)).toMatchObject({ code: "XLSX_HIDDEN_DATA" });
    expect(await cellsOf(page, { hidden: "skip" })).toEqual([["Ada", "1"]]);
  });

  test("is found inside a table that lays the page out, and among several by its caption", async () => {
    const table = (caption) => `<table><caption>${caption}</caption>${HEADER}<tr><td>${caption}<td>1</table>`;
    expect(await cellsOf(`<html><table><tr><td>My bank<tr><td>${table("March")}</table>`)).toEqual([["March", "1"]]);
    const page = `<html>${table("March")}${table("April")}`;
    expect(await errorOf(page)).toMatchObject({ code: "XLSX_OTHER_SHEETS" });
    expect(await cellsOf(page, { sheet: "April" })).toEqual([["April", "1"]]);
  });

  test("that is cut short stops", async () => {
    expect(await errorOf(`<html><table>${HEADER}<tr><td>Ada<td>12`)).toMatchObject({ code: "HTML_UNCLOSED_TABLE" });
  });

  test("is in the encoding that its page declares", async () => {
    const page = Buffer.from(pageOf("<tr><td>Caf\xE9<td>1", '<meta charset="windows-1252">'), "latin1");
    expect(await cellsOf(page)).toEqual([["Café", "1"]]);
    expect(await errorOf(Buffer.from(pageOf("<tr><td>Caf\xE9<td>1"), "latin1"))).toMatchObject({
      code: "SOURCE_ENCODING",
      option: "encoding",
    });
  });

  test.each(["<html><p>Not found", pageOf('<tr><td>Password<td><input type="password">')])(
    "is not in %s",
    async (page) => {
      expect(await errorOf(page)).toMatchObject(refusal(/web page.*login form/));
    },
  );
});

test.each([
  ["19<sup>99</sup> each", "19⁹⁹ each"],
  ['120<sup><a href="#n">1</a></sup>', "120¹"],
  ['<input type="hidden" value="7"><input value="5"><input type="submit" value="Go">', "5"],
  ['<input type="checkbox" value="7" checked>', "TRUE"],
  ["<select><option>no<option selected>yes<option>later</select>!", "yes!"],
  ['<select style="display: none"><option selected>yes</option></select>-', "-"],
])("the HTML cell %s is %s", async (cell, text) => {
  const page = `<table><tr><th>a<th>b<th>c</tr><tr><td>Lamp</td><td>${cell}</td><td>12</td></tr></table>`;
  expect(await cellsOf(page)).toEqual([["Lamp", text, "12"]]);
});
