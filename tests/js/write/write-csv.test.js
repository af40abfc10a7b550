import { Readable } from "node:stream";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv, rejectsCsv, writeCsv } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, inChunks, rowtree } from "../support/index.js";

const csvOf = (table, options) => writeCsv(table, { lineEnding: "lf", ...options }).text();
const many = (count, row) => Array.from({ length: count }, () => row);

describe("objects", () => {
  const objects = [
    { name: 'Lamp, "oak"', price: 1e-7, sold: true },
    { name: "茶\n", since: new Date("2027-01-15T09:30:00Z"), price: 12n, sold: null },
  ];
  const expected = 'name,price,sold,since\n"Lamp, ""oak""",0.0000001,true,\n"茶\n",12,,2027-01-15T09:30:00Z\n';

  test.each([
    ["an array", () => objects],
    ["an iterator", () => objects.values()],
    ["a stream", () => Readable.from(objects)],
  ])("may be %s, here or on a worker", async (_, table) => {
    expect(await csvOf(table())).toBe(expected);
    expect(await worker.writeCsv(table(), { lineEnding: "lf" }).text()).toBe(expected);
  });

  test("read back as they were", async () => {
    const text = fc.string({ unit: fc.constantFrom(...Array.from("a1 \t\r\n\"',;|=-é🦊")), maxLength: 70 });
    const rows = fc.array(fc.record({ a: text, b: text }), { minLength: 1 });
    const readsBack = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t", "::"), async (given, delimiter) => {
      const csv = await writeCsv(given, { delimiter, escapeFormulas: false }).text();
      expect(await readCsv(csv, { delimiter, headerRows: 1, keepEmptyRows: true }).toArray()).toEqual(given);
    });
    await fc.assert(readsBack, { seed: 20_270_115, numRuns: 60 });
  });

  test("fill many chunks, and lose only halves of surrogate pairs", async () => {
    const conversion = writeCsv(many(12_000, { note: `${"é".repeat(100)}\uD83D` }).values(), {
      lineEnding: "lf",
      allow: ["CHARACTERS_REMOVED"],
    });
    expect((await conversion.text()) === `note\n${`${"é".repeat(100)}\n`.repeat(12_000)}`).toBe(true);
    expect(await conversion.report).toMatchObject({ rowsWritten: 12_000, charactersRemoved: 12_000 });
  });

  test("`fields` choose, order and rename the columns, even of no rows", async () => {
    const fields = [{ name: "Price" }, { name: "Item", heading: "name" }];
    expect(await csvOf([{ name: "a", price: 2, owner: {} }], { fields })).toBe("Price,Item\n2,a\n");
    expect(await csvOf([], { fields })).toBe("Price,Item\n");
    expect(await csvOf([])).toBe("");
  });

  test("a value that is no cell makes its row invalid, unless its column is hidden", async () => {
    const rows = [{ id: 1 }, { id: 2, tags: new Set(["x"]) }];
    const message = expect.stringContaining('"tags"');
    expect(await failureOf(csvOf(rows))).toMatchObject({ code: "GENERATE_BAD_ROW", line: 2, message });
    expect(await csvOf(rows, { onInvalidRow: "drop" })).toBe("id,tags\n1,\n");
    expect(await csvOf(rows, { overrides: { tags: { import: false } } })).toBe("id\n1\n2\n");
  });

  test("a member that an iterable gains late is refused, and the remedy keeps it", async () => {
    const rows = [...many(10_000, { id: 1 }), { id: 2, note: "late" }];
    expect(await failureOf(csvOf(rows.values()))).toMatchObject({ line: 10_001, option: "fields" });
    expect(await csvOf(rows.values(), { fields: [{ name: "id" }, { name: "note" }] })).toMatch(/\n1,\n2,late\n$/);
    expect(await csvOf(rows)).toMatch(/\n1,\n2,late\n$/);
  });

  test.each([
    [{ maxRecordBytes: 4 }, "LIMIT_RECORD_BYTES"],
    [{ maxColumns: 1 }, "LIMIT_COLUMNS"],
  ])("keep to %j", async (limit, code) => {
    expect((await failureOf(csvOf([{ a: "12345", b: "" }], limit))).code).toBe(code);
  });
});

describe("typed values", () => {
  const german = { delimiter: ";", decimalMark: ",", dateFormat: "dd.MM.yyyy" };

  test("are spelt by `decimalMark` and `dateFormat`, text is not, and no time is lost", async () => {
    const rows = [{ net: -1.5, code: "1.5", day: new Date("2027-01-15"), at: new Date("2027-01-15T09:30:00Z") }];
    expect(await csvOf(rows, german)).toBe("net;code;day;at\n-1,5;1.5;15.01.2027;15.01.2027 09:30:00Z\n");
  });

  test("make those options useful though no column has a type", async () => {
    for (const options of [{}, german])
      expect(await csvOf([{ net: 2 }], { ...options, failOnWarning: true })).toBe("net\n2\n");
  });

  test("may be read in one spelling and written in another", async () => {
    const options = { types: "detect", decimalMark: ",", dateFormat: "d/M/yyyy" };
    const output = { outputDecimalMark: ".", outputDateFormat: "yyyy-MM-dd" };
    expect(await csvOf("net;day\n1.204,50;2/3/2027\n", { ...options, ...output })).toBe(
      "net,day\n1204.50,2027-03-02\n",
    );
  });
});

