import { describe, expect, test } from "@jest/globals";
import { csvToXml, generateXml, inspectCsv, readCsv, xmlToCsv } from "rowtree";
import { inChunks } from "../support/index.js";
import { codes, failure, follow, read, recordsOf, valuesOf } from "./reading.js";

const column = (cells) => `n|v\n${cells.map((cell, at) => `${at}|${cell}`).join("\n")}\n`;
const cellsOf = async (cells, options) =>
  (await recordsOf(column(cells), { delimiter: "|", ...options })).map(({ v }) => v);
const as = (field) => ({ overrides: { v: field } });

describe("blanks", () => {
  test("`nullValues` are blank in detection, in typed fields and in text", async () => {
    const nullValues = ["NULL", "\\N"];
    expect(await cellsOf(["1.5", " NULL ", "\\N"], { types: "detect", nullValues })).toEqual([1.5, null, null]);
    expect(await cellsOf(["NULL", "Null"], { nullValues })).toEqual(["", "Null"]);
    expect(await cellsOf(["-", "NULL"], { nullValues, ...as({ nullValues: ["-"] }) })).toEqual(["", "NULL"]);
  });

  test("the messages about such cells list them", async () => {
    const csv = "a,b,c\n1,2026-04-01,NA\nNULL,***,DE\n3,***,FR\n";
    const { warnings } = await read(csv, { types: "detect" });
    expect(await read(csv, follow(warnings[0], { types: "detect" }))).toMatchObject({
      records: [{ a: 1, c: "NA" }, { a: null, b: null }, { b: null }],
      warnings: [],
    });
    const declared = { overrides: { a: { type: "integer" } }, nullValues: ["?"] };
    expect((await failure(csv, declared)).remedies[0]).toMatchObject({ option: "nullValues", value: ["?", "NULL"] });
  });

  test("`fillDown` repeats the value above, in every pass", async () => {
    const csv = "order,buyer\n1,\n2,Ida\n3,\n4,n/a\n5,Tom\n";
    const options = { fillDown: ["Buyer"], nullValues: ["n/a"], types: "detect", sampleRows: "all" };
    expect((await recordsOf(csv, options)).map(({ buyer }) => buyer)).toEqual(["", "Ida", "Ida", "Ida", "Tom"]);
    expect(await failure(csv, { fillDown: ["seller"] })).toMatchObject({
      code: "CSV_MISSING_COLUMN",
      option: "fillDown",
    });
  });
});

