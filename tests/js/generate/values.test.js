import { describe, expect, test } from "@jest/globals";
import {
  ANY,
  OPTIONAL,
  attribute,
  codesOf,
  element,
  generateAll,
  leaf,
  refusal,
  restricted,
  schema,
} from "./support.js";

const globals =
  restricted("code", "xs:string", '<xs:pattern value="[A-Z]{3}"/>') +
  restricted("bit", "xs:boolean", '<xs:pattern value="0|1"/>') +
  restricted("cents", "xs:decimal", '<xs:fractionDigits value="2"/>') +
  '<xs:simpleType name="when"><xs:union memberTypes="xs:date xs:dateTime"/></xs:simpleType>' +
  '<xs:simpleType name="amount"><xs:union memberTypes="xs:decimal xs:string"/></xs:simpleType>' +
  '<xs:simpleType name="numbers"><xs:list itemType="xs:decimal"/></xs:simpleType>';
const listOf = (type) => schema(element("r", [leaf("v", type, ANY)]) + globals);
const tableOf = (cells, delimiter = ",") =>
  [`v${delimiter}n`, ...cells.map((cell) => `"${cell}"${delimiter}1`)].join("\n");
const links = { v: "v" };

async function written(type, cells, options) {
  const { xml } = await generateAll(tableOf(cells), listOf(type), { links, ...options });
  return [...xml.matchAll(/<v>(.*?)<\/v>/gs)].map((match) => match[1]);
}

describe("a cell is read as its item's type", () => {
  test.each([
    ["xs:decimal", ["+1.50", "007", ".5"], {}, ["+1.50", "007", ".5"]],
    ["xs:decimal", ["1.200", "3,5", "1 000,25"], {}, ["1200", "3.5", "1000.25"]],
    ["xs:decimal", ["1,200.50", " 7 "], {}, ["1200.50", "7"]],
    ["xs:positiveInteger", ["1.200", "5,00"], { decimalMark: "," }, ["1200", "5"]],
    ["xs:decimal", ["1", "1.5", "1.23456"], { minDecimals: 2 }, ["1.00", "1.50", "1.23456"]],
    ["xs:decimal", ["1.25E+2", "1E-5", "0.05e2", "0E+3"], {}, ["125", "0.00001", "5", "0"]],
    ["amount", ["n/a", "1.200", "3,5"], {}, ["n/a", "1200", "3.5"]],
    ["xs:double", ["1,5E+6"], {}, ["1500000"]],
    ["xs:decimal", ["1.200"], { decimalMark: "." }, ["1.200"]],
    ["xs:int", ["1"], { minDecimals: 2 }, ["1"]],
    ["xs:double", ["1.5E3", "INF"], { minDecimals: 2 }, ["1.5E3", "INF"]],
    ["xs:boolean", ["TRUE", "0", "no"], {}, ["true", "0", "false"]],
    ["bit", ["true"], {}, ["1"]],
    ["xs:date", ["13/2/2027", "1/3/2027"], {}, ["2027-02-13", "2027-03-01"]],
    ["xs:date", ["1/3/2027", "2027-03-01"], { dateFormat: "M/d/yyyy" }, ["2027-01-03", "2027-03-01"]],
    ["xs:date", ["2027-03-01 00:00:00"], {}, ["2027-03-01"]],
    [
      "xs:dateTime",
      ["2027-03-01 8:05", "2027-03-01T08:05:00+00:00"],
      {},
      ["2027-03-01T08:05:00", "2027-03-01T08:05:00+00:00"],
    ],
    ["when", ["13.02.2027", "2027-03-01T00:00:00Z"], {}, ["2027-02-13", "2027-03-01T00:00:00Z"]],
    ["numbers", ["1,5  2"], { decimalMark: "," }, ["1.5 2"]],
    ["xs:string", [" a & b ", "1,5"], { decimalMark: "," }, [" a &amp; b ", "1,5"]],
    ["xs:string", ["1.50", "2"], { types: "detect" }, ["1.50", "2"]],
    ["code", [" EUR "], {}, ["EUR"]],
  ])("%s %j %j", async (type, cells, options, expected) => {
    expect(await written(type, cells, options)).toEqual(expected);
  });

  test.each([
    ["xs:positiveInteger", "0", {}, "0"],
    ["xs:int", "2.5", {}, "2.5"],
    ["xs:int", "1.000", {}, "`decimalMark"],
    ["xs:decimal", "1,200", {}, "`decimalMark"],
    ["xs:decimal", "47.4210", { decimalMark: "," }, "47.4210"],
    ["cents", "1,2345", {}, '("1.2345")'],
    ["xs:date", "1/3/2027", {}, "`dateFormat"],
    ["xs:date", "2027-02-30", {}, "2027-02-30"],
    ["xs:date", "2027-03-01 10:00", {}, "has a time of day"],
    ["xs:QName", "p:x", { namespaces: { q: "urn:q" } }, "`namespaces`"],
    ["xs:integer", "1.23457E+17", {}, "lacks its last digits"],
    ["xs:decimal", "1,23457E+11", { decimalMark: "," }, "lacks its last digits"],
    ["numbers", "100,200,300", {}, "separated by spaces"],
    ["amount", "1.200", {}, "`decimalMark"],
    ["xs:int", "12e3", {}, "lacks its last digits"],
    ["code", "eur", {}, "[A-Z]{3}"],
  ])("%s refuses %j %j", async (type, cell, options, cause) => {
    const error = await refusal(tableOf([cell]), listOf(type), { links, ...options });
    expect(error).toMatchObject({ code: "GENERATE_BAD_VALUE", line: 2, message: expect.stringContaining(cause) });
    expect(error.message).toContain('column "v" (v)');
  });

  test.each([",", ";", "\t"])("an unsettled point needs decimalMark, with the delimiter %j", async (delimiter) => {
    const table = `v${delimiter}w\n1.200${delimiter}x\n`;
    expect((await refusal(table, listOf("xs:decimal"), { links })).option).toBe("decimalMark");
  });

  test("forbidden characters go before the check, and are counted once", async () => {
    const { xml, report } = await generateAll(tableOf(["E\u0001UR", "E\u0001UR"]), listOf("code"), {
      links,
      allow: ["CHARACTERS_REMOVED"],
    });
    expect(xml).toBe("<r><v>EUR</v><v>EUR</v></r>");
    expect(report.charactersRemoved).toBe(2);
  });

  test('"drop" passes on only the rows with a bad date', async () => {
    const lines = async (type) =>
      (await generateAll(tableOf(["x"]), listOf(type), { links, onInvalidRow: "drop" })).rejected.length;
    expect([await lines("xs:date"), await lines("xs:int")]).toEqual([1, 0]);
  });
});