describe("another table", () => {
  test("is read, filtered and written", async () => {
    const options = { computed: { total: "[price] * [count]" }, filter: "[count] > 1" };
    expect(await csvOf(inChunks("price;count\n2.50;1\n0.10;3\n"), options)).toBe("price,count,total\n0.10,3,0.30\n");
    expect(await csvOf(readCsv("a;b\n007;x\n"))).toBe("a,b\n007,x\n");
  });

  test("gets a heading row if it has one, unless `includeHeadings` says otherwise", async () => {
    expect(await csvOf("1;2\n", { headerRows: 0 })).toBe("1,2\n");
    expect(await csvOf("1;2\n", { headerRows: 0, includeHeadings: true })).toBe("Field1,Field2\n1,2\n");
    expect(await csvOf([{ a: 1 }], { includeHeadings: false })).toBe("1\n");
  });

  test("has its delimiter named as `inputDelimiter` in remedies", async () => {
    const csv = '"id"~"name"\n1~"a"\n';
    expect((await failureOf(csvOf(csv))).remedies.map(({ option }) => option)).toContain("inputDelimiter");
    expect(await csvOf(csv, { inputDelimiter: "~" })).toBe("id,name\n1,a\n");
  });

  test("comes through the command", () => {
    const run = rowtree(["write-csv", "--delimiter", ";", "--bom"], { input: "a,b\nx,y\n" });
    expect(run).toMatchObject({ status: 0, stdout: "\uFEFFa;b\r\nx;y\r\n" });
  });
});

describe("the formula guard", () => {
  const guarded = async (text, options) => {
    const csv = await writeCsv([{ text, end: "x" }], options).text();
    return (await readCsv(csv, { delimiter: options?.delimiter ?? ",", headerRows: 1 }).toArray())[0].text;
  };

  test.each([
    ["x;=СУММ (A1);", "x;'=СУММ (A1);"],
    ["a\t＝F(1)\n ='a.xls'!C1", "a\t'＝F(1)\n' ='a.xls'!C1"],
    ['=1;"@SUM(A1)', "'=1;'\"@SUM(A1)"],
    ["x;-cmd|' /C calc'!A0", "x;'-cmd|' /C calc'!A0"],
  ])("covers %j, which a spreadsheet with another separator would split", async (text, expected) => {
    expect(await guarded(text)).toBe(expected);
    expect(await guarded(text, { escapeFormulas: false })).toBe(text);
  });

  test("covers commas only where they are not the delimiter", async () => {
    expect([await guarded("x,=F()"), await guarded("x,=F()", { delimiter: ";" })]).toEqual(["x,=F()", "x,'=F()"]);
  });

  test.each([
    "To do:\n- milk (2 l)\n- tea",
    "Title\n=====\ntext",
    "cc @ann; @bob",
    "5;-3;+49 30 1",
    "&lt;=3%",
    "+49 (0)30 123-45",
    "-31,10 €",
    "-$18.87",
    "-EUR 5",
    "-1 234,5 kg",
    "-03:00:00",
    "-PT5M",
  ])("leaves %j alone", async (text) => expect(await guarded(text)).toBe(text));

  test.each(["+1-555-123", "-5 + 3", "-A1", "-5 A1", "+49 30 cmd|x", "-5 SUM(A:A)"])("covers %j", async (text) => {
    expect(await guarded(text)).toBe(`'${text}`);
  });

  test("is the same in the rejects file", async () => {
    const text = fc.string({ unit: fc.constantFrom(...Array.from("=+-@＝＋ \t\r\n;,.\"1ea(|'!é")), maxLength: 7 });
    const signed = fc
      .string({ unit: fc.constantFrom(...Array.from("111  PAD$€.:()-/")), maxLength: 6 })
      .chain((rest) => fc.constantFrom(`+${rest}`, `-${rest}`));
    const texts = [
      "＝1+1",
      "-1.5e3 ",
      "\t-",
      ...fc.sample(fc.oneof(text, signed), { seed: 20_270_116, numRuns: 10_000 }),
    ];
    const read = async (csv) =>
      (await readCsv(csv, { delimiter: ",", headerRows: 1 }).toArray()).map((row) => row.text);
    const rejects = texts.map((each) => rejectsCsv.line({ line: 1, reason: "", text: each }));
    const output = await read(await writeCsv(texts.map((each) => ({ line: 1, text: each }))).text());
    expect(await read(rejectsCsv.header + rejects.join(""))).toEqual(output);
    expect(output.slice(0, 2)).toEqual(["'＝1+1", "-1.5e3 "]);
  });
});
