import { describe, expect, test } from "@jest/globals";
import { csvToXml, readCsv, writeXml } from "rowtree";
import * as worker from "rowtree/worker";
import { attribute, rowsOf } from "../generate/support.js";
import { failureOf, rowtree, xmllint } from "../support/index.js";

const body = async (conversion) => (await conversion.text()).replace(/^<\?xml.*?>/, "");

test("objects become records, here, on a worker and from another table", async () => {
  const rows = [{ id: 1, "unit price": 2.5, note: "a<b", gone: null }];
  const options = { rootName: "stock", recordName: "item", columns: { ID: "@id" } };
  const expected = '<stock><item id="1"><unit_price>2.5</unit_price><note>a&lt;b</note></item></stock>';
  const csv = "id,unit price,note\n1,2.5,a<b\n";
  for (const table of [rows, csv, readCsv(csv)]) expect(await body(writeXml(table, options))).toBe(expected);
  expect(await body(worker.writeXml(rows, options))).toBe(expected);
  expect(await body(writeXml([]))).toBe("<rows></rows>");
  expect(rowtree(["write-xml"], { input: "a,b\nx,\n" }).stdout).toContain("<rows><row><a>x</a></row></rows>");
});

test("links choose the mapped layout, which reads an iterable twice", async () => {
  const options = { schemas: { "r.xsd": rowsOf(attribute("net", "xs:decimal")) }, links: { "row/@net": "net" } };
  const rows = [{ net: 1.25, other: {} }, { net: 3 }].values();
  expect(await body(writeXml(rows, options))).toBe('<r><row net="1.25"/><row net="3"/></r>');
});

describe("`cdata`", () => {
  test("writes the elements at its paths as CDATA", async () => {
    const options = { columns: { b: "about/tag[1]", c: "about/tag[2]" }, cdata: ["html", "about/tag"] };
    expect(await body(writeXml([{ html: "<b>&</b>", a: "<", b: "x", c: "y" }], options))).toBe(
      "<rows><row><html><![CDATA[<b>&</b>]]></html><a>&lt;</a><about><tag><![CDATA[x]]></tag><tag><![CDATA[y]]></tag></about></row></rows>",
    );
  });

  test.each(["a]]>b]]>", "]]]>>", "one\r\ntwo\r", "]]\u0001>\uFFFF"])("%j reads back as text does", async (text) => {
    const read = async (options) =>
      xmllint(
        await writeXml([{ text }], { ...options, allow: ["CHARACTERS_REMOVED"] }).text(),
        "--xpath",
        "string(//text)",
      );
    expect(await read({ cdata: "text" })).toBe(await read());
  });

  test.each([
    ["@id", "OPTION_INVALID"],
    ["Id", "CSV_MISSING_COLUMN"],
  ])("refuses %j", async (cdata, code) => {
    expect(await failureOf(writeXml([{ id: 1 }], { cdata }).text())).toMatchObject({ code, option: "cdata" });
  });
});

test("an item of `columns` may be for one record type alone", async () => {
  const hierarchy = { style: "ordered", recordTypeField: 1 };
  const columns = [{ heading: "Field2", path: "@no", recordType: "L" }];
  expect(await body(csvToXml("H,a\nL,b\n", { layout: "records", hierarchy, columns }))).toBe(
    '<rows><H><Field1>H</Field1><Field2>a</Field2><L no="b"><Field1>L</Field1></L></H></rows>',
  );
});

describe("cells that grow when they are escaped", () => {
  const long = "&é\u0001".repeat(600_000);
  const csv = `a,b,c\n${long},x,${long}\n1,2,3\n`;
  const text = "&amp;é".repeat(600_000);

  test.each([
    ["cells", () => csvToXml(csv), `<C j="1">${text}</C><C j="2">x</C><C j="3">${text}</C></R><R i="3">`],
    [
      "records",
      () => writeXml(csv, { columns: { c: "@c" }, allow: ["CHARACTERS_REMOVED"] }),
      `<row c="${text}"><a>${text}</a><b>x</b></row><row c="3">`,
    ],
    ["JSON Lines", () => readCsv(csv).jsonLines(), `${JSON.stringify({ a: long, b: "x", c: long })}\n{"a":"1"`],
  ])("leave in small chunks as %s", async (_, convert, expected) => {
    const chunks = [];
    for await (const chunk of convert()) chunks.push(Buffer.from(chunk));
    expect(Buffer.concat(chunks).includes(expected)).toBe(true);
    expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(2 ** 21);
  });
});
