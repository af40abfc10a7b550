import { createReadStream } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { fromZip, generateXml, inspectCsv, readCsv, toZip, writeCsv, writeXlsx, xmlToTables, xmlToXlsx } from "rowtree";
import { fromFile } from "rowtree/node";
import * as worker from "rowtree/worker";
import { failureOf, xmllint } from "../support/index.js";
import { bytesOf, unzip, warningsOf, zipOf } from "./support.js";

async function written(table, options) {
  const conversion = writeXlsx(table, options);
  const bytes = await bytesOf(conversion);
  const report = await conversion.report;
  const parts = await unzip(bytes);
  return { bytes, report, parts, sheet: parts["xl/worksheets/sheet1.xml"], warnings: warningsOf(report) };
}

const typed = (bytes, options) => readCsv(bytes, { types: "detect", ...options }).toArray();

/** The format's code for the cell at `reference`, and its stored value. */
function storedAt({ sheet, parts }, reference) {
  const [, style = 0, value] = new RegExp(`<c r="${reference}"(?: s="(\\d+)")?[^>]*><(?:v|is><t)>([^<]*)`).exec(sheet);
  const styles = parts["xl/styles.xml"];
  const id = [...styles.split("<cellXfs")[1].matchAll(/numFmtId="(\d+)"/g)][style][1];
  return [new RegExp(`"${id}" formatCode="([^"]*)`).exec(styles)?.[1].replaceAll("&quot;", "'") ?? Number(id), value];
}

