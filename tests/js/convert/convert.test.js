import { describe, expect, test } from "@jest/globals";
import { convert, csvToXml, fromZip, inspect, read, readXml, toZip, xmlToCsv } from "rowtree";
import * as worker from "rowtree/worker";
import { failureOf, inChunks } from "../support/index.js";

const CSV = { to: "csv", outputLineEnding: "lf" };
const STOCK = "<s><i><item>Lamp</item><qty>3</qty></i><i><item>Desk</item><qty>4</qty></i></s>";
const ORDERS =
  '<orders><order no="A1"><line>Lamp</line><line>Desk</line></order><order no="A2"><line>Bed</line></order></orders>';

const file = (name, data) => ({ name, data });
const csvOf = (sources, options) => convert(sources, { ...CSV, ...options }).text();
const workbookOf = (sources, options) => convert(sources, { to: "xlsx", ...options }).blob();

async function entriesOf(zip) {
  const entries = await fromZip(await zip.blob());
  return Object.fromEntries(await Promise.all(entries.map(async (entry) => [entry.parts.name, await csvOf(entry)])));
}

describe("several inputs", () => {
  test("of any formats are appended by column name", async () => {
    const sources = [
      file("a.csv", "item,qty\nBed,1\nCot,2\n"),
      file("b.xml", STOCK),
      file("c.xlsx", await workbookOf("QTY,colour,item\n5,red,Chair\n")),
      file("d", inChunks('{"item":"Sofa","legs":4}\n{"item":"Pouf","legs":0}\n', 5)),
    ];
    expect(await csvOf(sources.slice(0, 3))).toBe("item,qty,colour\nBed,1,\nCot,2,\nLamp,3,\nDesk,4,\nChair,5,red\n");
    expect(await csvOf([sources[0], sources[3]])).toBe("item,qty,legs\nBed,1,\nCot,2,\nSofa,,4\nPouf,,0\n");
  });

  test("get types that fit them all, and keep their own formats", async () => {
    const sources = ["id,n,late\n1,2,\n", "id;n;late\n007;2,5;7\n"];
    const wanted = [
      { id: "1", n: 2, late: null },
      { id: "007", n: 2.5, late: 7 },
    ];
    expect(await read(sources, { types: "detect" }).toArray()).toEqual(wanted);
    const documents = ["<a><r><id>1</id></r><r><id>2</id></r></a>", "<a><r><id>007</id></r></a>"];
    expect(await xmlToCsv(documents, { types: "detect", lineEnding: "lf" }).text()).toBe("id\n1\n2\n007\n");
  });

  test("may hold a rare format, and reach a mapping as one table", async () => {
    const page = "<html><table><tr><th>sku</th></tr><tr><td>B</td></tr></table></html>";
    const table = convert(["sku\nA\n", new Blob([page])], { to: "csv", escapeFormulas: false });
    const xml = await convert(table, { root: "feed", rowElement: "p", links: { p: "sku" } }).text();
    expect(xml).toContain("<feed><p>A</p><p>B</p></feed>");
  });

  test("keep columns apart whose elements would have one name", async () => {
    const xml = await csvToXml(["id,Price $\nA,1\n", "id,Price €\nB,2\n"], { layout: "records" }).text();
    expect(xml).toContain("<row><id>A</id><Price>1</Price></row><row><id>B</id><Price_2>2</Price_2></row>");
  });

  test("may lack a column that `overrides` names, unless all do", async () => {
    const sources = ["item,Qty\nBed,1\n", "item,Quantity\nCot,2\n"];
    expect(await csvOf(sources, { overrides: { Qty: { name: "Quantity" } } })).toBe("item,Quantity\nBed,1\nCot,2\n");
    expect((await failureOf(csvOf(sources, { overrides: { Qyt: { name: "x" } } }))).code).toBe("CSV_MISSING_COLUMN");
  });

  test.each(["csv", "xlsx", "json", "xml"])("a file that fails late leaves nothing in %s", async (to) => {
    const bad = `item,qty\n${"Bad,1\n".repeat(60_000)}"open`;
    const sources = [bad, "item,qty\nLamp,3\n", bad, "item,qty\nDesk,4\n"];
    const written = await convert(sources, { to, allow: ["FILE_FAILED"] }).blob();
    expect(await csvOf(written)).toBe("item,qty\nLamp,3\nDesk,4\n");
  });

  test("a file that is too large to keep is in a workbook once", async () => {
    const large = `item,qty\n${"Lamp,3\n".repeat(50_000)}`;
    const rows = await read(await workbookOf(["item,qty\nBed,1\n", large])).toArray();
    expect([rows.length, rows[0].item, rows.at(-1).item]).toEqual([50_001, "Bed", "Lamp"]);
  });
});

