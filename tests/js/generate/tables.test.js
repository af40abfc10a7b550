import { Readable } from "node:stream";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, generateXml, readCsv } from "rowtree";
import { failureOf } from "../support/index.js";
import { attribute, generate, generateAll, payments, refusal, rowsOf } from "./support.js";

const xsd = rowsOf(
  attribute("name") + attribute("net", "xs:decimal") + attribute("day", "xs:date") + attribute("ok", "xs:boolean"),
);
const auto = { autoLink: true };

describe("a table of objects", () => {
  const objects = [
    { name: 'a "b"\n', net: 1.234 },
    { net: 1e-7, day: new Date("2027-01-15"), ok: false, name: null },
    { net: 12n },
  ];
  const expected =
    '<r><row name="a &quot;b&quot;&#10;" net="1.234"/><row net="0.0000001" day="2027-01-15" ok="false"/><row net="12"/></r>';

  test.each([
    ["an array", () => objects],
    ["an iterable", () => new Set(objects)],
    ["a stream", () => Readable.from(objects)],
  ])("may be %s", async (_, table) => {
    expect(await generate(table(), xsd, auto)).toBe(expected);
  });

  test.each([
    { overrides: { " NET": { decimalMark: "," } } },
    { fields: [{ name: "Net", decimalMark: "," }] },
    { fields: [{ name: "net", heading: "other", decimalMark: "," }], matchBy: "position" },
    { fields: [{ name: "net" }], overrides: { net: { decimalMark: "," } } },
    { decimalMark: ",", overrides: { Net: { decimalMark: "." } } },
  ])("keeps its numbers under %j", async (options) => {
    expect(await generate([{ net: 1.234 }], xsd, { links: { "row/@net": "net" }, ...options })).toBe(
      '<r><row net="1.234"/></r>',
    );
  });

  test("does not lose a late member that is linked in another letter case", async () => {
    const rows = [...Array.from({ length: 10_000 }, () => ({ name: "a" })), { NET: 5 }];
    const options = { links: { "row/@name": "name", "row/@net": "net" } };
    expect(await generate(rows.values(), xsd, options)).toContain('<row net="5"/>');
    const error = await refusal([...rows, { Net: 6 }].values(), xsd, options);
    expect(error).toMatchObject({ code: "GENERATE_BAD_ROW", line: 10_002, message: expect.stringContaining('"Net"') });
  });

  test("its members match links as a file's headings do", async () => {
    const rows = [{ TARİH: new Date("2027-01-15"), owner: { id: 7 } }];
    expect(await generate(rows, xsd, { links: { "row/@day": "Tarih" } })).toBe('<r><row day="2027-01-15"/></r>');
    expect((await refusal(rows, xsd, { links: { "row/@name": "OWNER" } })).code).toBe("GENERATE_BAD_ROW");
  });

  test("may come from readCsv", async () => {
    const { csv, mapping } = payments;
    expect(await generate(readCsv(csv, { types: "detect" }), payments.xsd, mapping)).toBe(
      await generate(csv, payments.xsd, mapping),
    );
  });

  test("its numbers are not misread under a decimal comma", async () => {
    expect(await generate([{ net: 1.234 }, { net: "1.234" }], xsd, { ...auto, decimalMark: "," })).toBe(
      '<r><row net="1.234"/><row net="1234"/></r>',
    );
  });

  test("faults give the row's number as their line", async () => {
    const { rejected } = await generateAll([{ name: "a\nb" }, { net: "x" }], xsd, { ...auto, onInvalidRow: "warn" });
    expect(rejected.map(({ line }) => line)).toEqual([2]);
    expect(await refusal([{ name: "a" }, { name: {} }], xsd, auto)).toMatchObject({
      code: "GENERATE_BAD_ROW",
      line: 2,
    });
    expect(await refusal([["a"]], xsd, auto)).toMatchObject({ code: "GENERATE_BAD_ROW", line: 1 });
  });

  test("a member that first appears late in an iterable is not lost", async () => {
    function* late() {
      for (let row = 0; row < 10_001; row++) yield { name: "a" };
      yield { net: 5 };
    }
    expect(await generate(late(), xsd, { links: { "row/@name": "name", "row/@net": "net" } })).toContain(
      '<row net="5"/>',
    );
    expect(await refusal(late(), xsd, auto)).toMatchObject({ code: "GENERATE_BAD_ROW", line: 10_002 });
  });
});

describe("the schema layout", () => {
  const options = { ...payments.mapping, schemas: { "payments.xsd": payments.xsd }, indent: true };

  test("streams the document that generateXml gives", async () => {
    const [{ xml }] = await generateXml(payments.csv, options).toArray();
    expect(await csvToXml(payments.csv, { ...options, layout: "schema" }).text()).toBe(xml);
    expect(xml).toContain("<Total>4384.05</Total>");
  });

  test.each([
    [payments.csv.split("\n")[0], {}, "GENERATE_NO_ROWS"],
    [payments.csv, { documents: "row" }, "OPTION_INVALID"],
    [payments.csv, { schemas: undefined }, "OPTION_INVALID"],
  ])("needs exactly one document (%#)", async (csv, more, code) => {
    expect((await failureOf(csvToXml(csv, { ...options, ...more, layout: "schema" }).text())).code).toBe(code);
  });

  test("a bad amount is reported at its own item, not at a total", async () => {
    const error = await refusal(payments.csv.replace("318.75", "n/a"), payments.xsd, payments.mapping);
    expect(error.message).toContain('column "Amount" (Batch/Payment/Amount)');
  });

  test("writes nothing when the last row is bad", async () => {
    const conversion = csvToXml(payments.csv.replace("318.75", "-1"), { ...options, layout: "schema" });
    expect((await failureOf(conversion.text())).line).toBe(6);
    expect((await conversion.report).bytesWritten).toBe(0);
  });
});

test("headings match whatever their case and outer spaces", async () => {
  expect(await generate("NAME ;x\na;1\n", xsd, { links: { "row/@name": "Name" } })).toBe('<r><row name="a"/></r>');
});
