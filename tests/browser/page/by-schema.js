import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { root, xmllint } from "../../js/support/index.js";
import { compact, schemaOf, sequence } from "../support/data.js";
import { unzip, visit } from "../support/visit.js";

const SCHEMAS = {
  "unused.xsd": schemaOf(""),
  "types.xsd": schemaOf(`
    <xs:complexType name="Line">
      <xs:sequence>
        <xs:element name="Item" type="xs:string"/>
        <xs:element name="Price" type="xs:decimal"/>
        <xs:element name="Part" type="Line" minOccurs="0"/>
      </xs:sequence>
      <xs:attribute name="no" type="xs:int"/>
    </xs:complexType>`),
  "order.xsd": schemaOf(`
    <xs:include schemaLocation="../common/types.xsd"/>
    <xs:element name="Memo" type="xs:string"/>
    <xs:element name="Order">${sequence(`
      <xs:element name="Seller" type="xs:string"/>
      <xs:element name="Lines" type="xs:int" minOccurs="0"/>
      <xs:element name="Total" type="xs:decimal"/>
      <xs:element name="Line" type="Line" maxOccurs="unbounded"/>`)}
    </xs:element>`),
};

const LIST = schemaOf(
  `<xs:element name="List">${sequence('<xs:element name="Name" type="xs:string" maxOccurs="unbounded"/>')}</xs:element>`,
);

async function openOrder() {
  const user = await visit({ files: { "order.csv": "What,Cost,Remark\nlamp,1.50,a\ndesk,20,b\n" } });
  await user.page.getByRole("radio", { name: "XML by schema" }).check();
  await user.choose(SCHEMAS, "Choose schema files");
  await user.expectText("Output", "Choose the root element");
  await user.select("Root element", "Order");
  return user;
}

describe("by schema", () => {
  test("the sample gives a valid document, or a zip of one for each batch", async () => {
    const validate = (xml) => xmllint(xml, "--noout", "--schema", join(root, "examples/payments/payments.xsd"));
    const user = await visit();
    await user.button(/^Bank payments/).click();
    await user.expectText("Output", "<Total>4384.05</Total>");
    const { text } = await user.download();
    validate(text);
    expect(text.match(/<Payment /g)).toHaveLength(5);

    await user.select("Documents", "One for each Batch (zip)");
    await user.expectText("Output", "<Total>1965.30</Total>");
    const zip = await user.download();
    const entries = unzip(zip.path);
    expect([zip.name, ...Object.keys(entries)]).toEqual([
      "payments.zip",
      "payments-SUPPLIERS.xml",
      "payments-PREMISES.xml",
    ]);
    Object.values(entries).forEach(validate);
    expect(entries["payments-PREMISES.xml"]).toContain("<Total>2418.75</Total>");
  });

  test("items are linked by dragging and from lists, until none is open", async () => {
    const user = await openOrder();
    await user.expectText("Links", "required items still open");
    expect(await user.button("Convert and download").isDisabled()).toBe(true);

    await user.control("Your columns").getByText("What").dragTo(user.control("Fill Line/Item from"));
    await user.control("Only unlinked ones").check();
    const offered = await user.control("Fill Line/Price from").locator("option").allTextContents();
    expect(offered.slice(0, 3)).toEqual(["Not linked", "Cost", "Remark"]);
    await user.select("Fill Line/Price from", "Cost");

    await user.control("Open items").getByRole("button", { name: "Seller" }).click();
    await user.control("Fill Seller from").and(user.page.locator(":focus")).waitFor();
    await user.select("Fill Seller from", "Constant…");
    await user.type("Constant for Seller", "Fern & Field");
    await user.select("Fill Total from", "Total of…");
    await user.select("Column to total for Total", "Cost");
    await user.select("Fill Lines from", "Count of…");
    await user.select("Element to count for Lines", "Line");
    await user.select("Fill Line/@no from", "Running number");
    await user.expectText("Links", "Every required item is linked");
    expect(compact((await user.download()).text)).toBe(
      "<Order><Seller>Fern &amp; Field</Seller><Lines>2</Lines><Total>21.50</Total>" +
        '<Line no="1"><Item>lamp</Item><Price>1.50</Price></Line><Line no="2"><Item>desk</Item><Price>20</Price></Line></Order>',
    );

    await user.button("Remove the link of Seller").click();
    await user.expectText("Links", "1 required item still open");
  });

  test("a recursive schema is opened level by level, and searched", async () => {
    const user = await openOrder();
    await user.button("Inside Line/Part").click();
    await user.button("Inside Line/Part/Part").click();
    await user.control("Fill Line/Part/Part/Item from").waitFor();
    expect(await user.control("Fill Line/Part/Part/Part/Item from").count()).toBe(0);
    await user.control("Search the schema").fill("sell");
    await user.control("Fill Total from").waitFor({ state: "detached" });
    await user.select("Fill Seller from", "Remark");
    await user.expectText("Links", "Seller is the column Remark");
  });

  test("links are made automatically, and removed all at once", async () => {
    const user = await visit({ files: { "list.csv": "name,other\nAnn,1\nBo,2\n", "list.xsd": LIST } });
    await user.button("Link automatically").click();
    await user.expectText("Links", "Added 1 link.");
    await user.expectText("Links", "Every required item is linked");
    expect(compact((await user.download()).text)).toBe("<List><Name>Ann</Name><Name>Bo</Name></List>");
    await user.button("Remove all links").click();
    await user.expectText("Links", "1 required item still open");
  });

  test("a cell cannot put a document outside the zip's folder", async () => {
    const user = await visit({ files: { "list.csv": "name\n../../up\n..\\..\\UP\n", "list.xsd": LIST } });
    await user.select("Fill Name from", "name");
    await user.select("Documents", "One for each name (zip)");
    await user.expectText("Output", "The first document");
    expect(Object.keys(unzip((await user.download()).path))).toEqual(["list-.._.._up.xml", "list-.._.._UP_2.xml"]);
  });

  test("a further instance gets links of its own, and a condition", async () => {
    const user = await visit({ files: { "list.csv": "first,second,flag\nAnn,Bo,\n", "list.xsd": LIST } });
    await user.select("Fill Name from", "first");
    await user.button("Details of Name").click();
    await user.button(/^Add another Name/).click();
    await user.select("Fill Name[2] from", "second");
    await user.expectText("Output", /<Name>Ann<\/Name>\s*<Name>Bo<\/Name>/);
    await user.button("Details of Name").click();
    await user.button("Details of Name[2]").click();
    await user.select("Only when filled", "flag");
    expect(compact((await user.download()).text)).toBe("<List><Name>Ann</Name></List>");
  });
});
