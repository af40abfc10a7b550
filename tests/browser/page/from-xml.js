import { describe, expect, test } from "@jest/globals";
import { CATALOG_CSV, example } from "../support/data.js";
import { visit } from "../support/visit.js";

const files = { "catalog.xml": example("catalog.xml") };
const PRODUCT = "/catalog/products/product";

describe("from XML", () => {
  test("the sample's record is detected, and shown with its count", async () => {
    const user = await visit();
    await user.button(/^Catalog/).click();
    await user.expectText("Record", /product\s*×3/);
    expect(await user.control(`Record ${PRODUCT}`).isChecked()).toBe(true);
    await user.expectText("Output", "office|light");
    expect(await user.download()).toMatchObject({ name: "catalog.csv", text: CATALOG_CSV });
  });

  test("columns, context and ignored parts are chosen", async () => {
    const user = await visit({ files });
    await user.control("Include price/@currency").uncheck();
    await user.control(`Ignore ${PRODUCT}/tags`).check();
    await user.control("Add all values outside the records").uncheck();
    await user.control("Context /catalog").check();
    await user.type("Name of /catalog/@season", "Season");
    await user.type("Name of @sku", "Code");
    await user.control("Include note").uncheck();
    await user.unfold("Writing CSV");
    await user.select("Separator to write", "Semicolon");
    await user.control("Mark as UTF-8 for Excel").uncheck();
    await user.expectText("Output", "Season");
    expect((await user.download()).text).toBe(
      "Code;name;price;Season\r\nL-014;Desk lamp, folding;24.90;spring\r\n" +
        "C-003;Crème brûlée torch;17.50;spring\r\nN-110;Nuts & bolts;4.25;spring\r\n",
    );
  });

  test("repeated values get rows or columns, or become the record", async () => {
    const user = await visit({ files: { "a.xml": '<a><b id="1"><c>x</c><c>y</c></b><b id="2"><c>z</c></b></a>' } });
    await user.select("Repeated values", "In numbered columns");
    expect((await user.download()).text).toBe("\uFEFFid,c[1],c[2]\r\n1,x,y\r\n2,z,\r\n");
    await user.select("Rows", "One for each c");
    expect((await user.download()).text).toBe("\uFEFFid,c\r\n1,x\r\n1,y\r\n2,z\r\n");
    await user.control("Record /a/b/c").check();
    expect((await user.download()).text).toBe("\uFEFFc\r\nx\r\ny\r\nz\r\n");
  });

  test("records become XML pieces, with their context", async () => {
    const user = await visit({ files: { "a.xml": '<a day="1"><b><c/><d/></b><b/></a>' } });
    await user.page.getByRole("radio", { name: "XML pieces" }).check();
    await user.control("Record /a/b").check();
    await user.control("Context /a").check();
    await user.control("Ignore /a/b/d").check();
    const { name, text } = await user.download();
    const items = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(name).toBe("a.jsonl");
    expect(items).toHaveLength(2);
    expect(items[0]).toMatchObject({
      context: { a: { attributes: { day: "1" } } },
      node: expect.stringMatching(/^<b><c(\/>|><\/c>)<\/b>$/),
    });
  });

  test("a column that first appears after the previewed part is written, and can be looked for", async () => {
    const early = `<b><c>${"x".repeat(100)}</c></b>\n`.repeat(15_000);
    const user = await visit({ files: { "a.xml": `<a>${early}<b><late>1</late></b></a>` } });
    await user.expectText("Output", "The first part");
    expect(await user.page.getByRole("alert").count()).toBe(0);
    const { text } = await user.download();
    expect([text.slice(0, 9), text.slice(-6)]).toEqual(["\uFEFFc,late\r\n", "\r\n,1\r\n"]);
    await user.button("Look through all of it").click();
    await user.expectText("Record", "×15,001");
    await user.control("Include late").waitFor();
  });

  test("an entity is taken from a DTD that the user gives", async () => {
    const user = await visit({ files: { "a.xml": '<!DOCTYPE a SYSTEM "a.dtd"><a><b>&firm;</b><b>2</b></a>' } });
    await user.page.getByRole("alert").getByRole("button", { name: "DTD file" }).click();
    await user.choose({ "a.dtd": '<!ENTITY firm "Fern">' }, "Choose a DTD file");
    await user.expectText("Output", "Fern");
    expect((await user.download()).text).toBe("\uFEFFb\r\nFern\r\n2\r\n");
  });
});
