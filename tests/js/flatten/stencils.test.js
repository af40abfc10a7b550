// A file that comes whole is read by stencils from its third record on. One that comes bytewise never is.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { fromZip, inspectXml, readCsv, readXml, xmlToCsv, xmlToTables } from "rowtree";
import { inChunks } from "../support/index.js";
import { convertOnce, linesOf, times } from "./converting.js";

const SETTINGS = { seed: 20_261_231, numRuns: 60 };
const HOLE = "\0";

/** Each `HOLE` takes a value. */
const SHAPES = [
  `<r n="${HOLE}"><a>${HOLE}</a><b k='${HOLE}'>${HOLE}</b></r>`,
  `<r n="${HOLE}"><a>${HOLE}</a></r>`,
  `<r n="${HOLE}">\r\n <a>\r\n  <c>${HOLE}</c>\r\n </a>\r\n</r>`,
  `<r n = "${HOLE}" m="${HOLE}" />`,
  `<r><a/><b k="x">${HOLE}</b><b k="y">${HOLE}</b><b k="${HOLE}">${HOLE}</b></r >`,
  `<r><a><![CDATA[${HOLE}]]></a></r>`,
  `<r><a>${HOLE}<i>${HOLE}</i></a></r>`,
  `<r><a>${HOLE}</a><!-- note --></r>`,
  `<r xmlns="urn:r"><a xmlns:p="urn:q" p:k="${HOLE}">${HOLE}</a></r>`,
  `<r><p:a>${HOLE}</p:a><l><s>${HOLE}</s><s>${HOLE}</s><s>${HOLE}</s><s>${HOLE}</s></l></r>`,
  `<r>${HOLE}</r>`,
  `<rr n="${HOLE}"><a>${HOLE}</a></rr>`,
  `<h>${HOLE}</h>`,
  `</g><g xmlns:p="urn:other">`,
  "</g><g>",
];
const PLAIN = [
  "",
  "x",
  "y",
  "1",
  "é🦊",
  "longer than two vectors of sixteen bytes",
  " a",
  "a|b",
  ">",
  "]",
  "\uFFFD",
  "=1",
];
const SPECIAL = [" ", "\n", "a\r\nb", "a\rb", "a\tb", "&amp;", "&apos;", "&#32;", "&#x1F98A;", "&e;", "&m;"];
const WRONG = ["<", "&", "&#0;", "]]>", "\u0001", "\uFFFF", '"', "'"];

const OPTIONS = [
  {},
  { nodePath: "//r" },
  { nodePath: "/d/g/*", includeRecordName: true },
  { nodePath: "//r", columns: ["@n", "a"] },
  { nodePath: "//r", columns: ["@n", "../h"], contextPaths: "//h" },
  { nodePath: "//r", columns: ['b[@k="x"]', "b[2]"] },
  { nodePath: '//r[@n="x"]' },
  { nodePath: "//r", explode: "b" },
  { nodePath: "//r", repeated: "columns" },
  { nodePath: "//r", pivot: [{ path: "b", key: "@k" }] },
  { nodePath: "//r", pivot: [{ path: "b", key: "." }] },
  { nodePath: "//s" },
  { nodePath: "//r", maxRecordBytes: 90 },
  { nodePath: "//r", repair: true },
];

function documents(pieces) {
  const value = fc.oneof(
    { weight: 60, arbitrary: fc.constantFrom(...PLAIN) },
    { weight: 12, arbitrary: fc.constantFrom(...SPECIAL) },
    { weight: Math.min(pieces.length, 2), arbitrary: fc.constantFrom("", ...pieces) },
  );
  const values = fc.array(value, { minLength: 5, maxLength: 5 });
  return fc
    .subarray(SHAPES, { minLength: 1, maxLength: 3 })
    .chain((shapes) =>
      fc.array(fc.tuple(fc.constantFrom(SHAPES[0], ...shapes), values), { minLength: 12, maxLength: 24 }),
    )
    .map((records) => records.map(([shape, given]) => filled(shape, given)).join("\n  "))
    .map((body) => `<!DOCTYPE d [<!ENTITY e "v"><!ENTITY m "">]><d xmlns:p="urn:p"><g>${body}</g></d>`);
}

