// A document comes back from its related tables as it was, and with the edits that were made to them.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { convert, writeXml, xmlToTables } from "rowtree";
import { failureOf, inChunks, realXmlFiles } from "../support/index.js";
import { bytesOf, unzip, zipOf } from "../workbook/support.js";

const SEED = 20_261_231;
const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';

/** As expat reads them. */
function treesOf(documents) {
  const input = JSON.stringify(documents.map((each) => Buffer.from(each).toString("latin1")));
  const script = fileURLToPath(new URL("expat_trees.py", import.meta.url));
  return JSON.parse(execFileSync("python3", [script], { input, maxBuffer: Infinity }));
}

async function thereAndBack(source, format, options) {
  const tables = await bytesOf(xmlToTables(source, { format, includeMapping: true, ...options }));
  return convert(tables, { to: "xml", failOnWarning: true }).text();
}

function expectSame(documents, copies) {
  const trees = treesOf([...documents, ...copies]);
  for (const [at, document] of documents.entries())
    expect([String(document).slice(0, 2000), trees[documents.length + at]]).toEqual([expect.any(String), trees[at]]);
}

const isWellFormed = (file) => spawnSync("xmllint", ["--nonet", "--noout", file]).status === 0;

const withoutDeclaration = (xml) => xml.replace(/^<\?xml .*?\?>/, "");

describe.each(["zip", "xlsx"])("through a %s", (format) => {
  test.each([
    "<a><r><x/></r><r/><r><x>1</x></r></a>",
    '<a><r k=""/><r/><r k="1"/></a>',
    '<a><r><p cur="EUR">9</p></r><r><p cur="USD"/></r></a>',
    "<a><r><skipped/></r><r/></a>",
    "<a><r> </r><r>\n</r><r>\u00A0</r><r> x </r></a>",
    "<a><b>1</b><c>2</c><b>3</b></a>",
    "<a><r><x>1</x><y>2</y><z>3</z></r><r><y>4</y><x>5</x><z>6</z></r></a>",
    "<a><p>On <i>thin</i> <b>ice</b> &amp; snow</p><p>a &lt; b</p></a>",
    "<a><r><n>1</n>,<z>2</z></r><r><n>3</n><z>4</z></r><r><n>5</n><z>6</z></r></a>",
    `<a ${XSI} xmlns:t="urn:t"><v xsi:type="t:Car">1</v><v xsi:nil="true"/></a>`,
    '<a xmlns="urn:a"><b xmlns=""><c>1</c></b><d xmlns="urn:d"><e>2</e></d></a>',
    '<a><b xmlns:p="urn:1"><p:c>1</p:c></b><d xmlns:p="urn:2"><p:c>2</p:c></d></a>',
    '<?xml-stylesheet href="a.xsl"?>\n<!DOCTYPE a SYSTEM "a.dtd"><a>1</a>',
    "<a><_id>1</_id><_order>2</_order><b>3</b><_order>4</_order></a>",
  ])("%j comes back to the letter", async (xml) => {
    expect(withoutDeclaration(await thereAndBack(inChunks(xml), format))).toBe(xml);
  });

  test(`any document comes back (seed ${SEED})`, async () => {
    const name = fc.constantFrom("a", "b", "c", "A", "p:a", "history", "a-name-that-is-too-long-for-any-sheet");
    const attributes = fc.subarray([' a=""', ' b="1"', ' p:a=" x "', ' xsi:type="p:T"', ' xsi:nil="true"']);
    const declaration = fc.constantFrom("", "", "", "", ' xmlns="urn:d"', ' xmlns:q="urn:p"');
    const text = fc.constantFrom("", "", "x", "007", "1.50", " ", "a &amp; b", "=1+1", "TRUE", "two\nlines", "Total");
    const elementOf = (content) =>
      fc.tuple(name, attributes, declaration, content).map(([tag, pairs, own, inside]) => {
        return `<${tag}${pairs.join("")}${own}>${String(inside)}</${tag}>`;
      });
    const between = fc.oneof({ weight: 12, arbitrary: fc.constant("") }, { weight: 1, arbitrary: fc.constant(", ") });
    const listOf = (element) =>
      fc.array(fc.tuple(element, between), { maxLength: 5 }).map((list) => list.flat().join(""));
    const leaf = elementOf(text);
    const branch = elementOf(fc.oneof(text, listOf(leaf)));
    const content = listOf(elementOf(fc.oneof(text, listOf(branch))));
    const documents = fc
      .sample(content, { seed: SEED, numRuns: 120 })
      .map((xml) => `<top xmlns:p="urn:p" ${XSI}>${xml}</top>`);
    const copies = [];
    for (const xml of documents) copies.push(await thereAndBack(xml, format));
    expectSame(documents, copies);
  });

  test("real documents come back", async () => {
    const files = realXmlFiles().filter((file) => !existsSync(file.replace(/xml$/, "dtd")));
    const [documents, copies] = [[], []];
    for (const file of files.filter(isWellFormed)) {
      const xml = readFileSync(file);
      // An attachment does not fit a cell.
      if (format === "xlsx" && />[^<]{32768}/.test(xml)) {
        expect((await failureOf(thereAndBack(xml, format))).code).toBe("XLSX_TOO_LARGE");
      } else {
        documents.push(xml);
        copies.push(await thereAndBack(xml, format));
      }
    }
    expect(documents.length).toBeGreaterThan(files.length / 2);
    expectSame(documents, copies);
  });
});

