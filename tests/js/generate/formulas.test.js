import { describe, expect, test } from "@jest/globals";
import {
  ANY,
  attribute,
  codesOf,
  element,
  generate,
  generateAll,
  leaf,
  MANY,
  OPTIONAL,
  refusal,
  restricted,
  rowsOf,
  schema,
  unbound,
} from "./support.js";

const formula = (text) => ({ formula: text });
const row = (links, more) => ({ root: "r", rowElement: "row", links, ...more });

describe("a formula that reads one row", () => {
  test("is a cell, and a blank result is a blank one", async () => {
    const { xml } = await unbound(
      "a,b\n2,3\n4,\n",
      row({ "row/@a": "a", "row/box/@unit": { value: "m" }, "row/box/area": formula("[a] * [b]") }),
    );
    expect(xml).toBe('<r><row a="2"><box unit="m"><area>6</area></box></row><row a="4"/></r>');
  });

  test("is checked against its item, and read as its column spells numbers", async () => {
    const xsd = rowsOf([leaf("n", "xs:integer")]);
    const links = { "row/n": formula("[a] * 2") };
    expect(await generate("a;b\n1,5;x\n", xsd, { links })).toBe("<r><row><n>3</n></row></r>");
    expect(await refusal("a;b\n1,5;x\n1,25;y\n", xsd, { links })).toMatchObject({
      code: "GENERATE_BAD_VALUE",
      line: 3,
    });
  });

  test("fails only where it is written", async () => {
    const links = { "row/@a": "a", "row/ratio": formula("10 / [a]") };
    const { xml } = await unbound("a\n0\n5\n", row(links, { when: { "row/ratio": formula("[a] <> 0") } }));
    expect(xml).toBe('<r><row a="0"/><row a="5"><ratio>2</ratio></row></r>');
    const { rejected } = await unbound("a\n0\n5\n", row(links, { onInvalidRow: "warn" }));
    expect(rejected).toMatchObject([{ line: 2, reason: expect.stringContaining("row/ratio") }]);
  });

  test("that reads nothing is a constant, and an absent param takes its parent away", async () => {
    const links = { "bank/@kind": { value: "bic" }, "bank/id": formula('PARAM("bic")'), row: formula("ROW() & [a]") };
    expect((await unbound("a\nx\n", row(links, { params: { bic: "B" } }))).xml).toBe(
      '<r><bank kind="bic"><id>B</id></bank><row>1x</row></r>',
    );
    expect((await unbound("a\nx\n", row(links, { params: { bic: "" } }))).xml).toBe("<r><row>1x</row></r>");
  });

  test("with a mistake stops the run before any row", async () => {
    await expect(unbound("a\n", row({ row: formula("1 + [b]") }))).rejects.toMatchObject({
      code: "FORMULA_UNKNOWN_COLUMN",
      character: 5,
    });
  });
});

describe("SUM and TOTAL", () => {
  const invoice = {
    root: "inv",
    rowElement: "line",
    links: {
      due: formula('TOTAL("line") + TOTAL("tax")'),
      "tax/@rate": "rate",
      tax: formula("ROUND(SUM([net]) * [rate] / 100, 2)"),
      line: "net",
    },
    keys: { tax: "rate" },
  };

  test("tax is rounded once for each rate, and may be totalled before it is written", async () => {
    const { xml, report } = await unbound(`net,rate\n${"0.50,21\n".repeat(3)}10.00,9\n`, invoice);
    expect(xml).toContain('<inv><due>12.72</due><tax rate="21">0.32</tax><tax rate="9">0.90</tax><line>0.50</line>');
    expect(codesOf(report)).toEqual([]);
  });

  test("a column beside a sum tells instances apart, by its value", async () => {
    const xsd = schema(element("r", [leaf("tax", "xs:decimal", MANY), leaf("line", "xs:decimal", MANY)]));
    const links = { tax: formula("SUM([net]) * [rate]"), line: "net" };
    expect(await generate("net,rate\n1,2\n3,2.0\n5,3\n", xsd, { links, rowElement: "line", decimalMark: "." })).toMatch(
      /^<r><tax>8<\/tax><tax>15<\/tax><line>/,
    );
  });

  test("a row may read a total of the whole document", async () => {
    const links = { all: { sum: "n" }, row: formula('[n] / TOTAL("all")') };
    expect((await unbound("n\n1\n3\n", row(links))).xml).toBe("<r><all>4</all><row>0.25</row><row>0.75</row></r>");
  });

  test("within one row, TOTAL adds that row's values", async () => {
    const links = { "row/@all": formula('TOTAL("row/n")'), "row/n": { column: "n", split: "+" } };
    expect((await unbound("n\n1+2\n", row(links))).xml).toBe('<r><row all="3"><n>1</n><n>2</n></row></r>');
  });

  test("a blank result takes its optional parent away, and is an error where it is required", async () => {
    const xsd = (occurs) =>
      schema(
        element("r", [element("rebate", [leaf("why"), leaf("sum", "xs:decimal")], occurs), leaf("n", "xs:int", MANY)]),
      );
    const links = {
      "rebate/why": { value: "bulk" },
      "rebate/sum": formula('IF(SUM([n]) > 5, SUM([n]) / 10, "")'),
      n: "n",
    };
    expect(await generate("n\n1\n", xsd(OPTIONAL), { links })).toBe("<r><n>1</n></r>");
    expect(await generate("n\n7\n", xsd(OPTIONAL), { links })).toContain(
      "<rebate><why>bulk</why><sum>0.7</sum></rebate>",
    );
    expect(await refusal("n\n1\n", xsd(""), { links })).toMatchObject({ code: "GENERATE_BAD_TOTAL" });
  });

  test.each([
    [{ a: formula('TOTAL("b")'), b: formula('TOTAL("a")') }, "its own value"],
    [{ a: formula('TOTAL("nowhere")') }, "has no link"],
    [{ a: formula('TOTAL("row/@i")'), "row/@i": { index: true } }, "only when it is written"],
  ])("%j is refused", async (links, cause) => {
    await expect(unbound("n\n1\n", row({ ...links, row: "n" }))).rejects.toMatchObject({
      code: "GENERATE_BAD_LINK",
      reason: expect.stringContaining(cause),
    });
  });
});

