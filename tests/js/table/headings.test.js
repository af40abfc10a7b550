import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv } from "rowtree";
import { failureOf, inChunks } from "../support/index.js";
import { codes, failure, read, recordsOf } from "./reading.js";

describe("headings", () => {
  test("are trimmed, filled in and made distinct", async () => {
    const { records, warnings } = await read(" tree ,,tree,tree_2,Field2,\nash,1,elm,oak,2,3\n");
    expect(records).toEqual([{ tree: "ash", Field2_2: "1", tree_3: "elm", tree_2: "oak", Field2: "2", Field6: "3" }]);
    expect(codes(warnings)).toEqual(["CSV_HEADING_RENAMED"]);
  });

  test("may be the names of JavaScript's own properties", async () => {
    const records = await readCsv("__proto__,constructor,toString\nx,y,\nz,,\n").toArray();
    expect(records.map((record) => JSON.stringify(record))).toEqual([
      '{"__proto__":"x","constructor":"y","toString":""}',
      '{"__proto__":"z","constructor":"","toString":""}',
    ]);
    expect(Object.getPrototypeOf(records[0])).toBe(Object.prototype);
  });

  test("are the last of `headerRows`, empty rows not counted", async () => {
    expect(await recordsOf("Ferry log,2026\n,\n\npier,boats\nA,3\n", { headerRows: 2 })).toEqual([
      { pier: "A", boats: "3" },
    ]);
  });

  test("are Field1… without a header", async () => {
    expect(await recordsOf("a||b\nc||d\n", { delimiter: "||", headerRows: 0 })).toEqual([
      { Field1: "a", Field2: "b" },
      { Field1: "c", Field2: "d" },
    ]);
  });

  test("keep their quotes' content behind a byte order mark or a sep= line", async () => {
    expect(await recordsOf('\uFEFF"gate, east",keys\r\nG,2\r\n')).toEqual([{ "gate, east": "G", keys: "2" }]);
    expect(await recordsOf("sep=;\ngate;keys\nG;2\n")).toEqual([{ gate: "G", keys: "2" }]);
  });

  test("that are badly quoted are an error in every mode", async () => {
    expect(await failure('a,"b"c\n1,2\n', { onInvalidRow: "drop" })).toMatchObject({
      code: "CSV_BAD_HEADING",
      line: 1,
    });
  });

  test.each(["", "\n\n", "a,b\n"])("%j has no records", async (csv) => {
    expect(await recordsOf(csv, { types: "detect" })).toEqual([]);
  });

  test("a file that ends within its header says so", async () => {
    const options = { headerRows: 3, sampleRows: "all", types: "detect", allow: ["CSV_NO_HEADINGS"] };
    const { records, warnings } = await read("a,b\n1,2\n", options);
    expect([records, codes(warnings)]).toEqual([[], ["CSV_NO_HEADINGS"]]);
  });
});

describe("titles", () => {
  test("are skipped with a warning", async () => {
    const { records, warnings } = await read(
      "Seed list, spring\nDraft;;\n\nseed;packs;shelf\nkale;1;x\n;;\nleek;2;y\n",
    );
    expect(records.map((record) => record.seed)).toEqual(["kale", "leek"]);
    expect(warnings).toMatchObject([{ code: "CSV_TITLE_SKIPPED", line: 1 }]);
  });

  test.each([1, 19, 20, 21, 50])("a single column of %i values has none", async (count) => {
    const values = Array.from({ length: count }, (_, i) => i);
    expect(await recordsOf(`n\n${values.join("\n")}\n`, { types: "detect" })).toEqual(values.map((n) => ({ n })));
  });

  test("may be many", async () => {
    expect(await recordsOf(`${"t,\n".repeat(90)}a,b\n1,2\n`)).toEqual([{ a: "1", b: "2" }]);
  });

  test("are not looked for when `headerRows` is given", async () => {
    expect(await recordsOf("a,\n1,2\n", { headerRows: 1 })).toEqual([{ a: "1", Field2: "2" }]);
  });
});