describe("writeXlsx", () => {
  test("gives objects their types, in well-formed parts under a bold, frozen heading row", async () => {
    const rows = [
      { id: 1, name: "Lamp", price: 24.5, paid: true, note: null },
      { id: 2, name: "=1+1", price: -0.125, paid: false, note: "007" },
    ];
    const book = await written(rows, { sheetName: "Orders" });
    expect(await typed(book.bytes, { sheet: "Orders" })).toMatchObject([{ ...rows[0], note: "" }, rows[1]]);
    for (const part of Object.values(book.parts)) xmllint(part, "--noout");
    expect(book.sheet).toContain('<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>');
    expect(book.sheet).toContain('<c r="A1" s="1"');
    expect(book.parts["xl/styles.xml"].split("<cellXfs")[1].match(/fontId="\d"/g)[1]).toBe('fontId="1"');
    expect(book.sheet).not.toContain("<f>");
    expect(book.report).toMatchObject({ rowsWritten: 2, bytesWritten: book.bytes.length });
    expect(await bytesOf(worker.writeXlsx(rows, { sheetName: "Orders" }))).toEqual(book.bytes);
  });

  test("formats every text as text, and so the empty cells of a text column", async () => {
    const book = await written([
      { gene: "SEPT2", n: 1 },
      { gene: null, n: null },
      { gene: "007", n: 2 },
    ]);
    expect(book.sheet).toContain('<c r="A2" s="2"');
    expect([...book.sheet.matchAll(/<col [^>]*style="(\d)"/g)].map(([, style]) => style)).toEqual(["2", "0"]);
    expect(book.parts["xl/styles.xml"].split("<cellXfs")[1].match(/numFmtId="\d+"/g)[2]).toBe('numFmtId="49"');
  });

  test("has no Zip64 record", async () => {
    const { bytes, parts } = await written("a\n1\n");
    const headers = bytes.toString("latin1").split("PK\x03\x04").slice(1);
    expect(headers.map((header) => header.charCodeAt(0))).toEqual(Object.keys(parts).map(() => 20));
    expect(bytes.includes("PK\x06\x06")).toBe(false);
  });

  test.each([
    "007",
    "=1+1",
    " a ",
    "a\r\nb\tc",
    "\0\x01\x1F\uFFFE",
    "_x000D_",
    "_x005F_x0041_",
    "_x0041\r",
    "<&>]]>",
    "😀é",
  ])("keeps the text %j, in a cell and in a heading", async (text) => {
    const book = await written([{ [`h${text}h`]: text }]);
    xmllint(book.sheet, "--noout");
    expect(await typed(book.bytes)).toEqual([{ [`h${text}h`]: text }]);
  });

  test.each([
    ["decimal", "24.50", "0.00", "24.50"],
    ["decimal", "0.30000000000000004", "0.00000000000000000", "0.30000000000000004"],
    ["integer", "42", 0, "42"],
    ["integer", "4012345678901", "0", "4012345678901"],
    ["date", "2026-03-17", "yyyy-mm-dd", "46098"],
    ["time", "06:00:00.25", "hh:mm:ss.000", "0.2500028935185185"],
    ["dateTime", "2026-03-17T12:00:00", "yyyy-mm-dd hh:mm:ss", "46098.5"],
    ["dateTime", "2026-03-17T12:00:00Z", "yyyy-mm-dd hh:mm:ss' UTC'", "46098.5"],
    ["dateTime", "2026-03-17T12:00:00-05:30", "yyyy-mm-dd hh:mm:ss' -05:30'", "46098.5"],
    ["text", "42", 49, "42"],
  ])("stores the %s %s in the format %s", async (type, value, format, stored) => {
    const book = await written(`a\n${value}\n`, { overrides: { a: { type } } });
    expect([storedAt(book, "A2"), book.warnings]).toEqual([[format, stored], []]);
  });

  test.each([
    ["integer", "4111111111111111"],
    ["decimal", "0.12345678901234567891"],
    ["date", "1899-12-31"],
    ["date", "1900-02-28"],
    ["dateTime", "2026-03-17T12:00:00.0001"],
  ])("keeps the %s %s as text, and says so once", async (type, value) => {
    const book = await written(`a\n${value}\n${value}\n`, { overrides: { a: { type } } });
    expect(await typed(book.bytes)).toEqual([{ a: value }, { a: value }]);
    expect(book.warnings).toMatchObject([
      { code: "XLSX_KEPT_AS_TEXT", line: 2, message: expect.stringContaining("Sheet1!A2") },
    ]);
  });

  test("makes columns as wide as their values, within reason", async () => {
    const { sheet } = await written([{ a: 1, b: "é".repeat(20), c: "x".repeat(500) }]);
    expect(sheet.match(/(?<=width=")\d+/g)).toEqual(["10", "23", "60"]);
  });

  test.each([
    ["Q1/Q2: [all]?", "Q1_Q2_ _all__"],
    ["'a'", "_a_"],
    [" ", "Sheet"],
    ["history", "history (2)"],
    [`${"x".repeat(30)}😀`, "x".repeat(30)],
  ])("names the sheet %j as Excel allows", async (sheetName, name) => {
    const { bytes, warnings } = await written("a\n1\n", { sheetName });
    expect((await inspectCsv(bytes)).sheet).toBe(name);
    expect(warnings).toMatchObject([{ code: "XLSX_SHEET_RENAMED" }]);
  });

  test("writes an empty table as an empty sheet", async () => {
    for (const table of [[], ""]) expect(await typed((await written(table)).bytes)).toEqual([]);
  });

  test("refuses a text or a table that no sheet holds", async () => {
    const longest = "😀".repeat(16_383) + "é";
    expect(await typed((await written([{ a: longest }])).bytes)).toEqual([{ a: longest }]);
    const error = await failureOf(bytesOf(writeXlsx(`a,b\n1,2\n3,${longest}x\n`)));
    expect(error).toMatchObject({
      code: "XLSX_TOO_LARGE",
      line: 3,
      message: expect.stringContaining('Sheet1!B3 ("b")'),
    });
    const wide = Array.from({ length: 16_385 }, (_, at) => `c${at}`).join();
    expect(await failureOf(bytesOf(writeXlsx(wide)))).toMatchObject({ code: "XLSX_TOO_LARGE" });
  });

  test("goes on in another sheet after row 1,048,576", async () => {
    const conversion = writeXlsx(`n\n${"x\n".repeat(2 ** 20 - 1)}y\nz\n`, { sheetName: "All" });
    const bytes = await bytesOf(conversion);
    expect(await typed(bytes, { sheet: "All (2)" })).toEqual([{ n: "y" }, { n: "z" }]);
    expect(warningsOf(await conversion.report)).toMatchObject([{ code: "XLSX_SHEET_CONTINUED", line: 2 ** 20 + 1 }]);
  });

  test("composes with reading and filtering, and keeps a sheet's types", async () => {
    const first = writeXlsx("n;d\n1,5;17.03.2026\n2,5;18.03.2026\n", { types: "detect" });
    const second = await bytesOf(writeXlsx(first, { filter: "[n] > 2" }));
    expect(await typed(second)).toEqual([{ n: 2.5, d: "2026-03-18" }]);
    expect(await writeCsv(second).text()).toBe("n,d\r\n2.5,2026-03-18\r\n");
  });

  test("closes its source when the reader leaves, and fails with it", async () => {
    let isClosed = false;
    async function* endless() {
      try {
        for (let n = 0; ; n++) yield { n: `row ${n}` };
      } finally {
        isClosed = true;
      }
    }
    const conversion = writeXlsx(endless());
    for await (const _ of conversion) break;
    expect([(await conversion.report).status, isClosed]).toEqual(["aborted", true]);
    expect(await failureOf(bytesOf(writeXlsx('a\n"')))).toMatchObject({ code: "CSV_UNCLOSED_QUOTE" });
  });
});

test("xmlToXlsx writes one sheet of a zip's documents, in which a bad one fails alone", async () => {
  const zip = await zipOf({
    "1.xml": "<a><r id='007'><p>24.50</p></r></a>",
    "2.xml": "<a><r>",
    "3.xml": "<a><r id='=1'/></a>",
  });
  const options = { nodePath: "//r", overrides: { p: { type: "decimal" } }, includeInputFile: true };
  const conversion = xmlToXlsx(zip, { ...options, allow: ["FILE_FAILED"] });
  const rows = await typed(await bytesOf(conversion));
  expect(rows).toMatchObject([
    { id: "007", p: 24.5 },
    { id: "=1", p: null },
  ]);
  expect(rows.map((row) => row["SYS.INPUTFILE"])).toEqual(["input/1.xml", "input/3.xml"]);
  expect((await conversion.report).files.map(({ status }) => status)).toEqual(["done", "failed", "done"]);
});

test.each(["zip", "xlsx"])("tables that are filled side by side come out whole in one %s", async (format) => {
  const texts = (table) => Array.from({ length: 3000 }, (_, at) => `${table}${at}`.padEnd(1000, "-"));
  const [a, b, c] = ["a", "b", "c"].map(texts);
  const xml = `<r>${a.map((text, at) => `<a v="${text}"/><b v="${b[at]}"/><c v="${c[at]}"/>`).join("")}</r>`;
  const bytes = await bytesOf(xmlToTables(xml, { format }));
  for (const name of ["a", "b", "c"]) {
    const rows = await readCsv(bytes, format === "zip" ? { entry: `${name}.csv` } : { sheet: name }).toArray();
    expect(rows.map(({ v }) => v)).toEqual(texts(name));
  }
});

describe("toZip", () => {
  const schemas = {
    "a.xsd": '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="string"/></schema>',
  };
  const options = { schemas, links: { ".": "n" } };

  test.each([false, true])("has a file with a safe name for each document, with inPieces: %s", async (inPieces) => {
    const table = { name: "all.csv", data: `id,n\n../é,1\nA,${"2".repeat(3e6)}\na,3\n` };
    const zip = toZip(generateXml(table, { ...options, documents: { by: "id" }, inPieces }));
    const members = await unzip(await bytesOf(zip));
    expect(Object.keys(members)).toEqual(["_._é.xml", "A.xml", "a_2.xml"]);
    expect(members["A.xml"].includes(`<n>${"2".repeat(3e6)}</n>`)).toBe(true);
    expect([zip.fileName, zip.mediaType, (await zip.report).status]).toEqual(["all.zip", "application/zip", "done"]);
  });

  test("takes sources, and keeps their bytes under safe names", async () => {
    const long = "2".repeat(3e6);
    const zip = toZip([new File(["\uFEFFa"], "../a.csv"), { name: "b.xml", data: long }, { name: "B.xml", data: "" }]);
    expect(await unzip(await bytesOf(zip))).toEqual({ "_._a.csv": "\uFEFFa", "b.xml": long, "B_2.xml": "" });
    expect((await zip.report).status).toBe("done");
  });

  test("names a conversion as its file, and knows its inputs", async () => {
    const zip = toZip([writeCsv([{ a: 1 }], { fileName: "a.csv" }), fromFile("examples/products.csv")]);
    expect(Object.keys(await unzip(await bytesOf(zip)))).toEqual(["a.csv", "products.csv"]);
    expect(zip.inputPaths).toEqual([expect.stringMatching(/products\.csv$/)]);
  });

  test("holds the error of a stream until its turn", async () => {
    const files = [
      { name: "a", data: createReadStream("package-lock.json", { highWaterMark: 64 }) },
      { name: "b", data: createReadStream("missing.csv") },
    ];
    expect((await failureOf(toZip(files).blob())).message).toContain("missing.csv");
  });

  test.each([
    ["a conversion", () => writeCsv([{ a: 1 }])],
    ["text", () => "abc"],
    ["a named source", () => ({ name: "a", data: "b" })],
    ["nothing", () => undefined],
  ])("refuses %s in place of a list", async (_, content) => {
    expect((await failureOf(toZip(content()).blob())).code).toBe("SOURCE_INVALID");
  });

  test("gives members that fromZip measures and streams", async () => {
    const text = "0123456789".repeat(3e5);
    const [member] = await fromZip(await toZip([{ name: "a.txt", data: text }]).blob());
    await member.stream().cancel();
    expect([member.size, (await new Response(member.stream()).text()) === text]).toEqual([3e6, true]);
  });
});
