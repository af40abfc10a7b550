import { describe, expect, test } from "@jest/globals";
import { csvToXml, xmlToCsv } from "rowtree";
import { failureOf, inChunks, xmllint } from "../support/index.js";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** The document without its declaration, once xmllint and bytewise input agree. */
async function xmlOf(csv, given) {
  const options = { layout: "records", ...given };
  const xml = await csvToXml(Buffer.from(csv), options).text();
  expect(await csvToXml(inChunks(csv), options).text()).toBe(xml);
  xmllint(xml, "--noout");
  expect(xml.startsWith(DECLARATION)).toBe(true);
  return xml.slice(DECLARATION.length);
}

const rowOf = async (csv, options) => (await xmlOf(csv, options)).replace(/^<rows[^>]*>|<\/rows>$/g, "");

test("each heading is an element, and an empty cell is none unless `allowEmpty`", async () => {
  expect(await xmlOf("a,b\n1,\n,0\n")).toBe("<rows><row><a>1</a></row><row><b>0</b></row></rows>");
  expect(await rowOf("a,b\n1,\n", { allowEmpty: true })).toBe("<row><a>1</a><b></b></row>");
  expect(await xmlOf("")).toBe("<rows></rows>");
});

test("values read back unchanged, but for what XML forbids", async () => {
  expect(await rowOf('a,b\n"x\r\n<&>\t]]>\u0001",\'\n', { allow: ["CHARACTERS_REMOVED"] })).toBe(
    "<row><a>x&#13;\n&lt;&amp;&gt;\t]]&gt;</a><b>'</b></row>",
  );
  const long = "<é".repeat(20_000);
  expect(await csvToXml(`a,b\n${long},1\n`, { layout: "records" }).text()).toContain(
    `<a>${long.replaceAll("<", "&lt;")}</a><b>`,
  );
});

test("headings become valid, distinct names, which the report lists", async () => {
  const names = {
    "Plot No.": "Plot_No.",
    "2nd": "_2nd",
    "kg/m² (net)": "kg_m_net",
    "Cost €": "Cost",
    "%": "_",
    "a b": "a_b_2",
    a_b: "a_b",
    "dc:title": "dc_title",
    "xml:lang": "xml:lang",
    Höhe: "Höhe",
    産地: "産地",
  };
  const csv = `${Object.keys(names).join(",")}\n${Object.keys(names).fill("1").join(",")}\n`;
  expect([...(await rowOf(csv)).matchAll(/<([^/>]+)>1/g)].map((match) => match[1])).toEqual(Object.values(names));
  const conversion = csvToXml(csv, { layout: "records" });
  await conversion.text();
  expect((await conversion.report).columns).toEqual(
    Object.entries(names).map(([heading, path]) => ({ heading, path })),
  );
});

test("typed values are written in XML Schema's spelling, with all their digits", async () => {
  const options = { types: "detect", overrides: { big: { type: "integer" } } };
  expect(await rowOf("sum;on;ok;big\n1.200,50;13.1.2026;TRUE;123456789012345678901\n", options)).toBe(
    "<row><sum>1200.50</sum><on>2026-01-13</on><ok>true</ok><big>123456789012345678901</big></row>",
  );
});

describe("`columns`", () => {
  test("place values in attributes and nested elements, which appear only when filled", async () => {
    const columns = { cost: "price", ID: "@id", unit: "price/@unit", town: "from/town", farm: "from/farm" };
    expect(await rowOf('id,cost,unit,price,town,farm\n"7""\n",9.50,EUR,x,Ely,Fen\n8,,GBP,,,\n', { columns })).toBe(
      '<row id="7&quot;&#10;"><price unit="EUR">9.50</price><price_2>x</price_2><from><town>Ely</town><farm>Fen</farm></from></row>' +
        '<row id="8"><price unit="GBP"></price></row>',
    );
  });

  test("give their order to the elements, and may use a field twice", async () => {
    const columns = [
      { heading: "c", path: "z" },
      { heading: "a", path: "x" },
      { heading: "a", path: "y" },
    ];
    expect(await rowOf("a,b,c\n1,2,3\n", { columns })).toBe("<row><z>3</z><b>2</b><x>1</x><y>1</y></row>");
  });

  test("keep a numbered element at its number", async () => {
    expect(await rowOf("a,b,c\n,2,\n1,,\n", { columns: { b: "tag[2]/n", a: "tag", c: "tag[3]" } })).toBe(
      "<row><tag></tag><tag><n>2</n></tag></row><row><tag>1</tag></row>",
    );
  });

  test("that leave the record are written inside it, with a warning", async () => {
    const warnings = [];
    const options = { layout: "records", columns: { a: "../@at" }, onWarning: (entry) => warnings.push(entry.code) };
    expect(await csvToXml("a,b\n1,2\n", options).text()).toContain("<row><a>1</a>");
    expect(warnings).toEqual(["CSV_COLUMN_NOT_PLACED"]);
  });

  test("use the prefixes of `namespaces`", async () => {
    const options = {
      rootName: "m:map",
      recordName: "pin",
      namespaces: { "": "urn:d", m: "urn:m&" },
      columns: { a: "@m:id" },
    };
    expect(await xmlOf("a,m:b\n1,2\n", options)).toBe(
      '<m:map xmlns="urn:d" xmlns:m="urn:m&amp;"><pin m:id="1"><m:b>2</m:b></pin></m:map>',
    );
  });

  test.each([
    [{ columns: { a: "x", b: "x" } }, "both at"],
    [{ columns: { a: "@p:x", b: "@q:x" }, namespaces: { p: "urn:1", q: "urn:1" } }, "both at"],
    [{ columns: { c: "x" } }, '"c"'],
    [{ columns: { a: "p:x" } }, "`namespaces`"],
    [{ columns: { a: "x/*" } }, "not an XML name"],
    [{ columns: { a: "@xmlns" } }, "xmlns"],
    [{ rootName: "my rows" }, "`rootName`"],
    [{ recordName: "r><x" }, "`recordName`"],
    [{ namespaces: { "a b": "urn:1" } }, "`namespaces`"],
    [{ namespaces: { p: "" } }, "`namespaces`"],
  ])("%j is refused", async (options, words) => {
    expect((await failureOf(csvToXml("a,b\n1,2\n", { layout: "records", ...options }).text())).message).toContain(
      words,
    );
  });
});

