import { describe, expect, test } from "@jest/globals";
import { splitXml } from "rowtree";
import { errorOf, nodesOf, warningsOf } from "./support.js";

describe("ill-formed XML names the place and the cause", () => {
  // Each stands on line 3, after siblings of its name.
  test.each([
    ["<n><a></b></n>", "XML_MISMATCHED_TAG", 7, '"b" does not match the start tag "a" from line 3'],
    ["<n>é & b</n>", "XML_SYNTAX", 6, "&amp;"],
    ["<n>1 < 2</n>", "XML_SYNTAX", 7, "&lt;"],
    ["<n>a]]></n>", "XML_SYNTAX", 5, "]]&gt;"],
    ["<n a=1/>", "XML_SYNTAX", 6, "in quotes"],
    ['<n a="1"b="2"/>', "XML_SYNTAX", 9, "a space"],
    ['<n a="<"/>', "XML_SYNTAX", 7, "close the quote"],
    ["<n><1/></n>", "XML_SYNTAX", 5, "a name"],
    ["<n><!-- a -- b --></n>", "XML_SYNTAX", 11, '"--"'],
    ['<n a="1" a="2"/>', "XML_DUPLICATE_ATTRIBUTE", 1, '"a" twice'],
    ['<n p:a="1" q:a="2"/>', "XML_DUPLICATE_ATTRIBUTE", 1, '"q:a" twice'],
    ["<n><z:a/></n>", "XML_NAMESPACE", 4, "not declared"],
    ["<n><p:a:b/></n>", "XML_NAMESPACE", 8, "one colon"],
    ['<n xmlns:p=""/>', "XML_NAMESPACE", 1, "may not be empty"],
    ["<n>\u0007</n>", "XML_INVALID_CHARACTER", 4, "U+0007"],
    ['<n a="\uFFFF"/>', "XML_INVALID_CHARACTER", 7, "U+FFFF"],
    ["<n><![CDATA[\u0001]]></n>", "XML_INVALID_CHARACTER", 13, "U+0001"],
    ["<n>&#xD800;</n>", "XML_INVALID_CHARACTER", 4, "&#xD800;"],
    ["<n>&nbsp;</n>", "XML_UNDEFINED_ENTITY", 4, "`dtd`"],
  ])("%j", async (node, code, column, cause) => {
    const error = await errorOf(`<r xmlns:p="urn:a" xmlns:q="urn:a">\r\n<n/><n/>\r${node}</r>`);
    expect(error).toMatchObject({ code, line: 3, column });
    expect(error.message).toContain(cause);
  });

  test.each([
    ["", "XML_NO_ROOT", "no XML element"],
    ["id,name\n1,a", "SOURCE_FORMAT", "this is CSV or plain text, not XML; `convert` reads it"],
    ["x<a/>", "XML_SYNTAX", "begins an XML document"],
    ['\n<?xml version="1.0"?><r/>', "XML_SYNTAX", "very start"],
    ["<r/><r/>", "XML_SYNTAX", "second root"],
    ["<r><n/><n/>\n<n><name>Ad", "XML_TRUNCATED", '"name" from line 2'],
    ['<r><n/><n/><n a="1', "XML_TRUNCATED", "inside a tag"],
    ["<r><!-- a", "XML_TRUNCATED", "inside a comment"],
    ["<!DOCTYPE r [<!ELEMENT r (a,b|c)>]><r/>", "XML_DTD", 'expected ","'],
    ['<!DOCTYPE r [<!ENTITY a "&b;"><!ENTITY b "&a;">]><r>&a;</r>', "XML_RECURSIVE_ENTITY", "contains itself"],
    ['<!DOCTYPE r [<!ENTITY a "<b>">]><r>&a;</b></r>', "XML_MISMATCHED_TAG", 'in the text of "&a;"'],
    ['<!DOCTYPE r [<!ENTITY a SYSTEM "package.json">]><r>&a;</r>', "XML_EXTERNAL_ENTITY", "nothing external"],
  ])("%j", async (xml, code, cause) => {
    expect(await errorOf(xml)).toMatchObject({ code, message: expect.stringContaining(cause) });
  });

  test("a file that is cut anywhere is refused", async () => {
    const xml = '<?xml version="1.0"?><r><n/><n/><n a="&lt;"><![CDATA[x]]><!--y-->&#65;</n></r>';
    for (let size = 1; size < xml.length; size++) {
      expect((await errorOf(xml.slice(0, size))).code).toMatch(/^XML_(TRUNCATED|NO_ROOT)$/);
    }
  });

  test.each(["\n", "\r", "\r\n"])("lines and columns are counted through long runs of %j", async (lineEnding) => {
    const error = await errorOf(`<r>${lineEnding.repeat(20_000)}${"a".repeat(9000)}${"é日".repeat(4500)}&</r>`);
    expect(error).toMatchObject({ code: "XML_SYNTAX", line: 20_001, column: 18_001 });
  });

  test("a byte that is not UTF-8 gives its place", async () => {
    const error = await errorOf(Buffer.from("<r><n/><n/>\n<n>caf\xE9 noir</n></r>", "latin1"));
    expect(error).toMatchObject({ code: "SOURCE_ENCODING", line: 2, column: 7, byteOffset: 18 });
  });
});

