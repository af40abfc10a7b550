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

test.each([
  "id name qty\n1 Lamp 3\n22 Desk 1.5\n",
  '"id" "name" "qty"\r\n1 "Lamp" 3\r\n22 "Desk" 1.5\r\n',
  "  id  name   qty\n   1  Lamp     3 \n  22  Desk   1.5\n\n",
  'id name   qty\n1  "Lamp"   3\n22 Desk   1.5',
])("spaces separate the cells of %j", async (csv) => {
  const clean = [
    { id: "1", name: "Lamp", qty: "3" },
    { id: "22", name: "Desk", qty: "1.5" },
  ];
  expect([await recordsOf(csv), await recordsOf(csv, { delimiter: " " })]).toEqual([clean, clean]);
});

test("two single spaces have an empty cell between them where that makes the rows even", async () => {
  expect(valuesOf(await recordsOf("id name qty\n1  3\n2 Desk 4\n"))[0]).toEqual(["1", "", "3"]);
});

test.each([
  "Full name\nIda Berg\nTom Lee",
  "full name\nIda Berg\nTom Lee",
  "address\n1 High Street\n4 Mill Lane",
  "Date of birth\n13 Mar 2026\n1 May 2001",
  "Phone Number\n030 123456\n040 654321",
  "Unit price\n12 EUR\n7 EUR",
])("%j is one column", async (csv) => {
  const [name, ...values] = csv.split("\n");
  expect(await recordsOf(csv)).toEqual(values.map((value) => ({ [name]: value })));
});

test.each(["name age\nIda 31\nTom 4\n", "first last town\nIda Berg Ayr\nTom Lee Ely\n"])(
  "%j is a close call between a table and one column",
  async (csv) => {
    const error = await failure(csv);
    expect(error.code).toBe("CSV_DELIMITER_UNCLEAR");
    expect(valuesOf(await recordsOf(csv, follow(error)))[0]).toEqual(csv.split("\n")[1].split(" "));
  },
);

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
