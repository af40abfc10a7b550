import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { csvToXml, fromZip, readCsv, xmlToTables } from "rowtree";
import { failureOf, folderWith, inChunks, rowtree } from "../support/index.js";
import { bytesOf, unzip } from "../workbook/support.js";
import { parseCsv, times } from "./converting.js";

/** { tables: { name: lines }, report, warnings } */
async function convert(source, options) {
  const warnings = [];
  const conversion = xmlToTables(source, { ...options, onWarning: (entry) => warnings.push(entry) });
  const tables = {};
  for (const [name, csv] of Object.entries(await unzip(await bytesOf(conversion))))
    tables[name] = csv.split("\r\n").slice(0, -1);
  return { tables, report: await conversion.report, warnings };
}

const FARM =
  '<farm by="Ada"><barn n="1"><cow>Bel</cow><cow>Dot</cow><roof>tin</roof></barn><barn n="2"><cow>Eve</cow></barn><town>Vik</town></farm>';

describe("related tables", () => {
  test.each([FARM, inChunks(FARM)])("hold the root and each element that repeats", async (source) => {
    const { tables, report, warnings } = await convert(source);
    expect(Object.entries(tables)).toEqual([
      ["farm.csv", ["_id,by,town", "1,Ada,Vik"]],
      ["barn.csv", ["_id,_parent,n,roof", "1,1,1,tin", "2,1,2,"]],
      ["cow.csv", ["_id,_parent,cow", "1,1,Bel", "2,1,Dot", "3,2,Eve"]],
    ]);
    expect([report.rowsWritten, warnings]).toEqual([6, []]);
    expect(report.tables[2]).toEqual({
      name: "cow",
      nodePath: "/farm/barn/cow",
      columns: [{ heading: "cow", path: "." }],
      rowsWritten: 3,
    });
  });

  test("are named by as much of their path as tells them apart", async () => {
    const { tables } = await convert("<a><b><n/><n/></b><c><N/><N/><_id>x</_id></c><_id>y</_id></a>");
    expect(Object.keys(tables)).toEqual(["a.csv", "b_n.csv", "c_N.csv"]);
    expect(tables["a.csv"]).toEqual(["_id,c/_id,./_id", "1,x,y"]);
  });

  test("number their rows on through several files, without those of a bad one", async () => {
    const files = [FARM, FARM.slice(0, -9), FARM].map((data, at) => ({ name: `${at}.xml`, data }));
    const { tables, report } = await convert(files, { includeInputFile: true, allow: ["FILE_FAILED"] });
    expect(tables["barn.csv"].slice(3)).toEqual(["3,2,1,tin,2.xml", "4,2,2,,2.xml"]);
    expect(report.mapping).toBeUndefined();
  });

  test("come with a mapping, in the document's order", async () => {
    const xml = '<a xmlns="u" xmlns:p="v"><r><x>1</x><z/></r><r><x>2</x><p:y k="3"/><z>4</z></r></a>';
    const { mapping } = (await convert(xml)).report;
    expect(mapping).toMatchObject({
      root: "a",
      namespaces: { "": "u", p: "v" },
      keepEmpty: ["r/z"],
      tables: { r: { parent: "main", rowElement: "r" } },
    });
    expect(Object.entries(mapping.links)).toEqual([
      ["r/x", "r.x"],
      ["r/p:y/@k", "r.p:y/@k"],
      ["r/z", "r.z"],
    ]);
  });

  test.each([
    ["<a><p>'=x</p><p>'tis</p></a>", "guard of a formula"],
    [`<a k="'+44 20"/>`, "guard of a formula"],
    ["<a><p>x;<![CDATA[']]>=1</p></a>", "guard of a formula"],
  ])("stop where the mapping cannot bring %s back", async (xml, cause) => {
    const error = await failureOf(convert(xml, { includeMapping: true }));
    expect(error).toMatchObject({ code: "XML_NO_WAY_BACK", reason: expect.stringContaining(cause) });
  });

  test.each([{ format: "xlsx" }, { escapeFormulas: false }])("keep an apostrophe with %j", async (options) => {
    const xml = "<a><p>'=x</p><p>x;'=1</p></a>";
    const tables = xmlToTables(xml, { ...options, failOnWarning: true });
    const file = await tables.blob();
    expect(await csvToXml(file, { layout: "mapped", ...(await tables.report).mapping }).text()).toContain(xml);
  });

  test("are limited in number", async () => {
    const xml = `<a>${times(1000, (at) => `<t${at}/><t${at}/>`)}</a>`;
    expect((await failureOf(xmlToTables(xml).blob())).code).toBe("LIMIT_TABLES");
  });

  test("hold every value in exactly one cell, under its own parent's row", async () => {
    const name = fc.constantFrom("a", "b", "p:a");
    const element = (content) =>
      fc
        .tuple(name, fc.constantFrom("", ' a="#"', ' a="#" p:b="#"'), content)
        .map(([tag, pairs, inside]) => `<${tag}${pairs}>${String(inside)}</${tag}>`);
    const below = (content) =>
      fc.oneof(
        fc.constantFrom("#", ""),
        fc.array(element(content), { maxLength: 4 }).map((list) => list.join("")),
      );
    const property = fc.asyncProperty(below(below(below(fc.constant("#")))), async (inside) => {
      let count = 0;
      const xml = `<top xmlns:p="u">${inside.replaceAll("#", () => `v${++count}`)}</top>`;
      const { tables, report } = await convert(xml);
      const cells = Object.values(tables).flatMap((lines) => lines.slice(1).flatMap((line) => line.split(",")));
      const values = cells.filter((cell) => !/^(\d*|true)$/.test(cell));
      const numbers = values.map((value) => Number(value.slice(1))).toSorted((a, b) => a - b);
      expect(numbers).toEqual(Array.from({ length: count }, (_, at) => at + 1));
      for (const [table, { parent }] of Object.entries(report.mapping.tables)) {
        const parents = tables[`${parent === "main" ? "top" : parent}.csv`].length - 1;
        for (const line of tables[`${table}.csv`].slice(1))
          expect(Number(line.split(",")[1])).toBeLessThanOrEqual(parents);
      }
    });
    await fc.assert(property, { seed: 20_261_226, numRuns: 60 });
  });
});

