import { describe, expect, test } from "@jest/globals";
import { csvToXml, inspectCsv, readCsv, writeCsv, xmlToCsv } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, folderWith, rowtree } from "../support/index.js";
import { failure, read, recordsOf } from "../table/reading.js";

const orders = "Item;Qty;Price;Status\nLamp;3;24,95;open\nShelf;?;80,00;gone\nAdvice;1,5;99,99;Open\n";
const net = { filter: '[Status] = "open"', computed: { Net: "ROUND([Qty] * [Price], 2)" } };

describe("computed", () => {
  test("columns are added in order, each with its type, and one of a known heading stays in its place", async () => {
    const computed = { A: "[a] * 2", c: "[a] > 3", d: '[b] & "!"', e: "[day] + 1", f: '[e] & ""' };
    const [record] = await recordsOf("a,b,day\n2,x,31.01.2027\n", { computed });
    expect(Object.entries(record)).toEqual(
      Object.entries({ A: 4, b: "x", day: "31.01.2027", c: true, d: "x!", e: "2027-02-01", f: "2027-02-01" }),
    );
  });

  test("a renamed column goes by its new name, and hidden ones serve, computed ones too", async () => {
    const overrides = { a: { name: "n" }, b: { import: false }, half: { import: false } };
    const computed = { half: "[n] / 2", sum: "[half] + [b]" };
    expect(await recordsOf("a,b\n3,1\n", { overrides, computed })).toEqual([{ n: "3", sum: 2.5 }]);
  });

  test("a column's other rows settle how a cell is read, also after it is handed on", async () => {
    const computed = { kept: "COALESCE([a], [b])", twice: "[kept] * 2" };
    const records = await recordsOf("a;b\n1.200;\n;3,5\n2,5;\n", { computed });
    expect(records.map(({ twice }) => twice)).toEqual([2400, 7, 5]);
  });

  test("an amount may carry its currency", async () => {
    expect(await recordsOf("a;b\n1.025,50 €;x\n", { computed: { a: "[a] * 2" } })).toEqual([{ a: 2051, b: "x" }]);
  });

  test("a quotient may be rounded to a JavaScript number, but no other result", async () => {
    expect(await recordsOf("a\n1\n", { computed: { a: "[a] / 3" } })).toEqual([{ a: 1 / 3 }]);
    expect((await failure("a\n123456789123\n", { computed: { a: "[a] * [a]" } })).message).toContain("JavaScript");
  });

  test("the rejected row names the cell that the formula could not read", async () => {
    const { rejected } = await read(orders, { computed: net.computed, onInvalidRow: "warn" });
    expect(rejected).toMatchObject([{ line: 3, text: "Shelf;?;80,00;gone", issues: [{ field: "Qty", value: "?" }] }]);
  });

  test.each([
    ['IF([b] > 1, ERROR("too many"), 0)', { field: "b", value: "2" }],
    ['IF([a] < [b], ERROR("too many: " & [b]), 0)', { field: "b", value: "2" }],
    ['IF([a] < [b], ERROR("too many"), 0)', { field: "", value: "" }],
  ])("the fault of %s lies with the only cell that it reads or quotes", async (x, issue) => {
    const { rejected } = await read("a,b\n1,2\n1,1\n", { computed: { x }, onInvalidRow: "warn" });
    expect(rejected).toMatchObject([{ issues: [{ ...issue, message: expect.stringMatching(/^too many/) }] }]);
  });

  test("a fault that lies with no cell names the computed column", async () => {
    expect((await failure("a\n0\n", { computed: { x: "1 / [a]" } })).message).toContain('"x" cannot be computed');
  });

  test.each([
    ["changes none", "AB\n1", "AB 1"],
    ["changes only the last", "AB\ncd", "AB CD"],
    ["changes only the first", "ab\nCD", "AB CD"],
    ["refuses one", "AB\nLONG\nCD", "AB CD"],
  ])("a second pass gives the same for a formula that %s of its cells", async (_, cells, expected) => {
    const computed = { b: 'IF(LEN([a]) > 2, ERROR("long"), UPPER([a]))' };
    const options = { layout: "mapped", root: "r", rowElement: "b", links: { b: "b" }, onInvalidRow: "drop" };
    const xml = await csvToXml(`a\n${cells}\n`, { ...options, computed }).text();
    expect(Array.from(xml.matchAll(/<b>(.*?)</g), ([, text]) => text).join(" ")).toBe(expected);
  });

  test("it reads the file's name and the row's number", async () => {
    const options = {
      includeInputFile: true,
      filter: "ROW() > 1",
      computed: { id: "LEFT([SYS.INPUTFILE], 4) & ROW()" },
    };
    const records = await readCsv({ name: "2027.csv", data: "a\nx\ny\n" }, options).toArray();
    expect(records).toEqual([{ a: "y", id: "20272", "SYS.INPUTFILE": "2027.csv" }]);
  });

  test("a row's computed text counts toward maxRecordBytes", async () => {
    const error = await failure(`a\n${"x".repeat(900)}\n`, { computed: { b: "[a] & [a]" }, maxRecordBytes: 2000 });
    expect(error.code).toBe("LIMIT_RECORD_BYTES");
  });

  test("optional columns are blank where the table lacks them, and required ones are all named", async () => {
    expect(await recordsOf("a\n1\n", { optionalColumns: ["A", "b"] })).toEqual([{ a: "1", b: "" }]);
    const error = await failure("a\n1\n", { requiredColumns: ["A", "b", "c"] });
    expect(error).toMatchObject({ code: "CSV_MISSING_COLUMN", message: expect.stringContaining('lacks "b", "c"') });
  });
});

