import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { csvToXml } from "rowtree";
import { SaxesParser } from "saxes";
import { convertOnce, parseCsv } from "./converting.js";

const SETTINGS = { seed: 20_240_305, numRuns: 150 };
const NAMESPACES = { p: "urn:p" };

/** Any character that XML 1.0 allows, and often one that means something in XML or CSV. */
const character = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...Array.from("a1 \t\r\n\"',;|<>&]=-#\u0085\u2028\uFEFFé🦊")) },
  fc
    .oneof(
      fc.integer({ min: 0x20, max: 0xd7_ff }),
      fc.integer({ min: 0xe0_00, max: 0xff_fd }),
      fc.integer({ min: 0x1_00_00, max: 0x10_ff_ff }),
    )
    .map((code) => String.fromCodePoint(code)),
);
const text = (minLength) => fc.string({ unit: character, minLength, maxLength: 40, size: "small" });
const cuts = fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 1, maxLength: 5 });

async function* cutBy(sizes, content) {
  const bytes = Buffer.from(content);
  for (let at = 0, turn = 0; at < bytes.length; turn++) yield bytes.subarray(at, (at += sizes[turn % sizes.length]));
}

const escaped = (value) => value.replaceAll(/[&<>"\t\n\r]/g, (mark) => `&#${mark.codePointAt(0)};`);

function written({ name, attributes, content }) {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  const inside = Array.isArray(content) ? content.map(written).join("") : escaped(content);
  return `<${name}${pairs.join("")}>${inside}</${name}>`;
}

const documentOf = (records) => `<rows xmlns:p="urn:p">${records.map(written).join("\n")}</rows>`;

/** Records whose elements hold either text or elements. Without `mayRepeat`, siblings differ in name. */
function recordsOf(value, mayRepeat) {
  const attributes = fc.dictionary(fc.constantFrom("a", "id", "p:a"), value, { maxKeys: 2 });
  const listOf = (element) =>
    mayRepeat
      ? fc.array(element, { maxLength: 3 })
      : fc.uniqueArray(element, { selector: ({ name }) => name, maxLength: 4 });
  const element = (content) => fc.record({ name: fc.constantFrom("a", "b", "row", "p:a"), attributes, content });
  const top = element(fc.oneof(value, listOf(element(fc.oneof(value, listOf(element(value)))))));
  return fc.array(fc.record({ name: fc.constant("row"), attributes, content: listOf(top) }), {
    minLength: 1,
    maxLength: 4,
  });
}

/** For each record, its filled values in document order as [path, value]. Every element's step has its position. */
function leavesOf(xml) {
  const records = [];
  const open = [];
  const parser = new SaxesParser();
  const add = (path, value) => value !== "" && records.at(-1).push([path, value]);
  parser.on("opentag", ({ name, attributes }) => {
    const parent = open.at(-1);
    if (open.length === 1) records.push([]);
    parent?.children.push(name);
    const position = parent?.children.filter((child) => child === name).length;
    const path = open.length < 2 ? "" : `${parent.path}${name}[${position}]/`;
    if (parent) for (const [key, value] of Object.entries(attributes)) add(`${path}@${key}`, value);
    open.push({ path, children: [], text: "" });
  });
  parser.on("text", (piece) => open.length > 1 && (open.at(-1).text += piece));
  parser.on("closetag", () => add(open.at(-1).path.slice(0, -1), open.pop().text));
  parser.write(xml).close();
  return records;
}

const byPath = (records) => records.map((leaves) => Object.fromEntries(leaves));

test("any table survives CSV, records XML and CSV again", async () => {
  const table = fc.integer({ min: 1, max: 5 }).chain((width) => {
    const size = { minLength: width, maxLength: width };
    // Headings are trimmed and made distinct when they are read.
    const headings = fc.array(text(0), size).map((names) => names.map((name, at) => `${at}${name}.`));
    return fc.tuple(headings, fc.array(fc.array(text(0), size), { minLength: 1, maxLength: 6 }));
  });
  const property = fc.asyncProperty(table, cuts, async ([headings, rows], sizes) => {
    const lines = [headings, ...rows].map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(","));
    const options = { layout: "records", delimiter: ",", headerRows: 1, allowEmpty: true, keepEmptyRows: true };
    const there = csvToXml(cutBy(sizes, lines.join("\r\n")), options);
    const xml = await there.text();
    const back = { nodePath: "/rows/row", escapeFormulas: false };
    const chosen = await convertOnce(cutBy(sizes, xml), { ...back, columns: (await there.report).columns });
    expect(parseCsv(chosen.csv)).toEqual([headings, ...rows]);
    expect(parseCsv((await convertOnce(cutBy(sizes, xml), back)).csv).slice(1)).toEqual(rows);
  });
  await fc.assert(property, SETTINGS);
});

test("filled leaves without repeats survive XML, CSV and XML again", async () => {
  const property = fc.asyncProperty(recordsOf(text(1), false), cuts, async (records, sizes) => {
    const xml = documentOf(records);
    const { csv, report } = await convertOnce(cutBy(sizes, xml), { nodePath: "/rows/row", escapeFormulas: false });
    const options = { layout: "records", columns: report.columns, namespaces: NAMESPACES, keepEmptyRows: true };
    const again = await csvToXml(cutBy(sizes, csv), { ...options, delimiter: ",", headerRows: 1 }).text();
    expect(byPath(leavesOf(again))).toEqual(byPath(leavesOf(xml)));
  });
  await fc.assert(property, SETTINGS);
});

const withRepeats = recordsOf(fc.stringMatching(/^[a-z]{1,4}$/), true).map(documentOf);

test("numbered columns hold every value at its own path", async () => {
  const property = fc.asyncProperty(withRepeats, cuts, async (xml, sizes) => {
    const { csv, report } = await convertOnce(cutBy(sizes, xml), { nodePath: "/rows/row", repeated: "columns" });
    const paths = report.columns.map(({ path }) => path.replaceAll(/(?<=^|\/)[\w:]+(?=\/|$)/g, "$&[1]"));
    const filled = (row) =>
      row.map((cell, at) => [paths[at], cell]).filter(([, cell], at) => cell !== "" && !report.columns[at].holds);
    expect(byPath(parseCsv(csv).slice(1).map(filled))).toEqual(byPath(leavesOf(xml)));
  });
  await fc.assert(property, SETTINGS);
});

test("a joined cell holds every value of its path, in order", async () => {
  const property = fc.asyncProperty(withRepeats, cuts, async (xml, sizes) => {
    const { csv, report } = await convertOnce(cutBy(sizes, xml), { nodePath: "/rows/row" });
    const rows = parseCsv(csv).slice(1);
    for (const [at, leaves] of leavesOf(xml).entries()) {
      const expected = {};
      for (const [path, value] of leaves) (expected[path.replaceAll(/\[\d+\]/g, "")] ??= []).push(value);
      const cells = rows[at].map((cell, column) => [report.columns[column].path, cell.split(/[|[\]]/).filter(Boolean)]);
      expect(
        Object.fromEntries(cells.filter(([, values], column) => values.length > 0 && !report.columns[column].holds)),
      ).toEqual(expected);
    }
  });
  await fc.assert(property, SETTINGS);
});