describe("time zones", () => {
  const york = "America/New_York";

  test.each([
    ["always", york, "xs:dateTime", "2027-01-15T09:00:00", "2027-01-15T09:00:00-05:00"],
    ["always", york, "xs:dateTime", "2027-03-14T03:00:00.5", "2027-03-14T03:00:00.5-04:00"],
    ["always", york, "xs:dateTime", "2027-01-15T09:00:00+01:00", "2027-01-15T09:00:00+01:00"],
    ["always", york, "xs:date", "2027-03-14", "2027-03-14-05:00"],
    ["always", york, "xs:date", "2027-03-14+01:00", "2027-03-14+01:00"],
    ["always", undefined, "xs:time", "09:00:00", "09:00:00Z"],
    ["always", "-03:30", "when", "2027-01-15", "2027-01-15-03:30"],
    ["notForDate", "+05:45", "xs:dateTime", "2027-01-15T09:00:00", "2027-01-15T09:00:00+05:45"],
    ["notForDate", "+05:45", "xs:date", "2027-01-15+02:00", "2027-01-15"],
    ["never", york, "xs:dateTime", "2027-01-01T02:00:00Z", "2026-12-31T21:00:00"],
    ["never", "+02:00", "xs:time", "23:30:00Z", "01:30:00"],
    ["never", york, "xs:date", "2027-01-01Z", "2027-01-01"],
    ["never", undefined, "xs:dateTime", "2027-01-01T02:00:00+00:00", "2027-01-01T02:00:00"],
    ["asGiven", york, "xs:dateTime", "2027-01-01T02:00:00", "2027-01-01T02:00:00"],
  ])("%s in %s: %s %s", async (timeZoneMode, timeZone, type, cell, expected) => {
    expect(await written(type, [cell], { timeZoneMode, timeZone })).toEqual([expected]);
  });

  test.each([
    ["always", york, "xs:dateTime", "2027-03-14T02:30:00", "does not occur"],
    ["always", york, "xs:dateTime", "2027-11-07T01:30:00", "occurs twice"],
    ["always", york, "xs:time", "09:00:00", "has no date"],
    ["never", undefined, "xs:dateTime", "2027-01-01T02:00:00+01:00", "`timeZone`"],
    ["always", "Mars/Olympus", "xs:date", "2027-01-01", "Mars/Olympus"],
  ])("%s in %s refuses %s %s", async (timeZoneMode, timeZone, type, cell, cause) => {
    expect((await refusal(tableOf([cell]), listOf(type), { links, timeZoneMode, timeZone })).message).toContain(cause);
  });
});

