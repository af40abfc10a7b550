// Small files on which CSV readers often go wrong. Each is read whole and byte by byte.
import { expect, test } from "@jest/globals";
import { codes, failure, read, recordsOf, valuesOf } from "./reading.js";

const utf16 = Buffer.from('\uFEFFport\tsign\r\nØrsta\t"港\t町"\r\n', "utf16le");

test.each([
  ["a heading row that begins with a blank", ",tide\n0,low\n", {}, [{ Field1: "0", tide: "low" }]],
  ["characters of two to four bytes", "a,b\nř水🐝,ß\n", {}, [{ a: "ř水🐝", b: "ß" }]],
  ["CRLF behind a closing quote", 'a,b\r\n1,"x"\r\n', {}, [{ a: "1", b: "x" }]],
  ["endings that change", "a,b\r\n1,x\n2,y\r", {}, [{ b: "x" }, { b: "y" }]],
  ["a line separator as the ending", "a,b\u20281,x\u20282,y", {}, [{ b: "x" }, { b: "y" }]],
  ["only the first ending", "a,b\r\n1,x\ny\r\n", { lineEnding: "first" }, [{ b: "x\ny" }]],
  ["inch marks", 'a,b\npipe 2" lead,x\nbolt 1" tin,y\n', {}, [{ a: 'pipe 2" lead' }, { a: 'bolt 1" tin' }]],
  ["a backslash before a closing quote", 'a,b\n"D:\\maps\\",x\n', {}, [{ a: "D:\\maps\\", b: "x" }]],
  ["a spreadsheet's UTF-16 with tabs", utf16, {}, [{ port: "Ørsta", sign: "港\t町" }]],
  [
    "Windows-1252",
    Buffer.from("a;b\n\x84x\x93;\x80\n", "latin1"),
    { encoding: "windows-1252" },
    [{ a: "„x“", b: "€" }],
  ],
  ["blank headings above values", "a,b,,\nx,1,y,\nz,2,,w\n", {}, [{ Field3: "y" }, { Field3: "", Field4: "w" }]],
  ["a footer of another width", "a,b,c\n1,2,3\nCOUNT 1\n", { footerRows: 1 }, [{ c: "3" }]],
  ["an identifier past 2^53", "a,b\n9007199254740999,1\n", { types: "detect" }, [{ a: "9007199254740999", b: 1 }]],
  ["one leading zero in a column", "a,b\n815,1\n0042,2\n", { types: "detect" }, [{ a: "815" }, { a: "0042" }]],
])("%s", async (_name, csv, options, records) => {
  expect(await recordsOf(csv, options)).toMatchObject(records);
});

test("a final line break is no row, and an empty row is one on request", async () => {
  expect(valuesOf(await recordsOf("a,b\n,\nx,y\n", { keepEmptyRows: true }))).toEqual([
    ["", ""],
    ["x", "y"],
  ]);
});

test.each([
  ['a,b\n1,x\n2,"open', "CSV_UNCLOSED_QUOTE"],
  [Buffer.from("a,b\n1,x\n2,\xE9\n", "latin1"), "SOURCE_ENCODING"],
  ["a,b,c\nx,1,y\nz,1,5,\n", "CSV_ROW_WIDTH"],
])("%j fails at its third line with %s", async (csv, code) => {
  expect(await failure(csv)).toMatchObject({ code, line: 3 });
});

test.each([
  ["a,b\f1,2\n3,4\n", { allow: ["CSV_LINE_ENDING_UNCLEAR"] }, "CSV_LINE_ENDING_UNCLEAR"],
  ["a,b\n# checked\n1,2\n", { comment: "#" }, "CSV_COMMENTS_SKIPPED"],
  ["a,b\n1,2\n", { quote: null, escape: "\\" }, "OPTION_UNUSED"],
  ["a,b\n1,2\n", { decimalMark: "," }, "OPTION_UNUSED"],
])("%j with %j logs %s once, though it is read twice", async (csv, options, code) => {
  const { report } = await read(csv, { ...options, overrides: { a: { name: "x" } }, sampleRows: "all" });
  expect(codes(report.log).filter((each) => each === code)).toEqual([code]);
});