test("helper columns appear only where a document needs them", async () => {
  const xml = "<a><r><x>1</x><y/><f/></r><r><x>2</x></r><r><y>3</y></r><k>1</k><v>2</v><k>3</k></a>";
  const files = await unzip(await bytesOf(xmlToTables(xml, { lineEnding: "lf" })));
  expect(files).toEqual({
    "a.csv": "_id,v,v/_order\n1,2,5\n",
    "r.csv": "_id,_parent,x,y,f,y/_empty\n1,1,1,,true,true\n2,1,2,,,\n3,1,,3,,\n",
    "k.csv": "_id,_parent,k,_order\n1,1,1,4\n2,1,3,6\n",
  });
});

describe("after edits", () => {
  async function edited(xml, edits) {
    const files = await unzip(await bytesOf(xmlToTables(xml, { includeMapping: true, lineEnding: "lf" })));
    for (const [name, edit] of Object.entries(edits)) files[name] = edit(files[name]);
    return withoutDeclaration(await convert(await zipOf(files), { to: "xml" }).text());
  }
  const SHOP = "<shop><order><line>a</line><line>b</line></order><order><line>c</line></order></shop>";
  const LOG = "<log><in>1</in><out>2</out><in>3</in><out>4</out></log>";

  test("a new row needs no _parent where only one is possible", async () => {
    expect(await edited("<a><b>1</b><b>2</b></a>", { "b.csv": (csv) => `${csv},,3\n` })).toBe(
      "<a><b>1</b><b>2</b><b>3</b></a>",
    );
    const error = await failureOf(edited(SHOP, { "line.csv": (csv) => `${csv},,d\n` }));
    expect(error).toMatchObject({ code: "GENERATE_NO_MATCH", file: "line.csv", line: 5 });
  });

  test("an error names the root's table, and never main", async () => {
    const error = await failureOf(edited(SHOP, { "order.csv": (csv) => `${csv}3,7\n` }));
    expect(error.message).toContain('order.csv, line 4: column "order._parent" is "7", which no valid row of shop has');
  });

  test("a new row goes where its _order says, and must have one", async () => {
    const between = (csv) => csv.replace("2,1,3,3", ",,new,2.5\n$&");
    expect(await edited(LOG, { "in.csv": between })).toBe(LOG.replace("<in>3", "<in>new</in>$&"));
    expect(await failureOf(edited(LOG, { "in.csv": (csv) => `${csv},,new,\n` }))).toMatchObject({
      code: "GENERATE_BLANK_ITEM",
      line: 4,
    });
    expect(await failureOf(edited(LOG, { "in.csv": (csv) => `${csv},,new,2.5\n` }))).toMatchObject({
      code: "GENERATE_BAD_ORDER",
      file: "in.csv",
      line: 4,
    });
  });

  test("a flag that is false takes its element away", async () => {
    const edits = { "r.csv": (csv) => csv.replace("true", "FALSE") };
    expect(await edited("<a><r><f/></r><r/></a>", edits)).toBe("<a><r/><r/></a>");
  });

  test("inner XML must stay well-formed", async () => {
    const edits = { "p.csv": (csv) => csv.replace("</b>", "</p><p>") };
    const error = await failureOf(edited("<a><p>x <b>y</b></p><p>z</p></a>", edits));
    expect(error).toMatchObject({ code: "GENERATE_BAD_VALUE", file: "p.csv", line: 2 });
  });
});

