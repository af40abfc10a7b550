// Jobs in which what holds for one file or sheet must not reach another, and the user's choices must.
import { expect } from "@jest/globals";
import { rowsOf, unzip, workbookOf } from "../../js/workbook/support.js";
import { schemaOf, sequence } from "./data.js";
import { linesIn, tableIn, xmlIn } from "./downloads.js";

const members = (...rows) => rowsOf(["Name", "Status", "Fee"], ...rows);
const CLUB = {
  May: members(["Ada", "active", 10], ["Bo", "left", 20]),
  June: members(["Cy", "active", 30], ["Di", "left", 40]),
};
const ACTIVE = {
  to: "jsonl",
  filter: '[Status] = "active"',
  computed: { Due: "[Fee] * 2" },
  overrides: { Name: { name: "Member" } },
};
const NOTED = "item,qty\nLamp,3\nDesk,1\nSource: the stocktaking,\n";
const PLAIN = "item,qty\nPad,5\nPen,2\nInk,7\n";
const itemsIn = (text) => linesIn({ text }).map(({ item }) => item);
const listOf = (root) =>
  schemaOf(`<xs:element name="${root}">${sequence('<xs:element name="n" type="xs:int"/>')}</xs:element>`);

export const FILE_JOBS = {
  async "loaded formulas, names and the filter hold in another sheet, and loading keeps the sheet"(user) {
    await user.choose({ "club.xlsx": await workbookOf({ sheets: CLUB }) });
    await user.see(undefined, "Which sheet do you want?");
    await user.click("Sheet: June");
    await user.choose({ "active.json": JSON.stringify(ACTIVE) }, "Load settings");
    await user.see("Output", '"Member":"Cy"');
    await user.select("Sheet", "May");
    await user.see("Output", "Ada");
    expect(linesIn(await user.download())).toEqual([{ Member: "Ada", Status: "active", Fee: 10, Due: 20 }]);
  },

  async "a saved sheet that the workbook lacks is asked for again"(user) {
    const saved = JSON.stringify({ ...ACTIVE, sheet: "April" });
    await user.choose({ "club.xlsx": await workbookOf({ sheets: CLUB }), "saved.json": saved });
    await user.see(undefined, /Which sheet do you want\?.*no sheet "April"/);
    await user.select("Sheet", "June");
    await user.see("Output", "Cy");
    expect(linesIn(await user.download()).map(({ Member }) => Member)).toEqual(["Cy"]);
  },

  async "an accepted footer is for its own file, until it is used for all"(user) {
    await user.choose({ "a.csv": NOTED, "b.csv": PLAIN });
    await user.pick("JSON Lines");
    await user.see(undefined, "Are the last rows data?");
    await user.click("Footer rows: 1");
    await user.see("Your answers", "For a.csv only: Footer rows: 1");
    const apart = await unzip((await user.download()).bytes);
    expect(Object.values(apart).map(itemsIn)).toEqual([
      ["Lamp", "Desk"],
      ["Pad", "Pen", "Ink"],
    ]);

    await user.click("All in one");
    await user.see("Result", "Say whether your answers hold for all files");
    await user.click("Use for all files");
    expect(itemsIn((await user.download()).text)).toEqual(["Lamp", "Desk", "Pad", "Pen"]);
  },

  async "an accepted footer and a header line stay with their sheet, and do not reach the next file"(user) {
    const First = rowsOf(["a", "b"], ["item", "qty"], ["Lamp", 3], ["Desk", 1], ["Chair", 9]);
    const Second = rowsOf(["item", "qty"], ["Pad", 5], ["Pen", 2]);
    await user.choose({ "stock.xlsx": await workbookOf({ sheets: { First, Second } }) });
    await user.pick("JSON Lines");
    await user.click("Sheet: First");
    await user.click("Take line 2 as the header");
    await user.unfold("Reading the file");
    await user.type("Footer rows", "1");
    await user.select("Sheet", "Second");
    await user.see("Output", "Pen");
    expect(itemsIn((await user.download()).text)).toEqual(["Pad", "Pen"]);
    await user.select("Sheet", "First");
    await user.see("Output", "Lamp");
    expect(itemsIn((await user.download()).text)).toEqual(["Lamp", "Desk"]);
    await user.choose({ "b.csv": PLAIN }, "Change files");
    await user.see("Output", "Ink");
    expect(itemsIn((await user.download()).text)).toEqual(["Pad", "Pen", "Ink"]);
  },

  async "a loss is a question, is accepted for one file, and is counted"(user) {
    await user.choose({ "a.csv": "id,text\n1,x\u001dy\n2,z\n" });
    await user.see(undefined, "May characters be removed");
    await user.click("Go on regardless");
    await user.see("Output", "xy");
    expect(xmlIn(await user.download())).toContain("<text>xy</text>");
    await user.see("Result", "that you accepted");
    await user.choose({ "b.csv": "id,text\n3,p\u001dq\n4,r\n" }, "Change files");
    await user.see(undefined, /May characters be removed[^?]*\?b\.csv/);
  },

  async "a document of several tables asks which is wanted"(user) {
    const list = (name) => `<${name} a="1" b="2" c="3" d="${name}"/>`.repeat(55);
    await user.choose({ "shop.xml": `<shop><buyers>${list("buyer")}</buyers><parts>${list("part")}</parts></shop>` });
    await user.see(undefined, "Which of the document's tables do you want?");
    await user.click("Record: /shop/buyers/buyer");
    await user.see("Result", "Record: buyer, which leaves out parts");
    const rows = tableIn(await user.download());
    expect([rows.length, rows[1]]).toEqual([56, ["1", "2", "3", "buyer"]]);
  },

  async "nested rows below a header are renamed, and a filter keeps a parent's lines"(user) {
    await user.choose({ "a.csv": "Type;No;Text\nH;1;Ada\nL;1;Lamp\nL;1;Desk\nH;2;Bo\nL;2;Pad\n" });
    await user.pick("JSON Lines");
    await user.toggle("Nest rows of several types");
    await user.unfold("columns of L");
    await user.type("Name of Column 2 of L", "Invoice");
    await user.see("Output", '"Invoice"');
    await user.click("Filter the rows");
    await user.type("Keep the rows where", '[Text] = "Ada"');
    await user.see("Formulas", "The filter is for");
    const invoices = linesIn(await user.download());
    expect(invoices.map(({ Text, L }) => [Text, L.map((line) => line.Invoice + line.Text)])).toEqual([
      ["Ada", ["1Lamp", "1Desk"]],
    ]);
  },

  async "a flat list is grouped by a column, not nested"(user) {
    await user.choose({ "a.csv": "Invoice,Item,Qty\nA-1,Lamp,2\nA-1,Desk,1\nA-2,Pad,5\n" });
    await user.toggle("Nest rows of several types");
    await user.click("Header line: 1");
    await user.see("Result", "Say whether the rows are to be grouped");
    await user.click("Group the rows by Invoice");
    await user.see("Output", "<group>");
    const row = (item, qty) => `<row><Item>${item}</Item><Qty>${qty}</Qty></row>`;
    expect(xmlIn(await user.download())).toBe(
      `<rows><group><Invoice>A-1</Invoice>${row("Lamp", 2)}${row("Desk", 1)}</group><group><Invoice>A-2</Invoice>${row("Pad", 5)}</group></rows>`,
    );
  },

  async "a rename confirms no guess from the first part of a large file"(user) {
    const early = `<note><text>${"x".repeat(100)}</text></note>\n`.repeat(100);
    const late = "<row><a>1</a><b>2</b></row>\n".repeat(5000);
    await user.choose({ "a.xml": `<r>${early}${" ".repeat(1_100_000)}${late}</r>` });
    await user.see("Result", "Guessed record: note");
    await user.type("Name of text", "Remark");
    await user.see("Output", "Remark");
    const rows = tableIn(await user.download());
    expect([rows.length, rows[0].slice(0, 2)]).toEqual([5001, ["a", "b"]]);
  },

  async "a chosen record takes no namesake"(user) {
    const both = "<category>a</category><category>b</category><media:category>m</media:category>";
    await user.choose({ "a.xml": `<r xmlns:media="urn:m">${both}${'<item x="1" y="2" z="3"/>'.repeat(3)}</r>` });
    await user.pick("Record /r/category");
    await user.see("Result", "Record: category");
    expect(tableIn(await user.download())).toEqual([["category"], ["a"], ["b"]]);
  },

  async "an unticked value from outside the records stays out when a column is moved, and the others stay in"(user) {
    await user.choose({
      "a.xml": '<a on="1"><head>h</head><b><c>1</c><d>2</d></b><b><c>3</c><d>4</d></b><tail>t</tail></a>',
    });
    await user.toggle("Include /a/head");
    await user.click("Move d up");
    await user.see("Output", /d\s*c/);
    expect(tableIn(await user.download()).slice(0, 2)).toEqual([
      ["d", "c", "/a/@on", "/a/tail"],
      ["2", "1", "1", "t"],
    ]);

    await user.click("Use all columns");
    await user.toggle("Add all values outside the records");
    await user.toggle("Context /a");
    await user.toggle("Context /a/head");
    await user.toggle("Include /a/head");
    await user.click("Move d up");
    await user.see("Output", /d\s*c/);
    expect(tableIn(await user.download())[0]).toEqual(["d", "c", "/a/@on"]);
  },

  async "elements with a path keep the order of their columns, and a formula follows a rename"(user) {
    await user.choose({ "a.csv": "street,town,qty\nHigh St,Ayr,2\n" });
    for (const name of ["town", "street"]) {
      await user.select(`Write ${name} as`, "Path…");
      await user.type(`Path of ${name}`, `address/${name}`);
    }
    await user.click("Add a column");
    await user.type("Name of formula 1", "twice");
    await user.type("Formula for twice", "[qty] * 2");
    await user.type("Name of qty", "count");
    await user.see("Output", "<count>");
    expect(xmlIn(await user.download())).toBe(
      "<rows><row><address><street>High St</street><town>Ayr</town></address><count>2</count><twice>4</twice></row></rows>",
    );
  },

  async "the choices for a column that is gone pass to another, or are forgotten"(user) {
    await user.choose({ "may.csv": "id,secret,fax\n1,s,5\n" });
    await user.toggle("Include secret");
    await user.type("Name of fax", "phone");
    await user.choose({ "june.csv": "id,private\n2,t\n" }, "Change files");
    await user.select("Column that takes the place of secret", "private");
    await user.click("Forget fax");
    await user.see("Output", "<id>2</id>");
    expect(xmlIn(await user.download())).toBe("<rows><row><id>2</id></row></rows>");
  },

  async "new data asks for its second table and its constants, and that table may be in Windows-1252"(user) {
    const saved = {
      root: "r",
      rowElement: "o",
      links: { id: { value: "MSG-MAY" }, "o/@no": "no", o: "town" },
      tables: { towns: { source: "towns.csv", parent: "main", on: "no" } },
    };
    await user.choose({
      "may.csv": "no,qty\n1,5\n",
      "towns.csv": "no,town\n1,Ayr\n",
      "saved.json": JSON.stringify(saved),
    });
    await user.see("Result", "Confirm the details");
    await user.click("These are right for this file");
    expect(xmlIn(await user.download())).toBe('<r><id>MSG-MAY</id><o no="1">Ayr</o></r>');

    await user.choose({ "june.csv": "no,qty\n1,7\n" }, "Change files");
    await user.see("Result", "Confirm towns.csv, or replace it");
    await user.choose({ "new.csv": Buffer.from("no,town\n1,Köln\n", "latin1") }, "Replace towns.csv");
    await user.select("Encoding of the table towns", "Western (Windows-1252)");
    await user.see("Result", "Confirm the details");
    await user.type("id", "MSG-JUNE");
    await user.click("These are right for this file");
    expect(xmlIn(await user.download())).toBe('<r><id>MSG-JUNE</id><o no="1">Köln</o></r>');
  },

  async "a new document is not judged by the schema of the last"(user) {
    await user.choose({ "a.xml": "<a><n>1</n></a>", "a.xsd": listOf("a") });
    await user.see("Result", "The file follows the schema a.xsd.");
    await user.choose({ "b.xml": "<b><n>x</n></b>" }, "Change files");
    await user.see("Result", "The schema a.xsd is for another kind of document");
    await user.choose({ "b.xsd": listOf("b") }, "Choose other schema files");
    await user.see("Result", /Not valid: 1 fault\s*By the schema b\.xsd/);
    expect(tableIn(await user.download("Download the faults"))[1].slice(3, 5)).toEqual(["n", "x"]);
  },
};