describe("rows", () => {
  test("that are empty are kept only on request", async () => {
    const csv = 'a,b\n"x\n\ny",1\n,\n\nz,2\n';
    expect(await recordsOf(csv)).toHaveLength(2);
    expect((await recordsOf(csv, { keepEmptyRows: true })).map((record) => record.a)).toEqual(["x\n\ny", "", "z"]);
  });

  test("of another width are invalid, at the line an editor shows", async () => {
    const short = await failure('a,b,c\r\n1,"x\r\ny",2\r\n3,4\r\n5,6,7\r\n');
    expect(short).toMatchObject({ code: "CSV_ROW_WIDTH", line: 4, option: "raggedRight" });
    expect(await failure("a,b,c\n1,2,x\n1,2,50,\n")).toMatchObject({ code: "CSV_ROW_WIDTH", line: 3 });
  });

  test("may be ragged, but never lose a filled cell", async () => {
    const options = { raggedRight: true, onInvalidRow: "warn" };
    const { records, rejected } = await read("a,b,c\n1,2,3\n4\n5,6,7,,\n8,9,10,11\n12,13\n", options);
    expect(records.map((record) => Object.values(record))).toEqual([
      ["1", "2", "3"],
      ["4", "", ""],
      ["5", "6", "7"],
      ["12", "13", ""],
    ]);
    expect(rejected).toMatchObject([{ line: 5, text: "8,9,10,11" }]);
  });

  test("that are ragged and have no header are as wide as the widest", async () => {
    expect(await recordsOf("1,2\n3,4,5\n6,7\n", { raggedRight: true, headerRows: 0 })).toEqual([
      { Field1: "1", Field2: "2", Field3: "" },
      { Field1: "3", Field2: "4", Field3: "5" },
      { Field1: "6", Field2: "7", Field3: "" },
    ]);
  });

  test("a total at the end is left out before types are checked, or by `footerRows`", async () => {
    const csv = "n,cash\n1,2\n2,5\nTOTAL:,7\n";
    expect(await recordsOf(csv, { overrides: { n: { type: "integer" } } })).toHaveLength(2);
    expect(await read(csv, { footerRows: 1 })).toMatchObject({ records: { length: 2 }, warnings: [] });
  });

  test("before a fault all arrive, however the input is cut", async () => {
    for (const size of [1, 1000]) {
      const seen = [];
      const reading = async () => {
        for await (const record of readCsv(inChunks("a,b\n1,2\n3,4\n5\n", size), { delimiter: "," }))
          seen.push(record.a);
      };
      expect((await failureOf(reading())).line).toBe(4);
      expect(seen).toEqual(["1", "3"]);
    }
  });

  test("keep any text exactly", async () => {
    const cell = fc.oneof(
      fc.string({ unit: "binary", maxLength: 40 }),
      fc.string({ maxLength: 40 }),
      fc.constant("\uFEFF"),
    );
    const table = fc.array(fc.array(cell, { minLength: 20, maxLength: 20 }), { maxLength: 8 });
    const headings = Array.from({ length: 20 }, (_, i) => `c${i}`);
    const property = fc.asyncProperty(table, fc.boolean(), async (rows, isSampled) => {
      const lines = [headings, ...rows].map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(","));
      const options = { delimiter: ",", keepEmptyRows: true, ...(isSampled && { headerRows: 0, raggedRight: true }) };
      const records = await readCsv(inChunks(lines.join("\n"), 97), options).toArray();
      expect(records.map((record) => Object.values(record))).toEqual(isSampled ? [headings, ...rows] : rows);
    });
    await fc.assert(property, { seed: 4, numRuns: 60 });
  });
});

describe("a row that looks like part of the header", () => {
  const warningsOf = async (csv, options) => (await read(csv, options)).warnings.map(({ code, line }) => [code, line]);

  test.each([
    "Who,Sales,Costs\nName,Net,Gross\nJo,1,2\nAl,3,4\n",
    `site;day\ntext;dd.mm.yyyy\n${"A;13.03.2026\n".repeat(30)}`,
  ])("is a close call in %j", async (csv) => {
    expect(await failure(csv)).toMatchObject({ code: "CSV_SECOND_HEADER_ROW", line: 2 });
    expect(await warningsOf(csv, { headerRows: 1 })).toEqual([]);
  });

  test.each([
    "name,age\nJo,n/a\nAl,3\nCy,4\n",
    "name,age\nJo,\nAl,3\nCy,4\n",
    "name,maths,art\nJo,absent,absent\nAl,3,4\nCy,4,5\n",
    "item,size\nhat,L\ncap,38\nbag,40\n",
    "id,size\n1,XL\n2,38\n3,40\n",
    "item,size\nhat,XL\ncap,38\nbag,40\ntie,S\n",
  ])("is not seen in %j", async (csv) => {
    expect(await warningsOf(csv)).toEqual([]);
  });

  test("is skipped, with one warning, where joined files repeat their headings", async () => {
    expect(await warningsOf("\uFEFFa,b\n1,2\n".repeat(3))).toEqual([["CSV_HEADINGS_REPEATED", 3]]);
    expect(await warningsOf("a,b\n1,2\nc,b\n")).toEqual([]);
  });
});

test("headings that are years keep their blanks, zeros and types", async () => {
  expect(await recordsOf("land,2024,2025,2026\nA,0,,x\nB,,1\n", { types: "detect", raggedRight: true })).toEqual([
    { land: "A", 2024: 0, 2025: null, 2026: "x" },
    { land: "B", 2024: null, 2025: 1, 2026: "" },
  ]);
});