describe("several tables", () => {
  const months = [file("jan.csv", "item,qty\nLamp,3\nBed,1\n"), file("feb.csv", "qty,item\n4,Desk\n2,Cot\n")];

  test("files become sheets, and sheets one table or a file each", async () => {
    const workbook = file("year.xlsx", await workbookOf(months, { tables: "all" }));
    expect(await csvOf(workbook, { sheet: "all", includeInputFile: true, select: ["item"] })).toBe(
      "item,SYS.INPUTFILE\nLamp,year.xlsx/jan\nBed,year.xlsx/jan\nDesk,year.xlsx/feb\nCot,year.xlsx/feb\n",
    );
    const zip = convert(workbook, { to: "csv", tables: "all" });
    expect(zip.fileName).toBe("year.zip");
    expect(await entriesOf(zip)).toEqual({ "jan.csv": months[0].data, "feb.csv": months[1].data });
  });

  test("the counts cover every sheet, also when each is read twice", async () => {
    const options = { ...CSV, sheet: "all", types: "detect", sampleRows: "all" };
    const conversion = convert(await workbookOf(months, { tables: "all" }), options);
    await conversion.text();
    expect(await conversion.report).toMatchObject({ rowsRead: 4, rowsWritten: 4 });
  });

  test.each(["xlsx", "csv", "tsv"])("a mapping stored beside %s tables rebuilds the document", async (to) => {
    const tables = await convert(ORDERS, { to, tables: "all", includeMapping: true }).blob();
    expect((await convert(tables, { to: "xml" }).text()).endsWith(ORDERS)).toBe(true);
  });

  test("so does one among the files of a folder", async () => {
    const files = await fromZip(await convert(ORDERS, { to: "csv", tables: "all", includeMapping: true }).blob());
    expect((await convert(files, { to: "xml" }).text()).endsWith(ORDERS)).toBe(true);
  });

  test("a document of several tables fills a workbook with them, and stops for one file", async () => {
    const list = (name) => Array.from({ length: 150 }, (_, at) => `<${name}><id>${at}</id><n>x</n></${name}>`).join("");
    const xml = `<db><as>${list("a")}</as><bs>${list("b")}</bs></db>`;
    expect(await read(await workbookOf(xml), { sheet: "b" }).toArray()).toHaveLength(150);
    expect((await failureOf(csvOf(xml))).code).toBe("XML_SEVERAL_TABLES");
  });

  test("documents go into a zip", async () => {
    const zip = convert("id\nA\nB\n", { root: "doc", links: { id: "id" }, documents: { by: "id" } });
    expect(await entriesOf(zip)).toEqual({ "A.xml": "id\nA\n", "B.xml": "id\nB\n" });
  });

  test("a zip's files of any format are inputs", async () => {
    expect(await csvOf(await toZip([months[0], file("x.xml", STOCK)]).blob())).toBe(
      "item,qty\nLamp,3\nBed,1\nLamp,3\nDesk,4\n",
    );
  });
});

describe("stages", () => {
  test("all work on XML", async () => {
    const xml = "<a><r><k>x</k><n>NULL</n></r><r><n>2</n></r></a>";
    const options = { nullValues: ["NULL"], fillDown: ["k"], types: "detect", sampleRows: "all" };
    expect(await readXml(xml, options).toArray()).toEqual([
      { k: "x", n: null },
      { k: "x", n: 2 },
    ]);
  });

  test("a repeated column is named alike with and without one", async () => {
    for (const filter of [undefined, "TRUE"])
      expect(await csvOf(STOCK, { columns: "qty,qty", filter })).toBe("qty,qty_2\n3,3\n4,4\n");
  });

  test("`select` follows the filter, and names what it cannot find", async () => {
    expect(await csvOf(STOCK, { select: ["ITEM"], filter: "[qty] > 3" })).toBe("item\nDesk\n");
    expect((await failureOf(csvOf(STOCK, { select: ["colour"] }))).message).toMatch(/"colour".*"item", "qty"/);
  });

  test.each([
    ["XML", STOCK],
    ["JSON", '[{"item":"Lamp","qty":3},{"item":"Desk","qty":4}]'],
    ["objects", ["Lamp", "Desk"].map((item, at) => ({ item, qty: at + 3 }))],
  ])("a mapping reads %s", async (_, source) => {
    const options = { root: "feed", rowElement: "p", links: { "p/@n": "qty", p: "item" } };
    expect(await convert(source, options).text()).toContain('<feed><p n="3">Lamp</p><p n="4">Desk</p></feed>');
  });
});