test("`indent` adds no space to an element that holds text", async () => {
  expect(await xmlOf("a,b,c\n1,2,3\n,,3\n", { indent: 1, columns: { a: "p", b: "p/q", c: "r/@s" } })).toBe(
    '\n<rows>\n <row>\n  <p>1<q>2</q></p>\n  <r s="3"></r>\n </row>\n <row>\n  <r s="3"></r>\n </row>\n</rows>\n',
  );
  expect(await xmlOf("a,b\n1,2\n", { indent: 1, columns: { a: "." } })).toBe(
    "\n<rows>\n <row>1<b>2</b></row>\n</rows>\n",
  );
});

test("a hierarchy nests its children", async () => {
  const fields = [{ name: "kind", import: false }, { name: "id" }];
  const recordTypes = [
    { value: "T", name: "trip", fields },
    { value: "L", name: "first leg", parent: "trip", fields },
    { value: "S", name: "stop", parent: "first leg", fields },
  ];
  const options = { hierarchy: { style: "ordered", recordTypeField: 1, recordTypes }, columns: { id: "@id" } };
  const csv = "T,a\nL,1\nS,x\nL,2\nT,b\n";
  expect(await xmlOf(csv, { ...options, indent: 1 })).toBe(`
<rows>
 <trip id="a">
  <first_leg id="1">
   <stop id="x"></stop>
  </first_leg>
  <first_leg id="2"></first_leg>
 </trip>
 <trip id="b"></trip>
</rows>
`);
  expect(await rowOf("T,a\n", { ...options, recordName: "tour" })).toBe('<tour id="a"></tour>');
});

test("several files share one root, and one that fails adds nothing", async () => {
  const files = ['a,b\n1,"2\n', "a,b\n3,4\n", "b;c\n5;6\n", "a,b\n7,8\n9\n"].map((data, i) => ({
    name: `${i}.csv`,
    data,
  }));
  const conversion = csvToXml(files, {
    layout: "records",
    includeInputFile: true,
    columns: { "SYS.INPUTFILE": "@from" },
    allow: ["FILE_FAILED"],
  });
  expect(await conversion.text()).toBe(
    `${DECLARATION}<rows><row from="1.csv"><a>3</a><b>4</b></row><row from="2.csv"><b>5</b><c>6</c></row></rows>`,
  );
  expect(await conversion.report).toMatchObject({ allFilesTransformed: false, rowsWritten: 2 });
});

test("a file without the record type's heading fails alone", async () => {
  const hierarchy = { style: "ordered", recordTypeField: "kind" };
  const conversion = csvToXml(["sort,n\nH,1\n", "", "kind,n\nH,2\n"], {
    allow: ["FILE_FAILED"],
    layout: "records",
    headerRows: 1,
    hierarchy,
  });
  expect(await conversion.text()).toContain("<rows><H><kind>H</kind><n>2</n></H></rows>");
  const { files } = await conversion.report;
  expect(files.map((file) => file.error?.code)).toEqual(["CSV_MISSING_COLUMN", undefined, undefined]);
});

test.each([false, true])("a huge row is written as a small one is, with indent %s", async (indent) => {
  const convert = (value) =>
    csvToXml(`a,b,a long heading of its own\n1,${value},\n,,2\n`, { layout: "records", indent }).text();
  expect(await convert("<".repeat(300_000))).toBe((await convert("#")).replace("#", "&lt;".repeat(300_000)));
});

test("the column of record names that xmlToCsv reports becomes an element, with a warning", async () => {
  const flat = xmlToCsv('<map><node id="1"/><way id="2"/></map>', { nodePath: "/map/*", includeRecordName: true });
  const csv = await flat.text();
  const warnings = [];
  const options = { columns: (await flat.report).columns, onWarning: ({ code }) => warnings.push(code) };
  expect(await rowOf(csv, options)).toBe('<row id="1"><name>node</name></row><row id="2"><name>way</name></row>');
  expect(warnings).toContain("CSV_COLUMN_NOT_PLACED");
});
