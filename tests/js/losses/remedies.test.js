// Each remedy of an error works when it is followed literally. Those of losses are tried in losses.test.js.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { convert, generateXml, readCsv, readXml, toZip, writeCsv, writeXlsx, writeXml, xmlToCsv } from "rowtree";
import { importSource } from "../../../scripts/lib/bundle.js";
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
    const result = await call(typeof source === "function" ? await source() : source, {
      ...options,
      ...Object.fromEntries(changes),
    });
    return result.toArray?.() ?? result.blob();
  };
const csv = (source, options) => calling(readCsv, source, options);
const xml = (source, options) => calling(xmlToCsv, source, options);
const mapped = (table, options) => calling(generateXml, table, { root: "r", ...options });
const typed = (type) => ({ overrides: { a: { type } } });
const shaped = (content) => ({ schemas: { "s.xsd": schema(complex("r", content)) } });

const MANY = 'type="xs:string" maxOccurs="unbounded"';
const TWO = "<r><i><a>1</a><b>2</b></i><i><a>3</a><b>4</b></i></r>";
const DTD = '<!DOCTYPE r SYSTEM "r.dtd"><r><i>&nbsp;</i><i>b</i></r>';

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

/** Errors that need a huge input, a server or two changes at once, or that are only ever raised as warnings. */
const UNTRIED = `CSV_ORPHAN_ROW GENERATE_BAD_LINK LIMIT_BUFFERED_BYTES LIMIT_EXPANSION LIMIT_MAPPING LIMIT_MEMORY
  LIMIT_RECORD_TYPES LIMIT_RULE_STEPS LIMIT_TABLES OPTION_BAD_PATH OPTION_UNKNOWN SOURCE_FORMAT SOURCE_HTTP_REDIRECT XML_CONDITION_UNDECIDED
  RULES_MISSING_FILE`.split(/\s+/);

test.each(CASES)("%s", async (code, run, answers = {}) => {
  const { code: raised, remedies } = await failureOf(run());
  expect([raised, remedies.length > 0]).toEqual([code, true]);
  for (const { option, value = answers[option] } of remedies) {
    expect([option, value]).not.toEqual([option, undefined]);
    await run({ [option]: value });
  }
});

test("every error that is raised with a remedy has a case, or is listed as untried", () => {
  const sources = ["cpp", "js"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((name) => /\.(cpp|h|ts)$/.test(name))
      .map((name) => readFileSync(join(root, folder, name), "utf8")),
  );
  // Only a remedy in the same statement as its code can be seen.
  const statements = sources.flatMap((source) => source.split(/;\n/)).filter((each) => /Remedy\(|effect:/.test(each));
  const codes = new Set(statements.flatMap((each) => each.match(/(?<=")[A-Z]+_[A-Z_]+(?=")/g) ?? []));
  const tried = new Set([...CASES.map(([code]) => code), ...UNTRIED]);
  expect([...codes].filter((code) => CODES[code] === "error" && !tried.has(code)).sort()).toEqual([]);
});
