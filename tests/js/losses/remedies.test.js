// Each remedy of an error works when it is followed literally. Those of losses are tried in losses.test.js.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import {
  convert,
  fromUrl,
  generateXml,
  validateXml,
  xmlToTables,
  readCsv,
  readXml,
  toZip,
  writeCsv,
  writeXlsx,
  writeXml,
  xmlToCsv,
} from "rowtree";
import { importSource } from "../../../scripts/lib/bundle.js";
import { assertion, pattern, rule, schema as schematron } from "../rules/schematron.js";
import { failureOf, root } from "../support/index.js";
import { complex, element, schema, sequence } from "../xsd/schemas.js";

const { CODES } = await importSource("js/base/code.ts");

/** Gives a function that makes the call with one more option, which may lie inside another: "hierarchy.recordTypes". */
const calling =
  (call, source, options) =>
  async (more = {}) => {
    const changes = Object.entries(more).map(([path, value]) => {
      const [name, inner] = path.split(".");
      return [name, inner ? { ...options[name], [inner]: value } : value];
    });
    const given = Object.entries({ ...options, ...Object.fromEntries(changes) }).filter(
      ([, value]) => value !== undefined,
    );
    const result = await call(typeof source === "function" ? await source() : source, Object.fromEntries(given));
    return result.toArray?.() ?? result.blob?.() ?? result;
  };
const csv = (source, options) => calling(readCsv, source, options);
const xml = (source, options) => calling(xmlToCsv, source, options);
const mapped = (table, options) => calling(generateXml, table, { root: "r", ...options });
const typed = (type) => ({ overrides: { a: { type } } });
const shaped = (content) => ({ schemas: { "s.xsd": schema(complex("r", content)) } });

const MANY = 'type="xs:string" maxOccurs="unbounded"';
const TWO = "<r><i><a>1</a><b>2</b></i><i><a>3</a><b>4</b></i></r>";
const DTD = '<!DOCTYPE r SYSTEM "r.dtd"><r><i>&nbsp;</i><i>b</i></r>';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const checking = (test, options) =>
  calling(validateXml, "<a/>", { rules: { "r.sch": schematron(pattern(rule("a", assertion(test)))) }, ...options });
const ordered = { style: "ordered", recordTypeField: 1 };
const LONG_CELL = `id,text\n1,${"x".repeat(40_000)}\n`;

/** A thousand types that each inherit a thousand elements. */
const VAST = schema(
  `<xs:complexType name="base">${sequence(times(1001, (at) => element(`e${at}`, 'type="xs:string" minOccurs="0"')))}</xs:complexType>` +
    times(
      1001,
      (at) =>
        `<xs:complexType name="t${at}"><xs:complexContent><xs:extension base="base"/></xs:complexContent></xs:complexType>`,
    ) +
    complex("r", sequence(element("a") + times(1001, (at) => element(`g${at}`, `type="t${at}" minOccurs="0"`)))),
);

/** As a browser answers for a redirect that it is not to follow. */
const redirecting = async (_, { redirect }) =>
  redirect === "manual" ? { type: "opaqueredirect" } : new Response("a,b\n1,2\n");

/** A remedy that changes more than its own option, as its effect says. */
class Together {
  constructor(options) {
    this.options = options;
  }
}
const SET_ASIDE = { onRejected: new Together({ onRejected() {}, onInvalidRow: "warn" }) };
const BY_FILTER = new Together({ columns: { id: "../id" }, filter: '[id] = "2"' });