describe("the DTD", () => {
  test("entities expand to text and to nodes", async () => {
    const xml = `<!DOCTYPE r [<!ENTITY co "A &#38;amp; B"><!ENTITY two "<n>&co;</n><n/>">]><r>&two;<n a="&co;"/></r>`;
    expect(await nodesOf(xml, "//n")).toEqual(["<n>A &amp; B</n>", "<n/>", '<n a="A &amp; B"/>']);
  });

  test("attributes get their defaults, and tokens lose their spare spaces", async () => {
    const xml = `<!DOCTYPE r [<!ATTLIST n unit CDATA "kg" tags NMTOKENS #IMPLIED>]><r><n unit="g"/><n tags=" a  b "/></r>`;
    expect(await nodesOf(xml, "//n")).toEqual(['<n unit="g"/>', '<n tags="a b" unit="kg"/>']);
  });

  test("`dtd` is the external subset, which the internal one overrides", async () => {
    const dtd = `<!ENTITY % on "INCLUDE"><![%on;[<!ENTITY a "outer"><!ENTITY b "ü">]]><![IGNORE[<!broken>]]>`;
    const xml = '<!DOCTYPE r SYSTEM "r.dtd" [<!ENTITY a "inner">]><r>&a;&b;</r>';
    expect(await nodesOf(xml, "/r", { dtd })).toEqual(["<r>innerü</r>"]);
    expect(await nodesOf("<r>&b;</r>", "/r", { dtd })).toEqual(["<r>ü</r>"]);
  });

  test("an error in `dtd` has its line there", async () => {
    const error = await errorOf("<r/>", { dtd: '<!ENTITY a "1">\n<!ENTITY b>' });
    expect(error).toMatchObject({ code: "XML_DTD", file: "dtd", line: 2, column: 11 });
  });

  test("a parameter entity that is not read costs nothing if no default value follows it", async () => {
    const xml = '<!DOCTYPE r [<!ENTITY % more SYSTEM "more.dtd">%more;]><r/>';
    expect(await warningsOf(xml, { nodePath: "/r" })).toEqual([]);
  });
});

test.each([
  ["UTF-8 with a byte order mark", Buffer.from("\uFEFF<r>é</r>")],
  ["UTF-16", Buffer.from('\uFEFF<?xml version="1.0" encoding="UTF-16"?><r>é</r>', "utf16le")],
  ["a declared encoding", Buffer.from("<?xml version='1.0' encoding='ISO-8859-1'?><r>é</r>", "latin1")],
  ["a string, whatever it declares", '<?xml version="1.0" encoding="ISO-8859-1"?><r>é</r>'],
])("reads %s", async (_, source) => {
  expect(await splitXml(source, { nodePath: "/r" }).toArray()).toEqual([{ node: "<r>é</r>" }]);
});