describe("options", () => {
  test("a function that cannot read a format names one that can", async () => {
    for (const source of ["a,b\n1,2\n", "[{}]", await workbookOf(STOCK)])
      expect((await failureOf(xmlToCsv(source).text())).message).toContain("`convert` reads");
    expect((await failureOf(csvToXml(STOCK).text())).message).toContain("`convert` reads");
  });

  test.each([
    ["a,b\n1,2\n", { to: "csv", nodePath: "//a" }, "nodePath"],
    ["a,b\n1,2\n", { to: "csv", sheet: 2 }, "sheet"],
    [["a,b\n1,2\n", "a,b\n3,4\n"], { to: "csv", explode: "a" }, "explode"],
    [STOCK, { to: "csv", delimiter: ";" }, "delimiter"],
    [STOCK, { to: "csv", outputDecimalMark: "," }, "outputDecimalMark"],
    [STOCK, { to: "xlsx", bom: true }, "bom"],
    [STOCK, { to: "json", rootName: "r" }, "rootName"],
    [STOCK, { to: "xml", rowElement: "r" }, "rowElement"],
  ])("one that nothing could use is an error: %#", async (source, options, subject) => {
    expect(await failureOf(convert(source, options).text())).toMatchObject({ code: "OPTION_INVALID", subject });
  });

  test("the remedy for an input's option is the output's", async () => {
    const { remedies } = await failureOf(csvOf(STOCK, { delimiter: ";" }));
    expect(remedies).toMatchObject([{ option: "outputDelimiter", value: ";" }]);
  });

  test("a config may serve both ways, and merges key by key", async () => {
    const config = { nodePath: "//i", rootName: "s", overrides: { qty: { import: false } } };
    expect(await csvOf("item,qty\nLamp,3\n", { config, overrides: { item: { name: "n" } } })).toBe("n\nLamp\n");
  });

  test("`outputEncoding` writes what it can hold, and refuses the rest", async () => {
    const bytesOf = async (text, outputEncoding) => [
      ...new Uint8Array(
        await convert([{ a: text }], { ...CSV, outputEncoding })
          .blob()
          .then((blob) => blob.arrayBuffer()),
      ),
    ];
    expect(await bytesOf("ü€", "windows-1252")).toEqual([0x61, 10, 0xfc, 0x80, 10]);
    expect(await bytesOf("€", "utf-16le")).toEqual([0x61, 0, 10, 0, 0xac, 0x20, 10, 0]);
    expect(await failureOf(bytesOf("€", "iso-8859-1"))).toMatchObject({ code: "OUTPUT_ENCODING" });
    expect((await failureOf(bytesOf("Łeba", "windows-1252"))).message).toMatch(/"Ł", in line 2/);
  });
});

describe.each([
  ["the library", { convert, inspect, read }],
  ["a worker", worker],
])("in %s", (_, api) => {
  test("`convert` takes objects, and several sources", async () => {
    expect(await api.convert([{ a: 1, b: "x" }], { to: "tsv" }).text()).toBe("a\tb\r\n1\tx\r\n");
    expect(await api.convert([file("a", "a\nx\n"), new Blob(["a\ny\n"])], CSV).text()).toBe("a\nx\ny\n");
  });

  test("`read` keeps a document's records nested", async () => {
    expect((await api.read(ORDERS, { nodePath: "//order" }).toArray())[0]).toEqual({
      "@no": "A1",
      line: ["Lamp", "Desk"],
    });
  });

  test("`inspect` tells the format, even of a stream", async () => {
    expect(await api.inspect(inChunks("a;b\nx;2\n"))).toMatchObject({ format: "csv", preview: [{ a: "x", b: "2" }] });
    expect(await api.inspect(inChunks(STOCK))).toMatchObject({ format: "xml", detected: "/s/i" });
    expect(await api.inspect(await workbookOf(STOCK))).toMatchObject({ format: "xlsx", sheet: "Sheet1" });
  });
});

test("small files come out in order around a large one and a bad one", async () => {
  const rows = (at) => (at === 2000 ? 50_000 : 1);
  const files = Array.from({ length: 3000 }, (_, at) => `id,text\n${`${at},${"x".repeat(100)}\n`.repeat(rows(at))}`);
  files[1000] = 'id,text\n1000,"open';
  const lines = (await convert(files, { allow: ["FILE_FAILED"] }).text()).trim().split("\r\n");
  const ids = files.flatMap((_, at) => (at === 1000 ? [] : Array.from({ length: rows(at) }, () => at)));
  expect(lines.slice(1).map((line) => parseInt(line, 10))).toEqual(ids);
});