test("an error in a workbook names the sheet and the row", async () => {
  const tables = xmlToTables("<a><b><c>1</c><c>2</c></b><b/></a>", { format: "xlsx" });
  const workbook = await bytesOf(tables);
  const { mapping } = await tables.report;
  mapping.tables.c.on = { c: "_parent" };
  const { message } = await failureOf(writeXml(workbook, mapping).text());
  expect(message).toMatch(/sheet "c"|c!/);
  expect(message).toMatch(/line 2|row 2|!\w2/);
});

test("a mapping without exactCells finds the sheets whose names were cut", async () => {
  const [first, second] = ["1", "2"].map((end) => `TradeSettlementHeaderMonetarySummation${end}`);
  const xml = `<a>${[first, first, second, second].map((tag, at) => `<${tag}>${at}</${tag}>`).join("")}</a>`;
  const tables = xmlToTables(xml, { format: "xlsx" });
  const parts = await unzip(await bytesOf(tables));
  // An earlier release wrote no defined names.
  parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(/<definedNames>.*<\/definedNames>/, "");
  const { exactCells: _, ...mapping } = (await tables.report).mapping;
  expect(withoutDeclaration(await writeXml(await zipOf(parts), mapping).text())).toBe(xml);
});

test("what cannot come back stops a run that includes the mapping, and else withholds it", async () => {
  const xml = "<a><b>1</b><?page 2?><b>2</b></a>";
  expect(await failureOf(xmlToTables(xml, { includeMapping: true }).blob())).toMatchObject({
    code: "XML_NO_WAY_BACK",
    line: 1,
  });
  const tables = xmlToTables(xml, { failOnWarning: true });
  await tables.blob();
  expect((await tables.report).mapping).toBeUndefined();
});

test.each([
  [{ prolog: "<a>" }, "OPTION_INVALID"],
  [{ order: { "@k": "n" } }, "GENERATE_BAD_LINK"],
  [{ links: { "@k": { xml: "n" } } }, "GENERATE_BAD_LINK"],
])("the mapping %j is refused", async (more, code) => {
  expect((await failureOf(writeXml("n\n1\n", { root: "a", links: { "@k": "n" }, ...more }).text())).code).toBe(code);
});

describe("tables that no longer fit their mapping", () => {
  const SHOP = '<shop><product id="1"><tag>a</tag><tag>b</tag></product><product id="2"><tag>c</tag></product></shop>';
  const files = async () => unzip(await bytesOf(xmlToTables(SHOP, { format: "zip", includeMapping: true })));
  const failureAs = async (to, entries) => failureOf(convert(await zipOf(entries), { to }).blob());

  test("stop for a column that was added", async () => {
    const edited = { ...(await files()), "product.csv": "_id,_parent,id,colour\n1,1,1,red\n2,1,2,blue\n" };
    expect(await failureAs("xml", edited)).toMatchObject({
      code: "GENERATE_COLUMN_ADDED",
      message: expect.stringContaining("colour"),
    });
  });

  test("name a spare file, and offer no way that would drop the mapping", async () => {
    const { message, remedies } = await failureAs("xml", { ...(await files()), "old.csv": "a,b\n1,2\n" });
    expect([message, remedies]).toEqual([expect.stringMatching(/no table for "?old\.csv"?;/), []]);
  });

  test("are not stacked into one table", async () => {
    expect((await failureAs("json", await files())).code).toBe("CSV_NO_COMMON_COLUMN");
  });

  test("name a sheet that was renamed", async () => {
    const parts = await unzip(await bytesOf(xmlToTables(SHOP, { format: "xlsx", includeMapping: true })));
    const book = String(parts["xl/workbook.xml"]).replace('name="tag"', 'name="Tags"');
    const { message, remedies } = await failureAs("xml", { ...parts, "xl/workbook.xml": book });
    expect([message, remedies]).toEqual([expect.stringContaining("rename the sheet back"), []]);
  });
});