describe("chosen tables", () => {
  const tables = {
    Barns: { nodePath: "//barn", columns: { No: "@n", By: "../@by" }, computed: { Next: "[No] + 1" } },
    "../Cows": { nodePath: "//cow", columns: { Barn: "../@n", Name: "." } },
  };

  test("are filled together, each with its own options and a harmless name", async () => {
    expect((await convert(inChunks(FARM), { tables })).tables).toEqual({
      "Barns.csv": ["No,By,Next", "1,Ada,2", "2,Ada,3"],
      "_._Cows.csv": ["Barn,Name", "1,Bel", "1,Dot", "2,Eve"],
    });
  });

  test("may be the sheets of a workbook", async () => {
    const workbook = await xmlToTables(FARM, { format: "xlsx", types: "detect" }).blob();
    expect((await readCsv(workbook, { sheet: "barn", types: "detect" }).toArray())[1]).toEqual({
      _id: 2,
      _parent: 1,
      n: 2,
      roof: "",
    });
  });
});

test("the command writes a folder or a zip, and saves the mapping", async () => {
  const cwd = folderWith({ "farm.xml": FARM });
  expect(rowtree(["xml-to-tables", "farm.xml", "-o", "out", "--save-definition", "back.json"], { cwd }).status).toBe(0);
  expect(readdirSync(join(cwd, "out")).toSorted()).toEqual(["barn.csv", "cow.csv", "farm.csv"]);
  expect(parseCsv(readFileSync(join(cwd, "out/cow.csv"), "utf8"))[3]).toEqual(["3", "2", "Eve"]);
  expect(JSON.parse(readFileSync(join(cwd, "back.json"), "utf8"))).toMatchObject({ root: "farm" });
  expect(rowtree(["xml-to-tables", "farm.xml", "-o", "out.zip"], { cwd }).status).toBe(0);
  expect(await fromZip(readFileSync(join(cwd, "out.zip")))).toHaveLength(3);
});

test.each(["zip", "xlsx"])("the mapping rebuilds the document from a %s, with no warning", async (format) => {
  const conversion = xmlToTables(FARM, { format });
  const tables = await conversion.blob();
  const back = csvToXml(tables, { ...(await conversion.report).mapping, layout: "mapped", failOnWarning: true });
  expect((await back.text()).replace(/^<\?.*?\?>|\n\s*/g, "")).toBe(FARM);
});

test.each(["zip", "xlsx"])("includeMapping puts the mapping in the %s, however long it is", async (format) => {
  const leaves = Array.from({ length: 900 }, (_, at) => `<a-rather-long-name-${at}>1</a-rather-long-name-${at}>`);
  const xml = `<a><b>${leaves.join("")}</b><b>${leaves.join("")}</b></a>`;
  const conversion = xmlToTables(xml, { format, includeMapping: true });
  const tables = await bytesOf(conversion);
  const json =
    format === "zip"
      ? (await unzip(tables))["rowtree_mapping.json"]
      : (await readCsv(tables, { sheet: "rowtree mapping" }).toArray()).flatMap(Object.values).join("");
  expect(json.length).toBeGreaterThan(32_767);
  expect(JSON.parse(json)).toEqual((await conversion.report).mapping);
  expect(await csvToXml(tables, { ...JSON.parse(json), layout: "mapped", failOnWarning: true }).text()).toContain(xml);
});

test("includeMapping is a loss when there is no mapping, and leaves a table of its name alone", async () => {
  const options = {
    includeMapping: true,
    allow: ["XML_NO_WAY_BACK"],
    tables: { "rowtree mapping": { nodePath: "//cow" } },
  };
  const { tables, warnings } = await convert(FARM, options);
  expect(Object.keys(tables)).toEqual(["rowtree_mapping.csv"]);
  expect(warnings.map(({ code }) => code)).toEqual(["XML_NO_WAY_BACK"]);
});
