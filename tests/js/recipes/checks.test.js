import { describe, expect, test } from "@jest/globals";
import { generateXml, readCsv } from "rowtree";
import { failureOf } from "../support/index.js";

test.each([
  ['FIND("ö", "aäöö")', 3],
  ['FIND("x", "abc")', 0],
  ['TRANSLATE("aäböc", "äöa", "Aß")', "Abßc"],
  ['TRANSLATE([a] & "aäb-c2", "1a-ä2", "xßyA")', "xßAbyc"],
  ['URL("https://[::1]/ü [1]%20%2")', "https://[::1]/%C3%BC%20%5B1%5D%20%252"],
  ['MOD97("539007547034RF18")', 1],
  ['ISBLANK(MOD97("a-1"))', true],
])("%s is %j", async (formula, expected) => {
  const [{ result }] = await readCsv("a,b\n1,2\n", { computed: { result: formula } }).toArray();
  expect(result).toBe(expected);
});

const mapping = { findTable: false, root: "r", rowElement: "i", links: { "i/@id": "id", "i/site": "site" } };
const TABLE = "id,site\nA,x\n,x\n,x\nB,x\n A ,x\nC,y\n";

test.each([
  [{ unique: ["id"] }, 'line 6: id "A" is in line 2 too'],
  [{ same: ["site"] }, 'line 7: site "y" is not "x"'],
])("the check %j makes a row invalid", async (checks, part) => {
  const error = await failureOf(generateXml(TABLE, { ...mapping, checks }).toArray());
  expect(error).toMatchObject({ code: "CHECK_FAILED", message: expect.stringContaining(part) });
});

test("a formula whose first results are equal still follows its cells, in both passes", async () => {
  const computed = { same: 'IF([site] = "y", "y", "-")', sign: 'IF([id] = "C", "c", "-")', fixed: '"f"' };
  const links = { "i/@id": "id", i: { formula: "[same] & [sign] & [fixed]" } };
  const [{ xml }] = await generateXml("id,site\nA,x\nA,x\nB,x\nC,y\nA,x\n", { ...mapping, computed, links }).toArray();
  expect(xml.match(/[-cyf]+(?=<\/i>)/g)).toEqual(["--f", "--f", "--f", "ycf", "--f"]);
});

test("a note is given once, at its first row", async () => {
  const entries = [];
  const options = { computed: { odd: '[site] = "x"' }, checks: { notes: { odd: "an x" } } };
  await generateXml(TABLE, { ...mapping, ...options, onWarning: (entry) => entries.push(entry) }).toArray();
  expect(entries.filter(({ code }) => code === "CHECK_NOTE")).toMatchObject([{ line: 2, cause: "an x" }]);
});

test("a near miss that a formula reads is no misspelling", async () => {
  const options = { recipe: "sitemap", filter: "[Priorty] > 0" };
  expect(await generateXml("loc,Priorty\nhttps://example.com/,1\n", options).toArray()).toHaveLength(1);
});

describe("ubl-invoice", () => {
  const HEADER = "Invoice,Date,Due,Customer,Country,Item,Quantity,Price,VAT rate";
  const LINE = "1,2027-01-15,2027-02-15,Fern,NL,Lamp,1,100,21";
  const params = { name: "Seller", country: "NL", vatId: "NL000099998B57" };
  const writing = (csv, options) => generateXml(csv, { recipe: "ubl-invoice", params, ...options }).toArray();
  const payable = (documents) => documents.map(({ xml }) => /PayableAmount[^>]*>([^<]*)/.exec(xml)[1]);

  test.each([
    [`${HEADER}\n${LINE}\n,,,,,Desk,1,50,21\n`, "181.50"],
    [`${HEADER},Disc.\n${LINE},10%\n`, "108.90"],
    [`${HEADER},Discount %\n${LINE},10\n`, "108.90"],
  ])("stops for %j, and its first remedy bills %s", async (csv, total) => {
    const [{ option, value }] = (await failureOf(writing(csv))).remedies;
    expect(payable(await writing(csv, { [option]: value }))).toEqual([total]);
  });

  test("takes a number with spaces around it for the same invoice", async () => {
    expect(payable(await writing(`${HEADER}\n${LINE}\n ${LINE}\n`))).toEqual(["242.00"]);
  });
});