/** A code, a call that fails with it, and what a user would give for each remedy that has no value. */
const CASES = [
  ["CSV_AMBIGUOUS_VALUE", csv("a;b\n1.200;x\n", typed("decimal"))],
  ["CSV_AMBIGUOUS_VALUE", csv("a;b\n01/02/65;x\n", typed("date"))],
  ["CSV_BAD_HEADING", csv("Title\n\na,b\n1,2\n", { headingLine: 2 })],
  ["CSV_BAD_VALUE", csv("a,b\n1,x\nN/A,y\n", typed("integer"))],
  ["CSV_BAD_VALUE", csv("a,b\n20260317,x\n", typed("date"))],
  [
    "CSV_MISSING_COLUMN",
    csv("a,b\n1,2\n", { requiredColumns: ["c"] }),
    { overrides: { a: { name: "c" } }, computed: { c: "[a]" } },
  ],
  ["CSV_BAD_VALUE", csv("a,b\n1,x\nx,y\n", typed("integer"))],
  [
    "ROW_INVALID",
    csv("a,b\n1,2\n", { validate: { "~standard": { version: 1, validate: () => ({ issues: [{ message: "no" }] }) } } }),
  ],
  [
    "CSV_ORPHAN_ROW",
    (more) =>
      calling(convert, ["H,a\nL,b\n", "L,b\nL,c\n"], { to: "jsonl", hierarchy: ordered })(more).catch((error) => {
        throw error.code === "FILE_FAILED" ? error.cause : error;
      }),
    { "hierarchy.recordTypes": [{ value: "H" }, { value: "L" }] },
  ],
  [
    "GENERATE_BAD_LINK",
    mapped("a\n1\n", {
      ...shaped(sequence(complex("g", sequence(element("b")), 'minOccurs="0"'))),
      links: { g: "a", "g/b": "a" },
    }),
    { when: new Together({ when: { g: "a" }, links: { "g/b": "a" } }) },
  ],
  [
    "LIMIT_BUFFERED_BYTES",
    csv(`a,b\n${times(3000, (at) => `${at},some text\n`)}`, { types: "detect", maxBufferedBytes: 20_000 }),
    { sampleRows: 10, maxBufferedBytes: 1e7 },
  ],
  [
    "LIMIT_EXPANSION",
    csv(() => toZip([{ name: "a.csv", data: `a,b\n1,2\n3,4\n${`5,${"x".repeat(2 ** 20)}\n`.repeat(66)}` }]).blob(), {
      maxExpansion: 1,
      dataEndLine: 2,
    }),
    { maxExpansion: 1000 },
  ],
  ["LIMIT_MAPPING", mapped("a,b\n1,2\n", { schemas: { "s.xsd": VAST }, links: { a: "a" }, autoLink: true })],
  [
    "LIMIT_RECORD_TYPES",
    csv(
      times(1001, (at) => `${at},H\n`),
      { hierarchy: ordered },
    ),
    { "hierarchy.recordTypeField": 2 },
  ],
  ["LIMIT_RULE_STEPS", checking("every $a in 1 to 99, $b in 1 to 49 satisfies $a + $b", { maxRuleSteps: 10_000 })],
  [
    "LIMIT_TABLES",
    calling(xmlToTables, `<a><i>1</i><i>2</i><b>${times(1000, (at) => `<t${at}/><t${at}/>`)}</b></a>`),
    { tables: { items: { nodePath: "//i" } }, ignorePaths: "//b" },
  ],
  [
    "OPTION_BAD_PATH",
    calling(writeXml, "a,b\n1,2\n", { columns: { a: "@xmlns" } }),
    { namespaces: new Together({ namespaces: { "": "urn:p" }, columns: undefined }) },
  ],
  [
    "OPTION_UNKNOWN",
    csv("a;b\n1;2\n", { delimeter: ";" }),
    { delimiter: new Together({ delimiter: ";", delimeter: undefined }) },
  ],
  [
    "RULES_MISSING_FILE",
    checking("document('codes.xml')"),
    { rules: { "r.sch": schematron(pattern(rule("a", assertion("document('codes.xml')")))), "codes.xml": "<codes/>" } },
  ],
  ["SOURCE_FORMAT", csv("<note> a,b\n1,2\n")],
  [
    "SOURCE_HTTP_REDIRECT",
    (more) =>
      readCsv(fromUrl("http://127.0.0.1/a.csv", { fetch: redirecting, headers: { "x-key": "k" }, ...more })).toArray(),
  ],
  [
    "XML_CONDITION_UNDECIDED",
    xml("<d><s><id>1</id><r/></s><s><id>2</id><r/></s></d>", { nodePath: "//r", columns: '/d/s[id="2"]/id' }),
    { columns: BY_FILTER, filter: BY_FILTER },
  ],
  ["XML_UNDEFINED_ENTITY", xml(DTD.replace("nbsp", "firm")), { dtd: '<!ENTITY firm "Mill">' }],
  ["XML_UNDEFINED_ENTITY", xml("<r><i>&firm;</i><i>b</i></r>"), { dtd: '<!ENTITY firm "Mill">' }],
  ["CSV_ROW_WIDTH", csv("a,b\n1,2\n3,4\n5\n6,7\n", { raggedRight: false })],
  ["CSV_UNCLOSED_QUOTE", csv('a,b\n1,"x\n2,y\n', { onInvalidRow: "warn" })],
  [
    "CSV_UNKNOWN_RECORD_TYPE",
    csv("H,a\nL,b\n", { hierarchy: { style: "ordered", recordTypeField: 1, recordTypes: [{ value: "H" }] } }),
    { "hierarchy.recordTypes": [{ value: "H" }, { value: "L", parent: "H" }] },
  ],
  ["FORMULA_BAD_VALUE", csv("a;b\n1.200;x\n", { computed: { c: "[a] * 2" } })],
  ["FORMULA_MISSING_PARAM", csv("a,b\n1,2\n", { computed: { c: 'PARAM("p")' } })],
  [
    "GENERATE_BAD_GROUPING",
    mapped("a\n1\n", { ...shaped(sequence(element("a"))), links: { a: "a" }, rowElement: "a" }),
    { documents: "row" },
  ],
  ["GENERATE_BAD_PATH", mapped("a\n1\n", { links: { "p:a": "a" } }), { namespaces: { p: "urn:p" } }],
  [
    "GENERATE_BAD_ROW",
    (more) => writeCsv([...Array.from({ length: 10_001 }, () => ({ a: 1 })), { b: 2 }].values(), more).text(),
    { fields: [{ name: "a" }, { name: "b" }] },
  ],
  [
    "GENERATE_BAD_VALUE",
    mapped("a;b\n1.200;x\n", { ...shaped(sequence(element("a", 'type="xs:decimal"'))), links: { a: "a" } }),
  ],
  ["GENERATE_BLANK_ITEM", mapped("a,b\nx,1\n,2\n", { documents: { by: "a" }, rowElement: "b", links: { b: "b" } })],
  ["GENERATE_ROWS_DISAGREE", mapped("a\n1\n2\n", { links: { a: "a" } }), { documents: "row", rowElement: "a" }],
  [
    "GENERATE_ROW_ELEMENT",
    mapped("a,b\n1,2\n", { ...shaped(sequence(element("a", MANY), element("b", MANY))), links: { a: "a", b: "b" } }),
    { rowElement: "a" },
  ],
  [
    "GENERATE_TYPE_MISMATCH",
    mapped("a\n1\n", {
      ...shaped(sequence(element("a", 'type="xs:int"'))),
      links: { a: "a" },
      ...typed("time"),
      onInvalidRow: "warn",
    }),
    typed("integer"),
  ],
  ["GENERATE_UNLINKED_ITEM", mapped("a\n1\n", { ...shaped(sequence(element("a"))), links: {} }), { links: { a: "a" } }],
  ["LIMIT_ATTRIBUTES", xml('<r><i a="" b="" c="1"/><i a="2"/></r>', { maxAttributes: 2 }), { maxAttributes: 3 }],
  ["LIMIT_COLUMNS", csv("a,b,c\n1,2,3\n", { maxColumns: 2 }), { maxColumns: 3 }],
  ["LIMIT_DEPTH", xml(TWO, { maxDepth: 2 }), { maxDepth: 3 }],
  ["LIMIT_RECORD_BYTES", csv(`a,b\n1,${"x".repeat(5000)}\n`, { maxRecordBytes: 1024 }), { maxRecordBytes: 10_000 }],
  ["OPTION_INVALID", calling(writeXml, "a,b\n1,2\n", { columns: { a: "p:a" } }), { namespaces: { p: "urn:p" } }],
  ["OPTION_INVALID", calling(convert, TWO, { to: "xlsx", includeMapping: true })],
  ["OUTPUT_ENCODING", calling(convert, "a,b\nŁeba,1\n", { to: "csv", outputEncoding: "windows-1252" })],
  ["SOURCE_ENCODING", csv(Buffer.from("a,b\nM\xFCller,1\n", "latin1")), { encoding: "windows-1252" }],
  [
    "XLSX_NO_SHEET",
    csv(() => writeXlsx([{ a: 1 }], { sheetName: "Data" }).blob(), { sheet: "Other" }),
    { sheet: "Data" },
  ],
  ["XLSX_TOO_LARGE", calling(convert, LONG_CELL, { to: "xlsx" })],
  ["XLSX_TOO_LARGE", calling(writeXlsx, LONG_CELL)],
  ["XLSX_TOO_LARGE", calling(convert, `${times(16_384, (at) => `c${at},`)}d\n`, { to: "xlsx", maxColumns: 20_000 })],
  ["XLSX_NO_RANGE", csv(() => writeXlsx([{ a: 1, b: 2 }]).blob(), { range: "Sales" }), { range: "A1:B2" }],
  ["XML_NOT_AN_ARRAY", calling(readXml, "<r><i><a>1</a><a>2</a></i></r>", { nodePath: "//i", arrays: [] })],
  ["XML_ROOT_IGNORED", xml(TWO, { ignorePaths: "/r" }), { ignorePaths: [] }],
  ["XML_SYNTAX", xml("<r><i>a & b</i><i>c</i></r>")],
  ["XML_UNDEFINED_ENTITY", xml(DTD), { dtd: '<!ENTITY nbsp " ">' }],
  [
    "XSD_ROOT",
    calling(generateXml, "a\n1\n", { schemas: { "s.xsd": schema(element("r") + element("s")) }, links: { ".": "a" } }),
    { root: "r" },
  ],
  ["ZIP_MANY_MEMBERS", csv(() => toZip(["1.csv", "2.csv"].map((name) => ({ name, data: "a,b\n1,2\n" }))).blob())],
];

