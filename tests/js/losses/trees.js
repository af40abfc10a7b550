// Losses in the records of XML documents.
import { readXml, splitXml, xmlToCsv } from "rowtree";

const orders = "<orders><order><id>1</id><price>9</price></order><order><id>2</id><price>7</price></order></orders>";
const list = (name) => `<${name} a="1" b="2" c="3" d="4"/>`.repeat(55);
const shop = `<shop><buyers>${list("buyer")}</buyers><parts>${list("part")}</parts></shop>`;
const notes = "<a><n>1</n><n>2</n><r>x</r></a>";
const mixedLate = '<a><r><t><a href="u">Moss</a></t><n/></r><r><t>On <a href="v">ice</a></t><n/></r></a>';
const table = (xml, options) => (more) => xmlToCsv(xml, { ...options, ...more });

export default [
  {
    code: "XML_ENTITY_NOT_READ",
    isRemedyOpen: true,
    run: table(`<!DOCTYPE orders [<!ENTITY % e SYSTEM "e.dtd">%e;<!ATTLIST order cur CDATA "EUR">]>${orders}`),
  },
  { code: "XML_SEVERAL_TABLES", run: table(shop) },
  { code: "XML_SEVERAL_TABLES", run: (more) => readXml(shop, more) },
  { code: "XML_SEVERAL_TABLES", run: table(shop, { nodePath: "//part", outsideValues: true }) },
  { code: "XML_OTHER_RECORDS", run: table(orders, { nodePath: "//Order" }) },
  { code: "XML_OTHER_RECORDS", run: (more) => readXml(orders, { nodePath: "//item", ...more }) },
  { code: "XML_OTHER_RECORDS", run: (more) => splitXml(orders, { nodePath: "/order", ...more }) },
  { code: "XML_PATH_MISSPELLED", run: table(orders, { nodePath: "//order", columns: ["id", "prize"] }) },
  { code: "XML_PATH_MISSPELLED", run: table(orders, { ignorePaths: "//Price" }) },
  { code: "XML_PATH_MISSPELLED", run: table(orders, { nodePath: "/orders", explode: "oder" }) },
  { code: "XML_PATH_MISSPELLED", run: table(orders, { overrides: { Price: { import: false } } }) },
  { code: "XML_PATH_MISSPELLED", run: (more) => readXml(orders, { overrides: { prize: { import: false } }, ...more }) },
  { code: "XML_VALUES_LEFT_OUT", run: table(orders, { nodePath: "//order", columns: ["id"], otherValues: "stop" }) },
  {
    code: "XML_CONTEXT_REPLACED",
    run: table(notes, { nodePath: "//r", columns: [".", "../n"] }),
  },
  { code: "XML_CONTEXT_REPLACED", run: table(notes, { nodePath: "//r", contextPaths: "//n" }) },
  { code: "XML_MIXED_LATE", run: table(mixedLate, { nodePath: "//r", columns: ["t"] }) },
  { code: "XML_MIXED_LATE", run: table(mixedLate, { nodePath: "//r", columns: ["t", "t/a"] }) },
  { code: "XML_MIXED_LATE", run: table(mixedLate, { nodePath: "//n", columns: ["../t"] }) },
  { code: "XML_MIXED_LATE", run: (more) => readXml(mixedLate, { nodePath: "//r", arrays: [], ...more }) },
  {
    code: "XML_CONTEXT_LATE",
    run: table("<a><r>x</r><sum>1</sum></a>", { nodePath: "//r", columns: [".", "../sum"] }),
  },
  {
    code: "XML_JOIN_AMBIGUOUS",
    run: table("<a><r><t>x|y</t></r><r><t>x</t><t>y</t></r></a>", { nodePath: "//r", columns: ["t"] }),
  },
  { code: "XML_NESTED_RECORDS", run: table('<a><r n="1"><r n="2"/></r></a>', { nodePath: "//r", columns: ["@n"] }) },
];
