// LibreOffice Calc as the judge of seeded tables, both ways. Its flat XML format stands for what it sees.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCsv, writeXlsx } from "rowtree";
import { SaxesParser } from "saxes";
import { folderWith } from "../support/index.js";
import { bytesOf } from "./support.js";

const PIECES = [
  ..."aZ09é荷&<>\"'=+-,;_ ".split(""),
  "😀",
  "007",
  "_x000D_",
  "_x005F_",
  "TRUE",
  "1.5",
  "2026-01-02",
  "#N/A",
  "\n",
];
const moment = fc.integer({ min: Date.UTC(1900, 2, 1) / 1000, max: Date.UTC(2200, 0, 1) / 1000 });
const spelled = (from, to) => moment.map((seconds) => new Date(seconds * 1000).toISOString().slice(from, to));
const withPoint = ([units, scale]) => String(Number(`${units}e-${scale}`));

/** Canonical values, by the type that rowtree gives them. */
const VALUES = {
  text: fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 8 }).map((text) => `${text}.`),
  integer: fc.integer({ min: -999_999_999_999_999, max: 999_999_999_999_999 }).map(String),
  decimal: fc.tuple(fc.integer({ min: -999_999_999_999_999, max: 999_999_999_999_999 }), fc.nat(6)).map(withPoint),
  boolean: fc.boolean().map(String),
  date: spelled(0, 10),
  dateTime: spelled(0, 19),
  time: spelled(11, 19),
};

const tables = fc.sample(
  fc.array(fc.constantFrom(...Object.keys(VALUES)), { minLength: 4, maxLength: 30, size: "max" }).chain((types) => {
    const row = fc.tuple(...types.map((type, at) => (at === 0 ? VALUES[type] : fc.option(VALUES[type], { nil: "" }))));
    return fc.record({ types: fc.constant(types), rows: fc.array(row, { minLength: 10, maxLength: 40 }) });
  }),
  { seed: 15, numRuns: 6 },
);

const headingsOf = ({ types }) => types.map((type, at) => `${type} ${at}`);
const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const DAY = "<number:day/><number:text>.</number:text><number:month/><number:text>.</number:text><number:year/>";
const CLOCK = "<number:hours/><number:text>:</number:text><number:minutes/>";
const STYLES = {
  date: `<number:date-style style:name="Ndate">${DAY}</number:date-style>`,
  dateTime: `<number:date-style style:name="NdateTime">${DAY}<number:text> </number:text>${CLOCK}</number:date-style>`,
  time: `<number:time-style style:name="Ntime">${CLOCK}</number:time-style>`,
  boolean: '<number:boolean-style style:name="Nboolean"><number:boolean/></number:boolean-style>',
  decimal: `<number:number-style style:name="Ndecimal"><number:number number:decimal-places="2" number:grouping="true"/>
    <number:text> days</number:text></number:number-style>`,
};

function calcCell(type, value) {
  if (value === "") return "<table:table-cell/>";
  const lines = value.split("\n").map((line) => `<text:p>${escaped(line).replaceAll(" ", "<text:s/>")}</text:p>`);
  if (type === "text") return `<table:table-cell office:value-type="string">${lines.join("")}</table:table-cell>`;
  const kind = { boolean: "boolean", date: "date", dateTime: "date", time: "time" }[type];
  const stored = type === "time" ? value.replace(/(.*):(.*):(.*)/, "PT$1H$2M$3S") : value;
  const attributes = `office:value-type="${kind ?? "float"}" office:${kind ? `${kind}-` : ""}value="${stored}"`;
  return `<table:table-cell ${attributes}${type in STYLES ? ` table:style-name="${type}"` : ""}/>`;
}