describe("amounts", () => {
  test.each([
    [
      ["$1,200.00", "($30.00)", "-$18.87", "$-2", "$.50", "7"],
      [1200, -30, -18.87, -2, 0.5, 7],
    ],
    [
      ["-1.000,00 €", "4,20€", "1\u202F250,5\u202F€", "12,- €"],
      [-1000, 4.2, 1250.5, 12],
    ],
    [
      ["CHF 1'200.50", "3.10 CHF"],
      [1200.5, 3.1],
    ],
    [["R$ 1.234,56"], [1234.56]],
    [
      ["12,-", "3,50"],
      [12, 3.5],
    ],
  ])("a declared number may be %j", async (cells, numbers) => {
    expect(await cellsOf(cells, as({ type: "decimal" }))).toEqual(numbers);
  });

  test.each([[["$1.50", "€2.50"]], [["1", "ABC 12"]], [["1", "12%"]], [["1", "1$2"]]])("but not %j", async (cells) => {
    const error = await failure(column(cells), { delimiter: "|", ...as({ type: "decimal" }) });
    expect(error).toMatchObject({ code: "CSV_BAD_VALUE", line: 3 });
  });

  test("detection leaves them as text", async () => {
    expect(await cellsOf(["$1.50", "$2"], { types: "detect" })).toEqual(["$1.50", "$2"]);
  });

  test("a field's `unit` is dropped", async () => {
    expect(await cellsOf(["12%", "-3,5 %", "7"], as({ unit: "%" }))).toEqual([12, -3.5, 7]);
    expect(await cellsOf(["12 m2", "8m2"], { types: "detect", ...as({ unit: "m2" }) })).toEqual([12, 8]);
  });

  test("a schema's number may have a currency, and its date a language", async () => {
    const item = (name, type) => `<xs:element name="${name}" type="xs:${type}"/>`;
    const content = `<xs:complexType><xs:sequence>${item("sum", "decimal")}${item("due", "date")}</xs:sequence></xs:complexType>`;
    const schemas = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="a">${content}</xs:element></xs:schema>`;
    const options = { schemas: { "a.xsd": schemas }, links: { sum: "sum", due: "due" }, locale: "de" };
    const [{ xml }] = await generateXml("sum;due\n1.012,50 EUR;3. März 2026\n", options).toArray();
    expect(xml).toContain("<sum>1012.50</sum><due>2026-03-03</due>");
  });
});

describe("dates", () => {
  test.each([
    ["fr", ["3 févr. 2026", "mardi 3 février 2026", "03-FEVR-2026", "3 Feb 2026"]],
    ["de", ["3. Februar 2026", "Di., 3. Feb. 2026"]],
    ["es", ["3 de febrero de 2026"]],
    ["ru", ["3 февраля 2026 г."]],
    ["fi", ["3. helmikuuta 2026"]],
  ])("`locale` %s reads %j", async (locale, cells) => {
    expect(await cellsOf(cells, { types: "detect", locale })).toEqual(cells.map(() => "2026-02-03"));
  });

  test("a month in another language names `locale`, which must be known", async () => {
    const options = { delimiter: "|", ...as({ type: "dateTime" }) };
    const csv = column(["14 août 2026 09:30:00.25"]);
    expect((await failure(csv, options)).option).toBe("locale");
    expect(await recordsOf(csv, { ...options, locale: "fr" })).toMatchObject([{ v: "2026-08-14T09:30:00.25" }]);
    expect(await failure(csv, { locale: "no such" })).toMatchObject({ code: "OPTION_INVALID", option: "locale" });
  });

  test("the table's `dateFormat` spares a column whose own spelling is beyond doubt", async () => {
    const csv = "ours;theirs\n01.02.26;4/3/2026\n05.06.26;4/17/2026\n";
    const declared = { overrides: { ours: { type: "date" }, theirs: { type: "date" } } };
    for (const options of [{ types: "detect" }, declared]) {
      expect(valuesOf(await recordsOf(csv, { ...options, dateFormat: "dd.MM.yy" }))).toEqual([
        ["2026-02-01", "2026-04-03"],
        ["2026-06-05", "2026-04-17"],
      ]);
    }
    const alone = { dateFormat: "dd/MM/yyyy", overrides: { theirs: { type: "date" } } };
    expect(await failure(csv, alone)).toMatchObject({ code: "CSV_BAD_VALUE", line: 3 });
  });

  test.each([
    [["1.250", "2.500"], "CSV_AMBIGUOUS_NUMBER"],
    [["01/02/2026"], "CSV_AMBIGUOUS_DATE"],
  ])("%j stays text with %s", async (cells, code) => {
    expect(codes((await read(column(cells), { types: "detect" })).warnings)).toEqual([code]);
  });
});

describe("cells written for a spreadsheet", () => {
  test.each([
    ["'=1+1", "=1+1"],
    ["'=x;'=1+1;'@f(1)", "=x;=1+1;@f(1)"],
  ])("%s is kept with a warning, whose remedy reads it as %j", async (cell, text) => {
    const csv = column(["'tis", cell]);
    const { warnings } = await read(csv);
    expect(codes(warnings)).toEqual(["CSV_ESCAPED_FORMULAS"]);
    expect((await recordsOf(csv, follow(warnings[0]))).slice(-2)).toMatchObject([{ v: "'tis" }, { v: text }]);
  });

  test("what `xmlToCsv` guards comes back", async () => {
    const csv = await xmlToCsv("<a><r><v>@home</v><w>1</w></r><r><v>-x</v><w>2</w></r></a>").text();
    expect(await recordsOf(csv, { unescapeFormulas: true })).toMatchObject([{ v: "@home" }, { v: "-x" }]);
  });
});

describe("a stray quote", () => {
  const csv = `id,name\n1,"Open\n${"2,Ida\n".repeat(50)}3,"Wren, Tom"\n4,"Cut`;

  test.each(["warn", "drop"])("is blamed for the lines that it swallows, in the mode %s", async (onInvalidRow) => {
    const { warnings } = await read(`${csv}"`, { onInvalidRow });
    expect(warnings[0]).toMatchObject({ line: 2, cause: expect.stringContaining("53") });
    expect(await recordsOf(`${csv}"`, follow(warnings[0], { onInvalidRow }))).toHaveLength(52);
  });

  test("spoils its own line only without `multilineCells`", async () => {
    expect((await failure('a,b\n1,"x\n')).remedies.map(({ option }) => option)).toContain("multilineCells");
    const { records, rejected } = await read(csv, { multilineCells: false, onInvalidRow: "warn" });
    expect([records.length, records.at(-1).name]).toEqual([51, "Wren, Tom"]);
    expect(rejected).toMatchObject([
      { line: 2, endLine: 2, text: '1,"Open', code: "CSV_UNCLOSED_QUOTE" },
      { line: 54, text: '4,"Cut' },
    ]);
  });
});

describe("encodings", () => {
  test.each([
    ["euc-kr", "8c63", "똠"],
    ["big5-hkscs", "8862", "Ê̄"],
    ["windows-1252", "809c", "€œ"],
    ["shift_jis", "93fa", "日"],
  ])("%s is read as browsers read it, in any chunks", async (encoding, hex, text) => {
    const bytes = Buffer.concat([Buffer.from("v\n"), Buffer.from(hex, "hex")]);
    expect(await readCsv(inChunks(bytes), { encoding }).toArray()).toEqual([{ v: text }]);
  });

  test("a source's own overrules the option", async () => {
    const sources = [
      { name: "a.csv", data: Buffer.from([0xe9]), encoding: "windows-1252" },
      { name: "b.csv", data: Buffer.from([0xe9]) },
    ];
    expect((await csvToXml(sources, { encoding: "windows-1251" }).text()).match(/.(?=<\/C>)/gu)).toEqual(["é", "й"]);
  });
});

test("a saved definition keeps a field's unit, blanks and need of a value", async () => {
  const field = { unit: "kg", nullValues: ["-"], required: true };
  const { definition } = await inspectCsv(column(["2 kg"]), as(field));
  expect(definition.fields[1]).toMatchObject({ ...field, type: "decimal" });
});
