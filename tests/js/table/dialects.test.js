// What a table's delimiter, quote and spaces are taken to be. The cells layout has its own tests, in ../csv.
import { expect, test } from "@jest/globals";
import { inspectCsv, readCsv } from "rowtree";
import { codes, failure, follow, read, recordsOf, valuesOf } from "./reading.js";

test.each(
  [
    ["name", "Ida", "Tom", "Wren, Una"],
    ["name", "Ida", "Wren, Una", "Lee, Tom"],
    ["name", "Wren, Una", "Lee, Tom", "Ida"],
    ["tags", "a;b", "c", "d|e", "f"],
    ["amount", "1,50", "2,75", "12,00"],
    ["name", ...Array.from({ length: 20_000 }, () => "Ida"), "Wren, Una"],
  ].map((lines) => [lines]),
)("one column with delimiters in its values is one column (%#)", async (lines) => {
  const csv = lines.join("\n");
  const records = lines.length > 100 ? await readCsv(csv).toArray() : await recordsOf(csv);
  expect(records).toEqual(lines.slice(1).map((value) => ({ [lines[0]]: value })));
});

test("one column with a delimiter in every value is a close call", async () => {
  const csv = "name\nWren, Una\nLee, Tom\nHale, Ida\n";
  const error = await failure(csv);
  expect(error.code).toBe("CSV_DELIMITER_UNCLEAR");
  expect(valuesOf(await recordsOf(csv, follow(error))).flat()).toEqual(["Wren, Una", "Lee, Tom", "Hale, Ida"]);
});

test.each([
  ['id, name\n1, "Mill, The"\n2, Forge\n', { trim: true }],
  ["'id','name'\n'1','Mill, The'\n'2','Forge'\n", { quote: "'" }],
  ["'id';'name'\n1;'Mill, The'\n2;'Forge'\n", { quote: "'" }],
  ["'id', 'name'\n1, 'Mill, The'\n2, 'Forge'\n", { quote: "'", trim: true }],
])("%j is read as the clean file, also with its delimiter or its config given", async (csv, detected) => {
  const clean = [
    { id: "1", name: "Mill, The" },
    { id: "2", name: "Forge" },
  ];
  const { records, report } = await read(csv);
  expect([records, report.detected]).toEqual([clean, expect.objectContaining(detected)]);
  expect(await recordsOf(csv, { delimiter: report.detected.delimiter })).toEqual(clean);
  expect((await inspectCsv(csv)).definition).toMatchObject(detected);
});

test.each([
  ["id,song\n1,'Tis so\n2,'Round midnight'\n", {}, "'Round midnight'"],
  ["id,note\n1, indented\n2, too\n", {}, " too"],
  ["id, note\n1, x\n", { trim: false }, " x"],
  ["'id','note'\n'1','x'\n", { quote: '"' }, "'x'"],
])("%j with %j keeps its quotes and spaces", async (csv, options, last) => {
  expect(
    valuesOf(await recordsOf(csv, options))
      .flat()
      .at(-1),
  ).toBe(last);
});

test("a formula that only holds text is that text, unless it is to be kept", async () => {
  const csv = `zip,ref\n${"x,y\n".repeat(300)}="007","=""0042"""\n`;
  const { records, warnings } = await read(csv, { headerRows: 1 });
  expect([records.at(-1), codes(warnings)]).toEqual([{ zip: "007", ref: "0042" }, ["CSV_TEXT_FORMULAS_READ"]]);
  expect((await recordsOf(csv, follow(warnings[0]))).at(-1)).toEqual({ zip: '="007"', ref: '="0042"' });
});
