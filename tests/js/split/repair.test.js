import { describe, expect, test } from "@jest/globals";
import { inspectXml, splitXml, xmlToCsv } from "rowtree";
import { inChunks } from "../support/index.js";
import { errorOf } from "./support.js";

async function repaired(source, options) {
  const items = splitXml(source, { nodePath: "//n", repair: true, ...options });
  const nodes = (await items.toArray()).map(({ node }) => node).join("");
  const { repairs, log } = await items.report;
  const warnings = log.filter(({ code }) => code === "XML_REPAIRED").map(({ line, message }) => [line, message]);
  return { nodes, repairs, warnings };
}

const declaration = '<?xml version="1.0"?>';

describe.each([
  [`\n \n${declaration}<n/>`, "<n/>", { lateDeclarations: 1 }, 3],
  [`<!-- made today -->${declaration}<n/>`, "<n/>", { lateDeclarations: 1 }, 1],
  ['\n<!DOCTYPE n [<!ATTLIST n a CDATA "1"\n<!ELEMENT n ANY>>\n]>\n<n/>', "<n/>", { brokenDoctypes: 1 }, 2],
  ['<!DOCTYPE n [<!ENTITY a "b>] ><n c="d">e</n>', '<n c="d">e</n>', { brokenDoctypes: 1 }, 1],
  ['<!DOCTYPE n PUBLIC "no system id"><n/>', "<n/>", { brokenDoctypes: 1 }, 1],
  ["<!doctype n><n/>", "<n/>", { brokenDoctypes: 1 }, 1],
  ['<n\na="&#55357;&#56832;">&#xD83D;&#xDE80;!</n>', '<n a="😀">🚀!</n>', { surrogatePairs: 2 }, 2],
  ['<n a="b&#55357;">&#56832;c&#55357;&amp;</n>', '<n a="b">c&amp;</n>', { controlCharacters: 3 }, 1],
  ['<n a="\x01b&#0;">c\x1F&#4;d\uFFFE</n>\0\x1A', '<n a="b">cd</n>', { controlCharacters: 7 }, 1],
  ["<n><![CDATA[a\x02\r\nb]]><!--c\x03--><!---\x04--></n>", "<n>a\nb<!--c--></n>", { controlCharacters: 3 }, 1],
  ['<n a="&euro;">&eacute;&NotEqualTilde;&LT;</n>', '<n a="€">é\u2242\u0338&lt;</n>', { htmlEntities: 4 }, 1],
  ['<!DOCTYPE n [<!ENTITY pi "3"><!ENTITY b "&deg;">]><n>&pi;&b;</n>', "<n>3°</n>", { htmlEntities: 1 }, 1],
  [
    '<n a="?b=1&c=2&">R & D&#;&more;&</n>',
    '<n a="?b=1&amp;c=2&amp;">R &amp; D&amp;#;&amp;more;&amp;</n>',
    { bareAmpersands: 6 },
    1,
  ],
  ["<n>1</n>\n<n>2</n><m><n/></m>", "<n>1</n><n>2</n><n/>", { extraRoots: 2 }, 2],
  [
    [1, 2].map((value) => `${declaration}<!DOCTYPE n [<!ENTITY a "${value}">]><n>&a;</n>\n`).join("\uFEFF"),
    "<n>1</n><n>2</n>",
    { extraRoots: 1 },
    2,
  ],
])("%j", (xml, nodes, repairs, line) => {
  test("is refused, and the first remedy is repair", async () => {
    const hasDtd = xml.includes("&deg;");
    expect((await errorOf(xml, { nodePath: "//n" })).remedies[hasDtd ? 1 : 0]).toMatchObject({
      option: "repair",
      value: true,
    });
  });

  test("is mended, counted and warned of, wherever the chunks are cut", async () => {
    const whole = await repaired(xml);
    expect(whole).toEqual({ nodes, repairs, warnings: [[line, expect.any(String)]] });
    for (const size of [1, 2, 7]) expect(await repaired(inChunks(xml, size))).toEqual(whole);
  });
});

test.each([
  ["<r><n>1</n><n>2", "XML_TRUNCATED"],
  ["<n/><n>2", "XML_TRUNCATED"],
  [`<n/>${declaration}`, "XML_TRUNCATED"],
  ["<n>&#55357;", "XML_TRUNCATED"],
  [`<r><n/>${declaration}<r><n/></r>`, "XML_SYNTAX"],
  ["<r><n></r>", "XML_MISMATCHED_TAG"],
  ["<n/>and<n/>", "XML_SYNTAX"],
  ["<n>1 < 2</n>", "XML_SYNTAX"],
  ['<!DOCTYPE n SYSTEM "n.dtd"><n>&own;</n>', "XML_UNDEFINED_ENTITY"],
  ["<!DOCTYPE n [<n>1</n><n><![CDATA[2]]></n>", "XML_DTD"],
  [`<?xml version="1.0" encoding="ISO-8859-1"?><n/>${declaration}<n>é</n>`, "SOURCE_ENCODING"],
])("%j stays an error", async (xml, code) => {
  expect((await errorOf(xml, { nodePath: "//n", repair: true })).code).toBe(code);
});

test("errors that it cannot mend do not name it", async () => {
  for (const xml of ["<r><n></r>", "<r><n>", "<n>1 < 2</n>"]) expect((await errorOf(xml)).remedies).toEqual([]);
});

test("a sound document has nothing to report", async () => {
  expect(await repaired("<n>&amp;&#233;</n>")).toEqual({ nodes: "<n>&amp;é</n>", repairs: {}, warnings: [] });
});

test("a late declaration still names the encoding", async () => {
  const bytes = Buffer.from('\r\n         <?xml version="1.0" encoding="ISO-8859-1"?><n>café</n>', "latin1");
  expect((await repaired(inChunks(bytes))).nodes).toBe("<n>café</n>");
});

test("the given DTD serves each document, also after a broken DOCTYPE", async () => {
  const xml = `<!DOCTYPE n [oops]><n>&own;</n>${declaration}<n>&own;</n>`;
  expect((await repaired(xml, { dtd: '<!ENTITY own "x">' })).nodes).toBe("<n>x</n><n>x</n>");
});

test("two passes count and warn once, and several roots are the records", async () => {
  const log = '<event id="1">a&nbsp;b</event>\n<event id="2">R&D</event>\n';
  const conversion = xmlToCsv(log, { repair: true, lineEnding: "lf" });
  expect(await conversion.text()).toBe("id,event\n1,a\u00A0b\n2,R&D\n");
  const report = await conversion.report;
  expect(report.repairs).toEqual({ htmlEntities: 1, bareAmpersands: 1, extraRoots: 1 });
  expect(report.log.filter(({ level }) => level === "warning")).toHaveLength(3);
  expect(JSON.stringify(await inspectXml(log, { repair: true }))).toContain("R&D");
});