function filled(shape, values) {
  let at = 0;
  return shape.replaceAll(HOLE, () => values[at++]);
}

async function outcome(run, source) {
  const warnings = [];
  try {
    return { result: await run(source, (entry) => warnings.push(entry)), warnings };
  } catch (error) {
    return { error: error.message, code: error.code };
  }
}

function expectSameBothWays(arbitrary, run) {
  const property = fc.asyncProperty(arbitrary, fc.constantFrom(...OPTIONS), async (xml, options) => {
    const job = (source, onWarning) => run(source, { ...options, onWarning });
    const whole = await outcome(job, Buffer.from(xml));
    expect(whole).toEqual(await outcome(job, inChunks(xml)));
    expect(whole.code ?? "").not.toMatch(/^OPTION/);
  });
  return fc.assert(property, SETTINGS);
}

test("xmlToCsv gives the same rows and warnings by stencils as by events", () =>
  expectSameBothWays(documents([]), (source, options) => xmlToCsv(source, options).text()));

test("a fault in a value is the same error, at the same place", () =>
  expectSameBothWays(documents(WRONG), (source, options) => xmlToCsv(source, options).text()));

test("inspectXml counts the same", () =>
  expectSameBothWays(documents([]), async (source, options) => {
    const { candidates } = await inspectXml(source, { ...options, sampleBytes: "all", previewRows: 30 });
    return candidates;
  }));

test("a rejected record has the same line", () =>
  expectSameBothWays(documents([]), (source, { onWarning }) =>
    readXml(source, {
      nodePath: "//r",
      columns: { n: "@n" },
      overrides: { n: { type: "integer" } },
      onInvalidRow: "warn",
      onWarning,
    }).toArray(),
  ));

test("related tables and their way back are the same", () =>
  expectSameBothWays(documents([]), async (source, { onWarning }) => {
    const conversion = xmlToTables(source, { onWarning });
    const tables = [];
    for (const member of await fromZip(await conversion.blob())) tables.push(await readCsv(member).toArray());
    return { tables, mapping: (await conversion.report).mapping };
  }));

test("the same markup is not taken for the same record in another namespace scope", async () => {
  const group = (uri) => `<g xmlns:p="${uri}">${times(6, () => "<r><p:a>1</p:a></r>")}</g>`;
  const options = { nodePath: "//r", columns: { a: "q:a" }, namespaces: { q: "urn:1" } };
  const lines = await linesOf(`<d>${group("urn:1")}${group("urn:2")}</d>`, options);
  expect(lines).toEqual(["a", ...Array(6).fill("1"), ...Array(6).fill('""')]);
});

test("the limit on depth holds for records like earlier ones", async () => {
  const records = times(6, () => "<r><a>1</a></r>");
  const deep = `<d>${records}<g><r/>${records}</g></d>`;
  const options = { nodePath: "//r", columns: ["a"], maxDepth: 3 };
  await expect(convertOnce(Buffer.from(deep), options)).rejects.toMatchObject({ code: "LIMIT_DEPTH" });
});

test("records keep the context of their own group, once the listing of paths has ended", async () => {
  const group = (at) => `<g><h>${at}</h>${times(6, (number) => `<r n="${number}"/>`)}</g>`;
  const xml = `<d><r n="first">${"<a/>".repeat(20_000)}</r>${times(3, group)}</d>`;
  const { csv } = await convertOnce(xml, { nodePath: "//r", columns: { n: "@n", h: "../h" } });
  expect(csv).toBe(`n,h\r\nfirst,\r\n${times(18, (at) => `${at % 6},${Math.floor(at / 6)}\r\n`)}`);
});