function calcDocument(table) {
  const uris = { office: "office", table: "table", text: "text", style: "style", number: "datastyle" };
  const declared = Object.entries(uris).map(
    ([prefix, uri]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${uri}:1.0"`,
  );
  const styles = Object.entries(STYLES).map(
    ([type, format]) =>
      `${format}<style:style style:name="${type}" style:family="table-cell" style:data-style-name="N${type}"/>`,
  );
  const rows = [
    headingsOf(table).map((heading) => calcCell("text", heading)),
    ...table.rows.map((row) => row.map((value, at) => calcCell(table.types[at], value))),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${declared.join(" ")} office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
    <office:automatic-styles>${styles.join("")}</office:automatic-styles><office:body><office:spreadsheet><table:table>
    ${rows.map((cells) => `<table:table-row>${cells.join("")}</table:table-row>`).join("")}
    </table:table></office:spreadsheet></office:body></office:document>`;
}

/** The filled cells of each row, as "column kind value". */
function seenByCalc(document) {
  const rows = [];
  let [column, cell, lines, isInLine] = [0, {}, [], false];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "table:table-row") [column] = [0, rows.push([])];
    if (name === "table:table-cell") [cell, lines] = [attributes, []];
    if (name === "text:p") isInLine = lines.push("") > 0;
    if (name === "text:s") lines[lines.length - 1] += " ".repeat(attributes["text:c"] ?? 1);
  });
  parser.on("text", (text) => isInLine && (lines[lines.length - 1] += text));
  parser.on("closetag", ({ name }) => {
    if (name === "text:p") isInLine = false;
    if (name !== "table:table-cell") return;
    // Calc holds a workbook's boolean as a formula.
    const truth = /^of:=(TRUE|FALSE)\(\)$/.exec(cell["table:formula"])?.[1].toLowerCase();
    if (truth) cell = { ...cell, "office:value-type": "boolean", "office:boolean-value": truth };
    const kind = cell["office:value-type"];
    const value =
      kind === "string" ? lines.join("\n") : (cell[`office:${kind}-value`] ?? String(Number(cell["office:value"])));
    const end = column + Number(cell["table:number-columns-repeated"] ?? 1);
    for (; kind && column < end; column++) rows.at(-1).push(`${column} ${kind} ${value}`);
    column = end;
  });
  parser.write(document).close();
  return rows.filter((cells) => cells.length > 0);
}

function expectedInCalc(types, row) {
  return row.flatMap((value, at) => {
    const kind = { text: "string", integer: "float", decimal: "float", dateTime: "date" }[types[at]] ?? types[at];
    const stored = kind === "time" ? value.replace(/(.*):(.*):(.*)/, "PT$1H$2M$3S") : value;
    return value === "" ? [] : `${at} ${kind} ${kind === "date" ? stored.replace("T00:00:00", "") : stored}`;
  });
}

const folder = folderWith();
const pathOf = (name) => join(folder, name);

function convert(names, format) {
  const profile = `-env:UserInstallation=${pathToFileURL(pathOf("profile")).href}`;
  return promisify(execFile)("soffice", [profile, "--headless", "--convert-to", format, ...names], { cwd: folder });
}

beforeAll(async () => {
  for (const [at, table] of tables.entries()) {
    const headings = headingsOf(table);
    const objects = table.rows.map((row) => Object.fromEntries(row.map((value, column) => [headings[column], value])));
    const fields = headings.map((name, column) => ({ name, type: table.types[column] }));
    writeFileSync(pathOf(`ours${at}.xlsx`), await bytesOf(writeXlsx(objects, { fields })));
    writeFileSync(pathOf(`theirs${at}.fods`), calcDocument(table));
  }
  await convert(
    tables.map((_, at) => `ours${at}.xlsx`),
    "fods",
  );
  await convert(
    tables.map((_, at) => `theirs${at}.fods`),
    "xlsx",
  );
}, 300_000);

test.each([...tables.keys()])("Calc reads our workbook of table %d right", (at) => {
  const table = tables[at];
  expect(seenByCalc(readFileSync(pathOf(`ours${at}.fods`), "utf8"))).toEqual([
    headingsOf(table).map((heading, column) => `${column} string ${heading}`),
    ...table.rows.map((row) => expectedInCalc(table.types, row)),
  ]);
});

test.each([...tables.keys()])("we read Calc's workbook of table %d right", async (at) => {
  const records = await readCsv(readFileSync(pathOf(`theirs${at}.xlsx`))).toArray();
  expect(Object.keys(records[0])).toEqual(headingsOf(tables[at]));
  expect(records.map((record) => Object.values(record))).toEqual(tables[at].rows);
});
