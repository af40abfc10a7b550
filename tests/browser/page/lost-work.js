import { describe, expect, test } from "@jest/globals";
import { compact, example, PEOPLE, PEOPLE_XML, schemaOf, sequence } from "../support/data.js";
import { visit } from "../support/visit.js";

const TAGGED = '<a><b id="1"><c>x</c><c>y</c><d>s</d></b><b id="2"><c>z</c><d>t</d></b></a>';

describe("choices are kept", () => {
  test("when rows are nested and flat again", async () => {
    const user = await visit({ files: { "a.csv": "kind,no,secret\nH,1,s\nL,1,t\n" } });
    await user.type("Name of no", "number");
    await user.control("Include secret").uncheck();
    await user.control("Nest rows of several types").check();
    await user.type("Name of H rows", "head");
    await user.control("Nest rows of several types").uncheck();
    await user.expectText("Output", "<number>");
    expect(compact((await user.download()).text)).toBe(
      "<rows><row><kind>H</kind><number>1</number></row><row><kind>L</kind><number>1</number></row></rows>",
    );
    await user.control("Nest rows of several types").check();
    await user.expectText("Output", "<head>");
  });

  test("when repeated values change, and when an arrow key passes over another record", async () => {
    const user = await visit({ files: { "a.xml": TAGGED } });
    await user.type("Name of c", "Tag");
    await user.control("Include d").uncheck();
    await user.select("Repeated values", "In numbered columns");
    await user.expectText("Output", "Tag[2]");
    expect((await user.download()).text).toBe("\uFEFFid,Tag[1],Tag[2]\r\n1,x,y\r\n2,z,\r\n");
    await user.select("Repeated values", "Joined in one cell");
    await user.control("Record /a/b").focus();
    await user.page.keyboard.press("ArrowUp");
    await user.control("Include b/d").waitFor();
    await user.page.keyboard.press("ArrowDown");
    await user.control("Include d").waitFor();
    expect((await user.download()).text).toBe("\uFEFFid,Tag\r\n1,x|y\r\n2,z\r\n");
  });

  test("when the root changes, as far as they apply, and all of them when it changes back", async () => {
    const leaf = (name) => `<xs:element name="${name}" type="xs:string"/>`;
    const root = (name, body) => `<xs:element name="${name}">${sequence(body)}</xs:element>`;
    const schema = schemaOf(root("Order", leaf("Id") + leaf("Buyer")) + root("Note", leaf("Id")));
    const user = await visit({ files: { "a.csv": "id,who\n7,Ann\n", "a.xsd": schema } });
    await user.select("Root element", "Order");
    await user.select("Fill Id from", "id");
    await user.select("Fill Buyer from", "who");
    await user.select("Root element", "Note");
    await user.expectText("Output", /<Note>\s*<Id>7<\/Id>\s*<\/Note>/);
    await user.select("Root element", "Order");
    expect(await user.expectText("Output", "<Buyer>")).toMatch(/<Id>7<\/Id>\s*<Buyer>Ann<\/Buyer>/);
  });

  test("a change, and the loading of the wrong settings, are undone", async () => {
    const user = await visit({ files: { "a.csv": PEOPLE } });
    await user.type("Name of name", "person");
    await user.choose({ "other.json": '{ "layout": "cells" }' }, "Load settings");
    await user.expectText("Output", "Csv-To-Xml");
    await user.button("Undo").click();
    await user.expectText("Output", "<person>Zoë");
    await user.choose({ "xml.json": '{ "nodePath": "/a/b" }' }, "Load settings");
    await user.expectAlert("these settings are for converting XML");
    await user.page.keyboard.press("ControlOrMeta+z");
    await user.expectText("Output", "<name>Zoë");
    expect(await user.button("Undo last change").isDisabled()).toBe(true);
  });

  test("the browser asks before a reload loses unsaved ones", async () => {
    const user = await visit({ files: { "a.csv": PEOPLE } });
    const asks = () => user.page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await user.expectText("Output", "Zoë");
    expect(await asks()).toBe(false);
    await user.type("Name of name", "person");
    expect(await asks()).toBe(true);
    await user.download("Save settings");
    expect(await asks()).toBe(false);
  });

  test("an attribute or a path stays with its column", async () => {
    const user = await visit({ files: { "a.csv": "a,b\n1,2\n" } });
    await user.select("Write a as", "Attribute");
    await user.control("Include a").uncheck();
    await user.control("Include a").check();
    await user.type("Name of a", "x");
    await user.type("Name of b", "a");
    await user.expectText("Output", '<row x="1">');
    expect(compact((await user.download()).text)).toBe('<rows><row x="1"><a>2</a></row></rows>');

    await user.button("Start over").click();
    await user.choose({ "b.csv": "H,1\nD,lamp\n" });
    await user.control("Nest rows of several types").check();
    await user.unfold("columns of D");
    await user.select("Write Column 2 of D as", "Attribute");
    await user.expectText("Output", '<D Field2="lamp">');
    expect((await user.download()).text).toContain("<Field2>1</Field2>");
  });

  test("a paste outside a text box does not replace the file unasked", async () => {
    const user = await visit({ files: { "a.csv": PEOPLE }, permissions: ["clipboard-read", "clipboard-write"] });
    await user.expectText("Output", "Zoë");
    await user.page.evaluate(() => navigator.clipboard.writeText("k,v\n1,2\n"));
    await user.page.keyboard.press("ControlOrMeta+V");
    await user.button("Open it instead").waitFor();
    expect((await user.download()).text).toBe(PEOPLE_XML);
    await user.button("Open it instead").click();
    await user.expectText("Output", "<k>1</k>");
  });

  test("settings with a main schema and a list of files load before the schema is given", async () => {
    const names = ["payments.csv", "payments.xsd"];
    const [csv, xsd] = names.map((name) => ({ [name]: example(`payments/${name}`) }));
    const mapping = { ...JSON.parse(example("payments/mapping.json")), version: 1, layout: "schema" };
    const saved = { ...mapping, mainSchema: "payments.xsd", schemas: ["a.xsd", "payments.xsd"] };
    const user = await visit({ files: { ...csv, "saved.json": JSON.stringify(saved) } });
    await user.expectText(user.page.getByRole("status"), "They also need a.xsd, payments.xsd");
    await user.choose({ "a.xsd": schemaOf(""), ...xsd }, "Choose schema files");
    await user.button("These are right for this file").click();
    expect((await user.download()).text).toContain("<Total>4384.05</Total>");
  });
});