describe("filter", () => {
  test("a row that it leaves out is counted, and fails neither in a formula nor by a type", async () => {
    const { records, report } = await read(orders, { ...net, overrides: { Qty: { type: "decimal" } } });
    expect(records.map(({ Net }) => Net)).toEqual([74.85, 149.99]);
    expect(report).toMatchObject({ rowsRead: 3, rowsWritten: 2, rowsLeftOut: 1, rowsRejected: 0 });
  });

  test("a computed column's failure counts only if the filter reads it", async () => {
    const options = { ...net, filter: 'AND([Status] = "open", [Net] > 100)' };
    expect((await recordsOf(orders, options)).map(({ Item }) => Item)).toEqual(["Advice"]);
    const error = await failure(orders, { ...net, filter: "[Net] > 100" });
    expect(error).toMatchObject({ line: 3, message: expect.stringContaining('"?" is not') });
  });

  test.each(["ordered", "keyed"])("in a hierarchy (%s), formulas go by record type", async (style) => {
    const fields = (last) => [{ name: "type", import: false }, { name: "id", key: 1 }, { name: last }];
    const recordTypes = [
      { value: "H", fields: fields("status") },
      { value: "L", parent: "H", fields: fields("qty") },
    ];
    const hierarchy = { style, recordTypeField: 1, recordTypes };
    const file = "H,1,gone\nL,1,x\nH,2,open\nL,2,4\n";
    const options = { hierarchy, filter: '[status] = "open"', computed: { qty: "[qty] * 2" }, onInvalidRow: "drop" };
    expect(await recordsOf(file, options)).toMatchObject([{ id: "2", L: [{ qty: 8 }] }]);
    expect((await failure(file, { hierarchy, filter: "[nope]" })).code).toBe("FORMULA_UNKNOWN_COLUMN");
  });
});

describe("every reader and writer", () => {
  test.each([
    ["cells", ">149.99<"],
    ["records", "<Net>149.99</Net>"],
  ])("the %s layout", async (layout, part) => {
    expect(await csvToXml(orders, { ...net, layout }).text()).toContain(part);
  });

  test("objects, whose numbers need no spelling", async () => {
    const rows = [{ a: 1.234, day: new Date("2027-01-31T10:00:00Z") }];
    const text = await writeCsv(rows, { computed: { a: "[a] * 2", day: "YEAR([day])" } }).text();
    expect(text).toBe("a,day\r\n2.468,2027\r\n");
  });

  test("XML, whose numbers have a point", async () => {
    const options = { nodePath: "//r", computed: { a: "[a] * 2" }, filter: "[a] > 3" };
    expect(await xmlToCsv("<t><r><a>1.000</a></r><r><a>2.500</a></r></t>", options).text()).toBe("a\r\n5.000\r\n");
  });

  test("an inspection, whose definition does the same again", async () => {
    const { definition } = await inspectCsv(orders, net);
    expect(await recordsOf(orders, definition)).toEqual(await recordsOf(orders, net));
  });

  test("a worker", async () => {
    const options = { computed: { a: 'UPPER([a]) & YEAR(PARAM("day"))' }, params: { day: new Date("2027-05-05") } };
    expect(await worker.readCsv("a\né\n", options).toArray()).toEqual([{ a: "É2027" }]);
  });

  test("a bad now or timeZone is named", async () => {
    for (const [option, value] of Object.entries({ now: "soon", timeZone: "Mars/Base" })) {
      const error = await failureOf(readCsv("a\n1\n", { computed: { b: "NOW()" }, [option]: value }).toArray());
      expect(error).toMatchObject({ code: "OPTION_INVALID", option });
    }
  });
});

describe("the command", () => {
  const config = { computed: { a: 'PARAM("x") & PARAM("y") & PARAM("z")' }, params: { x: "1", y: "2" } };
  const run = (...args) =>
    rowtree(["read-csv", "--config", "c.json", ...args], {
      cwd: folderWith({ "c.json": JSON.stringify(config) }),
      input: "a\n1\n",
    });

  test("--param adds to a config's params, and overrides them one by one", () => {
    expect(run("--param", "y=007", "--param", "z=a=b").stdout).toBe('{"a":"1007a=b"}\n');
  });

  test("a table's source is a path from its config, is no output, and takes members from a flag", () => {
    const tables = { more: { source: "more.csv", parent: "main", on: "id" } };
    const mapping = { layout: "mapped", root: "r", rowElement: "a", tables, links: { "a/@id": "main.id" } };
    const cwd = folderWith({
      "in/c.json": JSON.stringify(mapping),
      "in/more.csv": "id,n\n1,x\n",
      "b.csv": "id,n\n1,y\n",
    });
    const write = (...args) =>
      rowtree(["csv-to-xml", "--config", "in/c.json", "--links", '{"a":"n"}', ...args], { cwd, input: "id\n1\n" });
    expect(write().stdout).toContain('<a id="1">x</a>');
    expect(write("--tables", '{"more":{"source":"b.csv"}}').stdout).toContain('<a id="1">y</a>');
    expect(write("-o", "in/more.csv").status).not.toBe(0);
  });

  test("a missing param is asked for as a flag, and a malformed one is bad usage", () => {
    expect(run().stderr).toContain("--param 'z=…'");
    expect(run("--param", "z")).toMatchObject({ status: 2, stderr: expect.stringContaining("a name, = and a value") });
  });
});
