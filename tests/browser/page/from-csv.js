import { describe, expect, test } from "@jest/globals";
import { compact, example } from "../support/data.js";
import { visit } from "../support/visit.js";

describe("from CSV", () => {
  test("the separator, the encoding, and header and footer rows can be set", async () => {
    const text = "Report::May\nitem::price\nCafé::3\nTotal::3\n";
    const user = await visit({ files: { "report.csv": Buffer.from(text, "latin1") } });
    await user.unfold("Reading the file");
    await user.select("Encoding", "Western (Windows-1252)");
    await user.select("Separator", "Other…");
    await user.type("Other separator", "::");
    await user.type("Header rows", "2");
    await user.type("Footer rows", "1");
    await user.expectText("Output", /<price>3<\/price>\s*<\/row>\s*<\/rows>/);
    expect(compact((await user.download()).text)).toBe("<rows><row><item>Café</item><price>3</price></row></rows>");
  });

  test("columns are renamed, typed, placed and left out", async () => {
    const user = await visit({ files: { "orders.csv": "Order no;Day;Town;Secret\n7;31.01.2026;Graz;x\n" } });
    await user.select("Write Order no as", "Attribute");
    await user.type("Name of Order no", "id");
    await user.select("Type of Day", "Date");
    await user.select("Write Town as", "Path…");
    await user.type("Path of Town", "address/city");
    await user.control("Include Secret").uncheck();
    await user.unfold("Writing XML");
    await user.type("Root name", "orders");
    await user.type("Record name", "order");
    await user.type("Namespaces", "urn:example:orders");
    await user.select("Indentation", "None");
    const xml =
      '<?xml version="1.0" encoding="UTF-8"?><orders xmlns="urn:example:orders"><order id="7"><Day>2026-01-31</Day>' +
      "<address><city>Graz</city></address></order></orders>";
    await user.expectText("Output", xml);
    expect((await user.download()).text).toBe(xml);
  });

  test("JSON Lines get detected types", async () => {
    const user = await visit({ files: { "stock.csv": "code,count\n007,12\n" } });
    await user.page.getByRole("radio", { name: "JSON Lines" }).check();
    await user.unfold("Rows and values");
    await user.select("Value types", "Detect numbers and dates");
    expect(await user.download()).toMatchObject({ name: "stock.jsonl", text: '{"code":"007","count":12}\n' });
  });

  test("record types are found, renamed and given another parent", async () => {
    const user = await visit({ files: { "orders.csv": "H,1\nD,lamp\nN,fragile\nD,desk\n" } });
    await user.control("Nest rows of several types").check();
    await user.type("Name of H rows", "order");
    await user.select("Parent of N rows", "D");
    await user.type("Name of D rows", "line");
    await user.unfold("2 columns of line");
    await user.control("Include Column 1 of line").uncheck();
    await user.type("Name of Column 2 of line", "item");
    await user.select("Write Column 2 of line as", "Attribute");
    await user.expectText("Output", '<line item="desk"');
    expect(await user.control("Parent of D rows").locator("option").allTextContents()).toEqual([
      "None (top level)",
      "order",
    ]);
    expect(compact((await user.download()).text)).toBe(
      '<rows><order><Field1>H</Field1><Field2>1</Field2><line item="lamp"><N><Field1>N</Field1><Field2>fragile</Field2></N></line>' +
        '<line item="desk"></line></order></rows>',
    );
  });

  test("rows find their parent by key", async () => {
    const user = await visit({ files: { "orders.csv": "H,1\nH,2\nD,1,a\n" } });
    await user.page.getByRole("radio", { name: "JSON Lines" }).check();
    await user.control("Nest rows of several types").check();
    await user.select("A row belongs to", "The parent with the same keys");
    await user.unfold("columns of H");
    await user.select("Key of Column 2 of H", "Key 1");
    await user.unfold("columns of D");
    await user.select("Key of Column 2 of D", "Key 1");
    await user.select("Key of Column 3 of D", "Key 2");
    const orders = (await user.download()).text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(orders.map(({ D }) => D)).toEqual([[{ Field1: "D", Field2: "1", Field3: "a" }], []]);
  });

  test("the samples convert", async () => {
    const user = await visit();
    await user.button(/^Product list/).click();
    expect((await user.download()).text.match(/<row>/g)).toHaveLength(
      example("products.csv").trim().split("\n").length - 1,
    );
    await user.button("Start over").click();
    await user.button(/^Invoices/).click();
    expect(compact((await user.download()).text)).toContain("<note><text>Deliver before noon</text></note></line>");
  });

  test("a very wide table is shown in part, and converted in full", async () => {
    const names = Array.from({ length: 3000 }, (_, at) => `c${at}`);
    const user = await visit({ files: { "wide.csv": `${names.join()}\n${names.join().replaceAll("c", "v")}\n` } });
    await user.expectText("Columns", "Show more (2,975 left)");
    const cells = names.map((name) => `<${name}>v${name.slice(1)}</${name}>`).join("");
    expect(compact((await user.download()).text)).toBe(`<rows><row>${cells}</row></rows>`);
  });
});
