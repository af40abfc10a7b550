import { describe, expect, test } from "@jest/globals";
import { convert, failure, linesOf, warningOf } from "./converting.js";

describe("the record", () => {
  test.each([
    ["the shallowest that repeats", "<a><b><c/><c/><c/></b><b/></a>", "/a/b"],
    ["the most frequent of one depth", "<a><b/><b/><c/><c/><c/></a>", "/a/c"],
    ["the first of equals", "<a><b>1</b><b>2</b><c>3</c><c>4</c></a>", "/a/b"],
    ["not one that only its parents repeat", "<a><b><x/></b><c><x/><y/><y/></c></a>", "/a/c/y"],
    ["the root when nothing repeats", "<a><b>1</b></a>", "/a"],
    ["named by its prefix", '<p:a xmlns:p="u"><p:b/><p:b/></p:a>', "/p:a/p:b"],
    ["named bare when its prefix varies", '<a xmlns:p="u" xmlns:q="u"><p:b/><q:b/></a>', "/a/b"],
  ])("is %s", async (_, xml, nodePath) => {
    const { report, csv } = await convert(xml);
    expect(report.detected.nodePath).toBe(nodePath);
    expect(report.log).toContainEqual(expect.objectContaining({ level: "info", code: "XML_RECORD_DETECTED" }));
    expect((await convert(xml, { nodePath, outsideValues: true })).csv).toBe(csv);
  });

  test("is not looked for among ignored elements", async () => {
    const xml = "<a><note/><note/><list><r>1</r><r>2</r></list></a>";
    expect(await linesOf(xml, { ignorePaths: "//note" })).toEqual(["r", "1", "2"]);
    expect(await failure(xml, { ignorePaths: "/a" })).toMatchObject({ code: "XML_ROOT_IGNORED" });
  });

  test("has values around it that given columns miss, which are counted and named unless it was chosen", async () => {
    const xml = '<a\nv="1"><head>x&amp;y</head><r>1</r><r>2</r><sum>3</sum></a>';
    const warning = await warningOf(xml, { columns: "." });
    expect(warning).toMatchObject({ code: "XML_OUTSIDE_RECORDS", line: 1 });
    expect(warning.message).toMatch(/3 values .* \/a\/@v, \/a\/head, \/a\/sum;/);
    expect(await linesOf(xml, { nodePath: "/a/r" })).toEqual(["r", "1", "2"]);
  });

  test("leaves out no value in indentation, a schema's location or a context", async () => {
    const schema = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="u a.xsd"';
    const xml = `<a ${schema}>\n <h>x</h>\n <r>1</r>\n <r>2</r>\n</a>`;
    expect(await linesOf(xml, { contextPaths: "/a/h" })).toEqual(["r,/a/h", "1,x", "2,x"]);
  });

  test("may have several names, which a column can show", async () => {
    const xml = '<map><node id="1"/><way id="2"/></map>';
    const nodePath = "/map/*";
    expect(await linesOf(xml, { nodePath }, ["XML_RECORD_NAMES_DIFFER"])).toEqual(["id", "1", "2"]);
    const { csv, report, codes } = await convert(xml, { nodePath, includeRecordName: true });
    expect([csv, codes]).toEqual(["name(),id\r\nnode,1\r\nway,2\r\n", []]);
    expect((await convert(xml, { nodePath, includeRecordName: true, columns: report.columns })).csv).toBe(csv);
    expect(await linesOf(xml, { nodePath, columns: { n: "@id", kind: "name()" } })).toEqual([
      "n,kind",
      "1,node",
      "2,way",
    ]);
  });
});

describe("the columns", () => {
  const tableOf = (records, options) => linesOf(`<a>${records}</a>`, { nodePath: "/a/r", ...options });

  test("come from every record, in order of first appearance", async () => {
    const records = '<r><b>1</b><c>2</c></r><r><c>3</c><b>4</b></r><r late="5"><d><e>6</e></d></r>';
    expect(await tableOf(records)).toEqual(["b,c,late,d/e", "1,2,,", "4,3,,", ",,5,6"]);
  });

  test("put attributes before their element's text", async () => {
    expect(await tableOf('<r id="1"><p cur="EUR" net="y">9</p></r>')).toEqual(["id,p/@cur,p/@net,p", "1,EUR,y,9"]);
  });

  test("include an empty leaf, but no element that only holds others or attributes", async () => {
    expect(await tableOf('<r>\n <e/>\n <f g="1">\n </f>\n <h>\n  <i>2</i>\n </h>\n</r>')).toEqual([
      "e,f/@g,h/i",
      ",1,2",
    ]);
  });

  test("keep one name apart under two parents", async () => {
    expect(await tableOf("<r><n>1</n><owner><n>2</n></owner></r>")).toEqual(["n,owner/n", "1,2"]);
  });

  test("get distinct headings where an attribute, an element and the record share a name", async () => {
    const { csv, report } = await convert('<r r="1">2<r>3</r></r>');
    expect(csv).toBe("./@r,.,r\r\n1,2<r>3</r>,3\r\n");
    expect(report.columns.map(({ path }) => path)).toEqual(["@r", ".", "r"]);
  });

  test("are bare in the record's namespace, and go by URI and not by prefix in others", async () => {
    const records = '<r><x>1</x><p:x>2</p:x><x xmlns="w">3</x></r><r xml:lang="sv"><q:x xmlns:q="v">4</q:x></r>';
    const xml = `<a xmlns="u" xmlns:p="v">${records}</a>`;
    const { csv, report } = await convert(xml);
    expect(csv).toBe("x,p:x,ns1:x,xml:lang\r\n1,2,3,\r\n,4,,sv\r\n");
    expect(report.namespaces).toEqual({ p: "v", ns1: "w" });
    expect((await convert(xml, { columns: report.columns, namespaces: report.namespaces })).csv).toBe(csv);
    expect((await linesOf(xml, { namespaces: { mine: "w" } }))[0]).toBe("x,p:x,mine:x,xml:lang");
  });

  test("stay apart where one prefix means two namespaces", async () => {
    const records = '<r><p:x xmlns:p="u">1</p:x></r><r><p:x xmlns:p="v">2</p:x></r>';
    expect(await tableOf(records)).toEqual(["p:x,ns1:x", "1,", ",2"]);
  });

  test("include the defaults of a DTD", async () => {
    const dtd = '<!ENTITY oe "ö"><!ATTLIST r kind CDATA "plain">';
    const xml = '<!DOCTYPE a SYSTEM "a.dtd"><a><r>K&oe;ln</r><r kind="x">2</r></a>';
    expect(await linesOf(xml, { dtd })).toEqual(["kind,r", "plain,Köln", "x,2"]);
  });
});
