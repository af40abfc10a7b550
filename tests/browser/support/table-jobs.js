// Jobs that shape one table or several: further tables, computed columns and mappings.
import { expect } from "@jest/globals";
import { rowsOf, unzip, workbookOf } from "../../js/workbook/support.js";
import { schemaOf, sequence } from "./data.js";
import { linesIn, tableIn, xmlIn } from "./downloads.js";
import { expectCodeToMatch } from "./shown-code.js";

const joined = (towns) =>
  JSON.stringify({
    root: "r",
    rowElement: "o",
    links: { o: "town" },
    tables: { Towns: { parent: "main", on: "no", ...towns } },
  });
const ORDERS = [
  ["no", "qty"],
  [1, 5],
  [2, 7],
  [3, 9],
];
const TOWNS = [
  ["no", "town"],
  [1, "Ayr"],
  [2, "Ely"],
  [3, "Rye"],
];
const NOTE = ["Source: the gazetteer"];
const ALL_THREE = "<r><o>Ayr</o><o>Ely</o><o>Rye</o></r>";
const csvOf = (...rows) => rows.map((row) => `${row[0]},${row[1] ?? ""}\n`).join("");

export const TABLE_JOBS = {
  async "a second sheet's footer is answered for that sheet"(user) {
    const files = {
      "a.xlsx": await workbookOf({ sheets: { Orders: rowsOf(...ORDERS), Towns: rowsOf(...TOWNS, NOTE) } }),
    };
    await user.choose({ ...files, "saved.json": joined() });
    await user.see(undefined, /Are the last rows data\?a\.xlsx, line 5: In the sheet "Towns"/);
    await user.click("Footer rows: 1");
    await user.see("Your answers", "For the sheet Towns of a.xlsx only: Footer rows: 1");
    await user.see("Output", "Rye");
    expect(xmlIn(await expectCodeToMatch(user, files))).toBe(ALL_THREE);

    const sheets = { Orders: rowsOf(...ORDERS), Towns: rowsOf(...TOWNS) };
    await user.choose({ "b.xlsx": await workbookOf({ sheets }) }, "Change files");
    await user.see("Result", "b.xml");
    expect(xmlIn(await user.download())).toBe(ALL_THREE);
  },

  async "a second file's footer is answered for that file, and not for the one that replaces it"(user) {
    const files = { "a.csv": csvOf(...ORDERS), "towns.csv": csvOf(...TOWNS, NOTE) };
    await user.choose({ ...files, "saved.json": joined({ source: "towns.csv" }) });
    await user.see(undefined, /Are the last rows data\?towns\.csv/);
    await user.click("Footer rows: 1");
    await user.see("Your answers", "For towns.csv only: Footer rows: 1");
    expect(xmlIn(await user.download())).toBe(ALL_THREE);
    await user.choose({ "towns.csv": csvOf(...TOWNS).replace("Rye", "Wye") }, "Replace towns.csv");
    await user.see("Output", "Wye");
    expect(xmlIn(await user.download())).toBe(ALL_THREE.replace("Rye", "Wye"));
  },

  async "a computed column is moved and nested, and stays so in saved settings"(user) {
    const files = { "a.csv": "item,net,town\nLamp,10,Ayr\n" };
    await user.choose(files);
    await user.click("Add a column");
    await user.type("Formula for New column", "[net] * 2");
    await user.click("Move New column up");
    await user.select("Write New column as", "Path…");
    await user.type("Path of New column", "price/gross");
    await user.type("Name of formula 1", "gross");
    await user.select("Write net as", "Path…");
    await user.type("Path of net", "price/net");
    await user.see("Output", /<net>10<\/net>\s*<gross>/);
    const xml =
      "<rows><row><item>Lamp</item><price><net>10</net><gross>20</gross></price><town>Ayr</town></row></rows>";
    expect(xmlIn(await user.download())).toBe(xml);

    const saved = await user.download("Save settings");
    await user.click("Start over");
    await user.choose({ ...files, [saved.name]: saved.text });
    await user.see("Output", "<gross>");
    expect(xmlIn(await user.download())).toBe(xml);
    await user.pick("CSV");
    await user.toggle("Include item");
    expect(tableIn(await user.download())[0]).toEqual(["net", "gross", "town"]);
  },

  async "a computed column is moved among the columns of XML"(user) {
    await user.choose({ "a.xml": '<a on="x"><b><c>1</c><d>2</d></b><b><c>3</c><d>4</d></b></a>' });
    await user.click("Add a column");
    await user.type("Formula for New column", "[c] + [d]");
    await user.click("Move New column up");
    await user.click("Move New column up");
    await user.see("Output", /c\s*New column\s*d/);
    expect(tableIn(await user.download()).slice(0, 2)).toEqual([
      ["c", "New column", "d", "/a/@on"],
      ["1", "3", "2", "x"],
    ]);
  },

  async "a computed column of nested rows becomes an attribute"(user) {
    await user.choose({ "a.csv": "H,1\nD,lamp\n" });
    await user.toggle("Nest rows of several types");
    await user.click("Add a column");
    await user.type("Name of formula 1", "big");
    await user.type("Formula for big", "UPPER([Field2])");
    await user.select("Write big as", "Attribute");
    await user.see("Output", '<D big="LAMP">');
    expect(xmlIn(await user.download())).toContain('<D big="LAMP"><Field1>D</Field1><Field2>lamp</Field2></D>');
  },

  async "a second table supplies a recipe's columns, under its own headings"(user) {
    await user.select("Or start from a task", "SEPA credit transfers (pain.001.001.09)");
    await user.choose({ "fees.csv": "Who,Amount\nAda,12.50\nBo,30\n" });
    await user.choose(
      { "members.csv": "Member,Account\nBo,DE02100100100006820101\nAda,NL91ABNA0417164300\n" },
      "Add a table",
    );
    await user.select("Column of members", "Member");
    await user.select("Equals, in the first table", "Who");
    await user.select("Column for Name", "Who");
    await user.see("Result", "Say which column holds the IBAN");
    await user.select("Column for IBAN", "Account (in members)");
    const details = { Name: "Club", IBAN: "DE02100100100006820101", Date: `${new Date().getFullYear() + 1}-01-15` };
    for (const [label, text] of Object.entries(details)) await user.type(label, text);
    await user.see("Output", "<CtrlSum>42.50</CtrlSum>");
    expect(xmlIn(await user.download())).toMatch(
      /12\.50.*<Nm>Ada<.*NL91ABNA0417164300.*30\.00.*<Nm>Bo<.*DE02100100100006820101/,
    );
  },

  async "lines are grouped into orders by a sample of one order"(user) {
    await user.choose({ "lines.csv": "no,item\n7,Lamp\n8,Pad\n7,Desk\n" });
    await user.pick("XML by schema");
    await user.choose(
      { "one.xml": '<orders><order no="1"><line>x</line></order></orders>' },
      "Follow a sample document",
    );
    await user.click("Inside order");
    await user.select("Fill order/@no from", "no");
    await user.select("Fill order/line from", "item");
    await user.select("Row element", "line in order");
    await user.select("One order for each", "no");
    await user.see("Output", "Pad");
    expect(xmlIn(await user.download())).toBe(
      '<orders><order no="7"><line>Lamp</line><line>Desk</line></order><order no="8"><line>Pad</line></order></orders>',
    );
  },

  async "XML and JSON are mapped to a schema"(user) {
    const part = sequence('<xs:element name="Name" type="xs:string"/><xs:element name="Price" type="xs:decimal"/>');
    const schema = schemaOf(
      `<xs:element name="Parts">${sequence(`<xs:element name="Part" maxOccurs="unbounded">${part}</xs:element>`)}</xs:element>`,
    );
    const parts =
      "<Parts><Part><Name>Lamp</Name><Price>1.5</Price></Part><Part><Name>Desk</Name><Price>20</Price></Part></Parts>";
    const xml = {
      "a.xml":
        "<shop><item><name>Lamp</name><cost>1.5</cost></item><item><name>Desk</name><cost>20</cost></item></shop>",
    };
    await user.choose(xml);
    await user.pick("XML by schema");
    await user.choose({ "parts.xsd": schema }, "Choose schema files");
    await user.select("Fill Part/Name from", "name");
    await user.select("Fill Part/Price from", "cost");
    await user.type("Name of cost", "price");
    await user.see("Links", "Part/Price is the column price");
    await user.see("Output", "Desk");
    expect(xmlIn(await expectCodeToMatch(user, { ...xml, "parts.xsd": schema }))).toBe(parts);

    await user.choose({ "b.json": '[{"name":"Pad","cost":1.5},{"name":"Desk","cost":20}]' }, "Change files");
    await user.see("Output", "Pad");
    expect(xmlIn(await user.download())).toBe(parts.replace("Lamp", "Pad"));
  },

  async "a message names the link at fault"(user) {
    const saved = { root: "r", rowElement: "o", links: { o: "item", "o/@at": "twon" } };
    await user.choose({ "a.csv": "item,town\nLamp,Ayr\n", "saved.json": JSON.stringify(saved) });
    await user.see(undefined, 'no column "twon" for the link of o/@at');
    await user.select("Fill o/@at from", "town");
    await user.see("Output", "Ayr");
    expect(xmlIn(await user.download())).toBe('<r><o at="Ayr">Lamp</o></r>');
  },

  async "an answer is given for all files, and the summary says what was left out and why"(user) {
    const noted = (item) => `item,qty\n${item},3\nDesk,1\nSource: the stocktaking,\n`;
    await user.choose({ "a.csv": noted("Lamp"), "b.csv": noted("Pad") });
    await user.pick("JSON Lines");
    await user.click("For all files: Footer rows: 1");
    await user.click("Filter the rows");
    await user.type("Keep the rows where", "[qty] > 1");
    const entries = Object.values(await unzip((await user.download()).bytes));
    expect(entries.flatMap((text) => linesIn({ text })).map(({ item }) => item)).toEqual(["Lamp", "Pad"]);
    await user.see(
      "Result",
      "4 rows read · 2 rows written · 2 rows left out by your filter · 2 rows skipped as no data",
    );
  },
};