describe("a sum", () => {
  const order = element(
    "order",
    [leaf("id"), leaf("fee", "xs:decimal", OPTIONAL), leaf("line", "xs:string", ANY)],
    ANY,
  );
  const xsd = schema(element("r", [leaf("total", "xs:decimal"), order]));
  const sum = { total: { sum: "fee" }, "order/id": "id", "order/line": "line" };
  const rowElement = "order/line";

  test.each([
    ["1.200", "`decimalMark"],
    ["1.23457E+17", "lacks its last digits"],
  ])("refuses %s", async (fee, cause) => {
    expect((await refusal(`id,fee,line\n1,${fee},a\n`, xsd, { links: sum, rowElement })).message).toContain(cause);
  });

  test("takes a group's value for each row only if that is allowed", async () => {
    const table = "id,fee,line\n1,5,a\n1,5,b\n";
    const shared = await generateAll(table, xsd, {
      links: { ...sum, "order/fee": "fee" },
      rowElement,
      allow: ["GENERATE_SUM_REPEATS"],
    });
    expect(shared.xml).toContain("<total>10</total>");
    expect(codesOf(shared.report)).toEqual(["GENERATE_SUM_REPEATS"]);
    expect(codesOf((await generateAll(table, xsd, { links: sum, rowElement })).report)).toEqual([]);
  });
});

describe("a QName", () => {
  test("may have a prefix that `namespaces` binds", async () => {
    const { xml } = await generateAll(tableOf(["p:x"]), listOf("xs:QName"), { links, namespaces: { p: "urn:p" } });
    expect(xml).toBe('<r xmlns:p="urn:p"><v>p:x</v></r>');
  });

  test("shares its prefixes with the elements", async () => {
    const xsd = schema(element("r", [leaf("v", "xs:QName", 'nillable="true"')]), 'targetNamespace="urn:t"');
    const namespaces = { t: "urn:t", i: "http://www.w3.org/2001/XMLSchema-instance" };
    expect((await generateAll(tableOf(["t:x"]), xsd, { links, namespaces })).xml).toBe(
      `<t:r xmlns:t="urn:t" xmlns:i="${namespaces.i}" xmlns:xsi="${namespaces.i}"><v>t:x</v></t:r>`,
    );
  });

  test.each([{ "": "urn:p" }, { xsi: "urn:p" }, { "a b": "urn:p" }])("cannot have %j bound", async (namespaces) => {
    expect((await refusal(tableOf(["x"]), listOf("xs:QName"), { links, namespaces })).code).toBe("OPTION_INVALID");
  });

  test.each([
    ["fixed", "XSD_UNSUPPORTED"],
    ["default", "GENERATE_UNLINKED_ITEM"],
  ])("is not taken from the schema's %s value, whose prefix the document lacks", async (setting, code) => {
    const xsd = schema(element("r", [leaf("v"), leaf("q", "xs:QName", `${setting}="xs:int"`)]));
    expect((await refusal(tableOf(["x"]), xsd, { links })).code).toBe(code);
  });
});

test("an attribute is checked as a parser will read it back", async () => {
  const xsd = schema(
    element("r", attribute("a", "lines")) + restricted("lines", "xs:string", '<xs:pattern value="x\\ny"/>'),
  );
  const table = 'a\n"x\ny"\n';
  expect((await generateAll(table, xsd, { autoLink: true })).xml).toBe('<r a="x&#10;y"/>');
  expect((await refusal(table, xsd, { autoLink: true, escapeAttributeWhitespace: false })).code).toBe(
    "GENERATE_BAD_VALUE",
  );
});