/** core/isolation.test.js tries this one's, in a process with little memory. */
const TRIED_ELSEWHERE = "LIMIT_MEMORY";

test.each(CASES)("%s", async (code, run, answers = {}) => {
  const { code: raised, remedies } = await failureOf(run());
  expect([raised, remedies.length > 0]).toEqual([code, true]);
  // The first remedy loses no row.
  expect(remedies[0].option).not.toBe("onInvalidRow");
  for (const { option, value = answers[option] ?? SET_ASIDE[option] } of remedies) {
    expect([option, value]).not.toEqual([option, undefined]);
    await run(value instanceof Together ? value.options : { [option]: value });
  }
});

test.each(['<?xml version="1.0"\x01?><r/>', "<?p\x01 x?><r/>", DTD.replace("nbsp", "firm")])(
  "repair is not offered for %j, which it cannot help",
  async (text) => {
    expect((await failureOf(xml(text)())).remedies.map(({ option }) => option)).not.toContain("repair");
    await failureOf(xml(text, { repair: true })());
  },
);

test("every error that is raised with a remedy has a case", () => {
  const sources = ["cpp", "js"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => /\.(cpp|h|ts)$/.test(name))
      .map((name) => readFileSync(join(root, folder, name), "utf8")),
  );
  // Only a remedy in the same statement as its code can be seen.
  const statements = sources.flatMap((source) => source.split(/;\n/)).filter((each) => /Remedy\(|effect:/.test(each));
  const codes = new Set(statements.flatMap((each) => each.match(/(?<=")[A-Z]+_[A-Z_]+(?=")/g) ?? []));
  const tried = new Set([...CASES.map(([code]) => code), TRIED_ELSEWHERE]);
  expect([...codes].filter((code) => CODES[code] === "error" && !tried.has(code))).toEqual([]);
});
