import { expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { readCells, rowsOf } from "../support/cells.js";
import { failureOf, inChunks } from "../support/index.js";

const AB = [
  ["a", "b"],
  ["c", "d"],
];

test.each([",", ";", "\t", "|"])("%j is detected and reported", async (delimiter) => {
  const { rows, report, warnings } = await readCells(inChunks(`a${delimiter}b\r\nc${delimiter}d\r\n`));
  expect(rows).toEqual(AB);
  expect(report.detected).toEqual({ delimiter, lineEnding: "crlf", encoding: "utf-8" });
  expect(warnings).toEqual([]);
});

test.each([
  ["decimal commas", "net;gross\n1,5;2,5\n3,5;4,5\n", ";"],
  ["a title with a comma", "Stock, May\nsku|n\nA|1\n", "|"],
  ["another candidate in quotes", '"a;b;c",d\n"e;f;g",h\n', ","],
  ["only quoted cells", '"a,b";"c,d"\n', ";"],
  ["one column", "name\nAda\n", ","],
  ["a first row longer than the sample", `${"abcdefg;".repeat(10_000)}\n`, ";"],
])("detection sees through %s", async (_, csv, delimiter) => {
  const { report, warnings } = await readCells(csv);
  expect([report.detected.delimiter, warnings]).toEqual([delimiter, []]);
});

test("a tie is settled in a fixed order, with a warning that names the option", async () => {
  const { rows, report } = await readCells("a,b;2\nc,d;4\n");
  expect(rows[0]).toEqual(["a,b", "2"]);
  expect(report.log[0]).toMatchObject({ code: "CSV_DELIMITER_AMBIGUOUS", remedies: [{ value: ";" }, { value: "," }] });
});

test("rare and usual line endings may mix, with a warning", async () => {
  expect(await readCells("a,b\fc,d\n")).toMatchObject({ rows: AB, warnings: ["CSV_MIXED_LINE_ENDINGS"] });
});

test("decimal commas are no rival to the delimiter", async () => {
  expect(await readCells("1,5;2\n3,5;4\n")).toMatchObject({ rows: [["1,5", "2"], { length: 2 }], warnings: [] });
});

test.each(["sep=:\r\n", "SEP=:\n", '"sep=:"\r', "\uFEFFsep=:::\n"])("the line %j sets the delimiter", async (line) => {
  expect(await rowsOf(inChunks(`${line}a:b\nc:d\n`))).toEqual(AB);
});

test("a sep= line counts as line 1, yields to the option, and is not confused with a heading", async () => {
  expect((await failureOf(rowsOf('sep=;\n"a'))).line).toBe(2);
  expect(await readCells("sep=;\na,b\nc,d\n", { delimiter: "," })).toMatchObject({
    rows: AB,
    warnings: ["CSV_DELIMITER_OVERRULED"],
  });
  expect(await rowsOf("sep=a,b\n")).toEqual([["sep=a", "b"]]);
});

test("a tab may be typed as two characters", async () => {
  expect(await rowsOf("a\tb,\n", { delimiter: "\\t" })).toEqual([["a", "b,"]]);
});

test("a file typed with spaces gets a warning that names trim", async () => {
  expect(await readCells("a, b\nc, d\n")).toMatchObject({ warnings: ["CSV_SPACE_AFTER_DELIMITER"] });
  expect(await readCells('a, "b"\nc , d\n', { trim: true })).toMatchObject({ rows: AB, warnings: [] });
  expect(await readCells('"a, b",c\n')).toMatchObject({ warnings: [] });
});

test("header and footer rows do not count empty rows or comments", async () => {
  const csv = "Title,\n,\n# note\nx,y\na,b\n,\nc,d\n\nTotal,2\n,\nEnd,\n,\n";
  const { rows, report } = await readCells(inChunks(csv), { headerRows: 2, footerRows: 2, comment: "#" });
  expect(rows).toEqual([AB[0], ["", ""], AB[1]]);
  expect(report.log.map(({ message }) => message)).toEqual(
    expect.arrayContaining(["skipped 1 comment line", "skipped 2 footer rows"]),
  );
});

test("text after a closing quote makes the row invalid, in each mode", async () => {
  const csv = 'a,b\n1,"2"x\nc,d\n';
  expect(await failureOf(rowsOf(csv))).toMatchObject({ code: "CSV_TEXT_AFTER_QUOTE", line: 2 });
  for (const [onInvalidRow, texts] of [
    ["warn", ['1,"2"x']],
    ["drop", []],
  ]) {
    const rejected = [];
    const { rows, report } = await readCells(csv, { onInvalidRow, onRejected: (row) => void rejected.push(row.text) });
    expect([rows, rejected]).toEqual([AB, texts]);
    expect(report).toMatchObject({ rowsRead: 3, rowsWritten: 2, rowsRejected: 1 });
  }
});

test("a delimiter that holds the quote is refused", async () => {
  expect(await failureOf(rowsOf("a", { delimiter: '",' }))).toMatchObject({ code: "OPTION_INVALID" });
});

test("any table, in any dialect and any chunks, reads as it was written and as csv-parse reads it", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...Array.from("abc,;|\t\"'\\ \r\n<&é€😀")), maxLength: 40 });
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", "\t", "::", "§"),
    quote: fc.constantFrom('"', "'"),
    ending: fc.constantFrom("\n", "\r\n", "\r"),
    hasOwnEscape: fc.boolean(),
    quotesAll: fc.boolean(),
  });
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 6 }), { maxLength: 6 });
  const property = fc.asyncProperty(table, dialect, fc.integer({ min: 1, max: 90 }), async (rows, how, size) => {
    const { delimiter, quote, ending } = how;
    const escape = how.hasOwnEscape ? "\\" : quote;
    const write = (text) =>
      how.quotesAll || [delimiter, quote, escape, "\r", "\n"].some((special) => text.includes(special))
        ? quote +
          Array.from(text, (each) => (each === quote || each === escape ? escape + each : each)).join("") +
          quote
        : text;
    const csv = rows.map((row) => row.map(write).join(delimiter) + ending).join("");
    expect(await rowsOf(inChunks(csv, size), { delimiter, quote, escape })).toEqual(rows);
    expect(parse(csv, { delimiter, quote, escape, relaxColumnCount: true, recordDelimiter: ending })).toEqual(rows);
  });
  await fc.assert(property, { seed: 20, numRuns: 300 });
});

test.each(['1,"a;b"\n2,"c;d"\n', '1,"a\tb"\n2,"c\td"\n'])(
  "a separator inside the quotes of %j is no rival",
  async (csv) => {
    const { rows, report } = await readCells(csv);
    expect(rows.map(([first]) => first)).toEqual(["1", "2"]);
    expect(report.log.filter(({ level }) => level === "warning")).toEqual([]);
  },
);
