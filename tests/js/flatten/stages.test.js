// Several files, and the table stages, between XML and CSV.
import { describe, expect, test } from "@jest/globals";
import { readXml, xmlToCsv, xmlToTables, xmlToXlsx } from "rowtree";
import { convertOnce, failure, linesOf, times } from "./converting.js";

const filesOf = (...texts) => texts.map((data, at) => ({ name: `${at + 1}.xml`, data }));
const linesIn = ({ csv }) => csv.split("\r\n").slice(0, -1);

describe("several files", () => {
  test("make one table, whose record is detected over all of them", async () => {
    const files = filesOf(
      '<d xmlns="u"><l><a>1</a></l></d>',
      '<d xmlns:p="v" xmlns="u"><l><p:b>2</p:b></l><l><a>3</a></l></d>',
    );
    const result = await convertOnce(files, { includeInputFile: true });
    expect(linesIn(result)).toEqual(["a,p:b,SYS.INPUTFILE", "1,,1.xml", ",2,2.xml", "3,,2.xml"]);
    expect(result.report).toMatchObject({
      detected: { nodePath: "/d/l" },
      files: [{ rowsWritten: 1 }, { rowsWritten: 2 }],
    });
  });

  test("are each a record when nothing repeats in them", async () => {
    expect(linesIn(await convertOnce(filesOf("<d><a>1</a></d>", "<d><a>2</a></d>")))).toEqual(["a", "1", "2"]);
  });

  test.each([{}, { nodePath: "//l", columns: "a" }, { nodePath: "//l", columns: "a", filter: "TRUE", bom: true }])(
    "go on after a bad one, which adds no row and no column, with %j",
    async (options) => {
      const bad = "<d><l><a>9</a><z>9</z></l><l><a>";
      const result = await convertOnce(
        filesOf(bad, "<d><l><a>1</a></l><l><a>2</a></l></d>", bad, "<d><l><a>3</a></l></d>"),
        { ...options, allow: ["FILE_FAILED"] },
      );
      expect(linesIn(result)).toEqual([options.bom ? "\uFEFFa" : "a", "1", "2", "3"]);
      expect(result.report.files.map(({ status }) => status)).toEqual(["failed", "done", "failed", "done"]);
    },
  );

  test("that all fail give nothing", async () => {
    const { csv, report } = await convertOnce(filesOf("<d>", "<"), { allow: ["FILE_FAILED"] });
    expect([csv, report.allFilesTransformed]).toEqual(["", false]);
  });

  test("do not share their context, and warn only of a path that none of them has", async () => {
    const result = await convertOnce(filesOf("<d><h>x</h><l><a>1</a></l></d>", "<d><l/></d>"), {
      nodePath: "//l",
      columns: "a,../h",
    });
    expect([linesIn(result), result.codes]).toEqual([["a,../h", "1,x", ","], []]);
  });

  test("are written once each, though a large one is read twice", async () => {
    const value = "x".repeat(5000);
    const result = await convertOnce(filesOf(`<d>${times(1000, () => `<l>${value}</l>`)}</d>`, "<d><l>y</l></d>"));
    expect(result.csv).toBe(`l\r\n${`${value}\r\n`.repeat(1000)}y\r\n`);
  });
});

describe("overrides", () => {
  const xml = '<a>\n<r id="1"><sum>1.250</sum><on>2031-04-05</on><t>p</t><t>q</t></r>\n<r id="2"><sum>-3</sum></r></a>';

  test("type, rename and hide columns, by heading or by path", async () => {
    const overrides = { "@id": { name: "No" }, sum: { type: "decimal" }, on: { type: "date" }, t: { import: false } };
    const options = { overrides, delimiter: ";", decimalMark: ",", dateFormat: "dd.MM.yyyy" };
    expect(await linesOf(xml, options)).toEqual(["No;sum;on", "1;1,250;05.04.2031", "2;-3;"]);
  });

  test("cover all the numbered columns of a path", async () => {
    expect((await linesOf(xml, { repeated: "columns", overrides: { t: { name: "Tag" } } }))[0]).toBe(
      "id,sum,on,Tag[1],Tag[2]",
    );
  });

  test("warn of a key that names nothing", async () => {
    expect((await linesOf(xml, { overrides: { gone: { name: "x" } } }, ["XML_PATH_UNMATCHED"]))[0]).toBe("id,sum,on,t");
  });

  test("give a value of the wrong type its record's line", async () => {
    expect(await failure(xml, { overrides: { sum: { type: "integer" } } })).toMatchObject({
      code: "CSV_BAD_VALUE",
      line: 2,
    });
  });

  test("go with formulas, which read XML's decimal point", async () => {
    const options = {
      columns: "sum",
      computed: { twice: "[sum] * 2" },
      filter: "[sum] > 0",
      delimiter: ";",
      decimalMark: ",",
    };
    expect(await linesOf(xml, options)).toEqual(["sum;twice", "1.250;2,500"]);
  });

  test("keep headings apart that differ only in case, and take no row for a total", async () => {
    const options = { overrides: { ID: { name: "other" } } };
    expect(await linesOf("<a><r><id>a</id><ID>2</ID></r><r><id>Total</id><ID>2</ID></r></a>", options)).toEqual([
      "id,other",
      "a,2",
      "Total,2",
    ]);
  });
});

test("an optional column may match nothing", async () => {
  expect(
    await linesOf("<a><r>1</r></a>", { nodePath: "//r", columns: { n: ".", m: "x" }, optionalColumns: ["m"] }),
  ).toEqual(["n,m", "1,"]);
});

describe("an option of the stages counts when it is the only one", () => {
  const xml = "<d><r><a>1</a></r><r><a>2</a></r></d>";

  test.each([
    ["xmlToCsv", (options) => xmlToCsv(xml, options).text()],
    ["xmlToXlsx", (options) => xmlToXlsx(xml, options).blob()],
    [
      "xmlToTables",
      ({ filter, ...options }) => xmlToTables(xml, filter === "" ? { tables: { r: { filter } } } : options).blob(),
    ],
    ["readXml", (options) => readXml(xml, options).toArray()],
  ])("in %s", async (_, run) => {
    await expect(run({ requiredColumns: ["b"] })).rejects.toMatchObject({ code: "CSV_MISSING_COLUMN" });
    await expect(run({ filter: "" })).rejects.toMatchObject({ code: "FORMULA_INVALID" });
  });
});