describe("split", () => {
  const links = { "row/@n": { count: "row/pic" }, "row/pic/url": { column: "pics", split: "|" } };
  const xsd = (most) =>
    rowsOf(
      `<xs:sequence>${element("pic", `<xs:sequence>${leaf("url", "short")}</xs:sequence>${attribute("at")}`, `${OPTIONAL} maxOccurs="${most}"`)}</xs:sequence>${attribute("n")}`,
      restricted("short", "xs:string", '<xs:maxLength value="3"/>'),
    );

  test("repeats the nearest element that may, for each piece that is not blank", async () => {
    expect(await generate("pics,x\n a || b ,1\n|,2\n", xsd(2), { links, rowElement: "row", delimiter: "," })).toBe(
      '<r><row n="2"><pic><url>a</url></pic><pic><url>b</url></pic></row><row n="0"/></r>',
    );
  });

  test.each([
    ["a|b|c", "GENERATE_OCCURRENCES"],
    ["a|long", "GENERATE_BAD_VALUE"],
  ])("%s makes its row invalid", async (cell, code) => {
    expect(await refusal(`pics,x\n${cell},1\n`, xsd(2), { links, rowElement: "row", delimiter: "," })).toMatchObject({
      code,
      line: 2,
    });
  });

  test("needs an element that may repeat", async () => {
    expect(await refusal("pics\na\n", xsd(1), { links, rowElement: "row" })).toMatchObject({
      code: "GENERATE_BAD_LINK",
    });
  });
});

test("cdata reads back as the cell", async () => {
  const { xml } = await unbound("a\n<b>]]>\n", row({ row: "a" }, { cdata: ["row"] }));
  expect(xml).toBe("<r><row><![CDATA[<b>]]]]><![CDATA[>]]></row></r>");
});

test("a constant is read by dateFormat, and loses what XML forbids", async () => {
  const xsd = schema(element("r", [leaf("day", "xs:date"), leaf("note"), leaf("a", "xs:string", ANY)]));
  const links = { day: { value: "01/02/2027" }, note: { value: "a\u0001b" }, a: "a" };
  const { xml, report } = await generateAll("a\nx\n", xsd, {
    links,
    dateFormat: "dd/MM/yyyy",
    allow: ["GENERATE_CONSTANT_ALTERED"],
  });
  expect(xml).toBe("<r><day>2027-02-01</day><note>ab</note><a>x</a></r>");
  expect(codesOf(report)).toEqual(["GENERATE_CONSTANT_ALTERED"]);
});

test.each([7, { column: "a", sum: "a" }, { split: "," }])(
  "the link %j is answered with the kinds of link",
  async (link) => {
    await expect(unbound("a\n", row({ row: link }))).rejects.toMatchObject({
      code: "OPTION_INVALID",
      reason: expect.stringMatching(/\{ value \}, \{ formula \}.*\{ index: true \}/),
    });
  },
);
