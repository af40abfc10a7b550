// Whole jobs from an empty start, for both browsers. Each takes a user who can choose, click, select, type, see and download.
import { expect } from "@jest/globals";
import { rowsOf, unzip, workbookOf, zipOf } from "../../js/workbook/support.js";
import { schemaOf, sequence } from "./data.js";
import { sheetsIn, tableIn, xmlIn } from "./downloads.js";
import { FILE_JOBS } from "./file-jobs.js";
import { FORMAT_JOBS } from "./format-jobs.js";
import { expectCodeToMatch } from "./shown-code.js";
import { TABLE_JOBS } from "./table-jobs.js";

const ORDERS =
  '<orders><order no="007"><line><item>Lamp</item><qty>2</qty></line><line><item>Desk</item><qty>1</qty></line></order>' +
  '<order no="008"><line><item>Pad</item><qty>5</qty></line></order></orders>';

const entry = (amount, way) =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${way}</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2027-01-15</Dt></BookgDt></Ntry>`;
const STATEMENT = `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt><Id>1</Id>
  <Acct><Id><IBAN>DE02100100100006820101</IBAN></Id></Acct>${entry("12.50", "DBIT")}${entry("3.00", "CRDT")}</Stmt></BkToCstmrStmt></Document>`;

export const JOBS = {
  ...FILE_JOBS,
  ...FORMAT_JOBS,
  ...TABLE_JOBS,

  async "a workbook's second sheet becomes XML, with its columns in another order"(user) {
    const sheets = { Notes: rowsOf(["Read me"], ["first"]), People: rowsOf(["id", "name"], [1, "Ann"], [2, "Bo"]) };
    await user.choose({ "club.xlsx": await workbookOf({ sheets }) });
    await user.select("Sheet", "People");
    await user.click("Move name up");
    await user.see("Output", /<name>Ann<\/name>\s*<id>/);
    expect(xmlIn(await user.download())).toBe(
      "<rows><row><name>Ann</name><id>1</id></row><row><name>Bo</name><id>2</id></row></rows>",
    );
  },

  async "the XML files of a zip become one sheet"(user) {
    const file = (n) => `<a><b><c>00${n}</c><d>x</d></b><b><c>=${n}</c><d>y</d></b></a>`;
    await user.choose({ "all.zip": await zipOf({ "in/10.xml": file(2), "in/9.xml": file(1), "logo.png": "x" }) });
    await user.see(undefined, "Left out 1 file of other kinds: logo.png");
    await user.click("Excel");
    await user.click("All in one");
    await user.click("Move d up");
    await user.see("Output", /d\s*c/);
    expect(await sheetsIn(await user.download())).toEqual({
      Sheet1: [
        ["d", "c"],
        ["x", "001"],
        ["y", "=1"],
        ["x", "002"],
        ["y", "=2"],
      ],
    });
  },

  async "a check lists each fault with its line"(user) {
    const schema = schemaOf(
      `<xs:element name="a">${sequence('<xs:element name="n" type="xs:int" maxOccurs="9"/>')}</xs:element>`,
    );
    await user.choose({ "a.xml": "<a>\n<n>1</n>\n<n>two</n>\n<n>=3</n>\n</a>" });
    await user.click("Check against a schema");
    await user.choose({ "a.xsd": schema }, "Choose schema files");
    await user.see("Result", "Not valid: 2 faults");
    await user.click("Line 3");
    await user.see("Faults", "<n>two</n>");
    const faults = tableIn(await user.download("Download the faults"));
    expect(faults.map(([, line, , path, value]) => [line, path, value])).toEqual([
      ["Line", "Path", "Value"],
      ["3", "n[2]", "two"],
      ["4", "n[3]", "'=3"],
    ]);
    await user.choose({ "b.xml": "<a><n>1</n></a>" }, "Change files");
    await user.see("Result", "The file follows the schema");
    const saved = await user.download("Save settings");
    await user.click("Start over");
    await user.choose({ "c.xml": "<a/>", "a.xsd": schema, [saved.name]: saved.text });
    await user.see(undefined, "Loaded the settings for Check against a schema");
    await user.see("Result", "Not valid: 1 fault");
  },

  async "a club's Excel list becomes direct debits, and saved settings ask for the details again"(user) {
    await user.select("Or start from a task", "SEPA direct debits (pain.008.001.08)");
    const [[headings]] = Object.values(await sheetsIn(await user.download("Download a blank sheet")));
    expect(headings.slice(0, 5)).toEqual(["Name", "IBAN", "Amount", "Mandate", "Mandate date"]);
    const Members = rowsOf(
      ["Member", "iban", "Fee", "Mandate", "Signed"],
      ["Ada", "NL91 ABNA 0417 1643 00", 12.5, "M-1", "13.02.2021"],
      ["Bo", "DE02100100100006820101", 30, "M-2", "14.02.2021"],
    );
    const list = { "members.xlsx": await workbookOf({ sheets: { Members } }) };
    await user.choose(list);
    await user.see("Result", "Say which column holds the Name");
    for (const [own, theirs] of Object.entries({ Name: "Member", Amount: "Fee", "Mandate date": "Signed" }))
      await user.select(`Column for ${own}`, theirs);
    await user.see("Result", "Fill in the details");
    // A date in the past is refused.
    const year = new Date().getFullYear() + 1;
    const details = {
      Name: "Club",
      IBAN: "DE02100100100006820101",
      Date: `${year}-01-15`,
      "Creditor ID": "DE98ZZZ09999999999",
    };
    for (const [label, text] of Object.entries({ ...details, IBAN: "DE03" })) await user.type(label, text);
    await user.see(undefined, /"iban", "DE03" is too short.*Details…/);
    await user.type("IBAN", details.IBAN);
    await user.see("Output", "<CtrlSum>42.50</CtrlSum>");
    expect(xmlIn(await user.download())).toMatch(
      /<NbOfTxs>2<.*<ReqdColltnDt>\d+-01-15.*12\.50.*2021-02-13.*<Nm>Ada<.*NL91ABNA0417164300.*30\.00/,
    );

    const saved = await user.download("Save settings");
    await user.click("Start over");
    await user.choose({ ...list, [saved.name]: saved.text });
    await user.see("Result", "Confirm the details");
    await user.type("Date", `${year}-02-15`);
    await user.click("These are right for this file");
    expect(xmlIn(await user.download())).toContain(`<ReqdColltnDt>${year}-02-15<`);
  },

  async "a bank statement starts with its recipe, and a batch of them goes into one workbook"(user) {
    await user.choose({ "may.xml": STATEMENT });
    await user.see("Output", "-12.50");
    const [headings, ...rows] = tableIn(await user.download());
    expect(rows.map((row) => row[headings.indexOf("Amount")])).toEqual(["-12.50", "3.00"]);

    const june = STATEMENT.replace("<Id>1<", "<Id>2<").replace("12.50", "7.25").replace(">3.00", ">4.00");
    await user.click("Start over");
    await user.choose({ "may.xml": STATEMENT, "june.xml": june });
    await user.see("Output", "-12.50");
    const [names, ...all] = (await sheetsIn(await user.download())).Sheet1;
    expect(all.map((row) => row[names.indexOf("Amount")])).toEqual([-12.5, 3, -7.25, 4]);

    await user.choose({ "orders.xml": ORDERS }, "Change files");
    await user.see("Output", "Lamp");
  },

  async "a formula is completed, its mistake marked, and its result previewed"(user) {
    await user.choose({ "a.csv": "Item,Price\nLamp,10\nDesk,80\n" });
    await user.click("Add a column");
    await user.type("Name of formula 1", "Gross");
    await user.type("Formula for Gross", "[Price] * * 2");
    await user.see("Formulas", /\[Price\] \* \* 2This formula has a mistake at character 11/);
    await user.type("Formula for Gross", "1.2 * [pr");
    await user.click("[Price]");
    await user.see("Output", "<Gross>96.0</Gross>");
    await user.click("Filter the rows");
    await user.type("Keep the rows where", '[Gross] > PARAM("least")');
    await user.type("Least", "50");
    expect(xmlIn(await user.download())).toBe(
      "<rows><row><Item>Desk</Item><Price>80</Price><Gross>96.0</Gross></row></rows>",
    );
    await user.see("Result", "1 row left out");
  },

  async "a faulty export is repaired, and its keys become columns"(user) {
    const event = (who, host) =>
      `<event><data name="user">${who}</data><data name="host">${host}</data><id>1</id></event>`;
    await user.choose({ "log.xml": `<log>${event("R & D", "a")}${event("Bo", "b")}</log>` });
    await user.click("Repair common faults");
    await user.click("A column for each name of data");
    await user.see("Output", /user\s*host/);
    expect(tableIn(await user.download())).toEqual([
      ["user", "host", "id"],
      ["R & D", "a", "1"],
      ["Bo", "b", "1"],
    ]);
  },

  async "related tables are edited, and give the XML again"(user) {
    await user.choose({ "orders.xml": ORDERS });
    await user.click("Related tables");
    await user.see("Tables", /line\s*3 rows · _parent is the _id in order/);
    const workbook = await user.download();
    expect((await sheetsIn(workbook)).line.map((row) => row.slice(2))).toEqual([
      ["item", "qty"],
      ["Lamp", "2"],
      ["Desk", "1"],
      ["Pad", "5"],
    ]);
    const parts = Object.entries(await unzip(workbook.bytes)).map(([name, text]) => [
      name,
      text.replace("Desk", "Chair"),
    ]);
    const edited = { "edited.xlsx": await zipOf(Object.fromEntries(parts)) };
    await user.reload();
    await user.choose(edited);
    await user.see("Output", "Chair");
    expect(xmlIn(await user.download())).toBe(ORDERS.replace("Desk", "Chair"));
  },

  async "related tables in a zip are edited, and give the XML again"(user) {
    await user.choose({ "orders.xml": ORDERS });
    await user.click("Related tables");
    await user.unfold("Writing tables");
    await user.select("Tables as", "CSV files in a zip");
    const members = await unzip((await user.download()).bytes);
    await user.click("Start over");
    const edited = { ...members, "line.csv": `${members["line.csv"]}4,2,Pen,9\r\n` };
    await user.choose({ "edited.zip": await zipOf(edited) });
    await user.see("Output", "Pen");
    expect(xmlIn(await expectCodeToMatch(user, edited))).toBe(
      ORDERS.replace("</order></orders>", "<line><item>Pen</item><qty>9</qty></line>$&"),
    );
  },

  async "two sheets become invoices, and the zip of those becomes tables"(user) {
    const Lines = rowsOf(
      ["Invoice", "Date", "Due", "Item", "Quantity", "Price", "VAT rate", "Client"],
      ["A-1", "2027-01-15", "2027-02-14", "Lamp", 2, 10, 21, "c1"],
      ["A-1", "2027-01-15", "2027-02-14", "Desk", 1, 80, 21, "c1"],
      ["A-2", "2027-01-16", "2027-02-15", "Pad", 5, 2, 21, "c2"],
    );
    const Clients = rowsOf(["Id", "Customer", "Country"], ["c1", "Fern BV", "NL"], ["c2", "Moos AG", "AT"]);
    await user.select(
      "Or start from a task",
      "Invoices or credit notes by EN 16931, Peppol or XRechnung (UBL 2.1), one document for each",
    );
    await user.choose({ "sales.xlsx": await workbookOf({ sheets: { Lines, Clients } }) });
    await user.click("Sheet: Lines");
    await user.click("Add the sheet Clients");
    await user.select("Column of Clients", "Id");
    await user.select("Equals, in the first table", "Client");
    await user.unfold("Optional details");
    for (const [label, text] of Object.entries({ Name: "Shop", Country: "NL", "VAT ID": "NL000099998B57" }))
      await user.type(label, text);
    await user.see("Output", "Fern BV");
    const zip = await user.download();
    const invoices = await unzip(zip.bytes);
    expect(Object.keys(invoices)).toEqual(["sales-A-1.xml", "sales-A-2.xml"]);
    expect(xmlIn({ text: invoices["sales-A-1.xml"] })).toMatch(/Fern BV.*PayableAmount currencyID="EUR">121\.00</);

    await user.click("Start over");
    await user.choose({ [zip.name]: zip.bytes });
    await user.see("Tables", "Lines");
    const tables = await sheetsIn(await user.download());
    const column = ([headings, ...rows], name) => rows.map((row) => row[headings.indexOf(name)]);
    expect(column(tables.Invoices, "Invoice")).toEqual(["A-1", "A-2"]);
    expect(column(tables.Lines, "Item")).toEqual(["Lamp", "Desk", "Pad"]);
  },

  async "a sample gives the shape, and a second table the lines"(user) {
    await user.choose({ "orders.csv": "no\n007\n008\n" });
    await user.click("XML by schema");
    await user.choose({ "sample.xml": ORDERS }, "Follow a sample document");
    await user.choose({ "lines.csv": "order,item,qty\n008,Pad,5\n007,Lamp,2\n007,Desk,1\n" }, "Add a table");
    await user.select("Column of lines", "order");
    await user.select("Equals, in the first table", "no");
    await user.select("Each row of lines", "Makes one line in order");
    await user.select("Row element", "order");
    await user.click("Inside order");
    await user.select("Fill order/@no from", "no");
    await user.click("Inside order/line");
    await user.select("Fill order/line/item from", "item");
    await user.select("Fill order/line/qty from", "qty");
    await user.see("Output", "<qty>5</qty>");
    expect(xmlIn(await user.download())).toBe(ORDERS);
  },

  async "typed paths give the shape"(user) {
    await user.choose({ "a.csv": "id,name\n1,Ann\n2,Bo\n" });
    await user.click("XML by schema");
    await user.click("type the elements yourself");
    await user.type("Root element", "club");
    for (const [path, column] of [
      ["member/@id", "id"],
      ["member/name", "name"],
    ]) {
      await user.type("Add an item by its path", path);
      await user.select(`Fill ${path} from`, column);
    }
    await user.select("Row element", "member");
    await user.see("Output", "Bo");
    expect(xmlIn(await user.download())).toBe(
      '<club><member id="1"><name>Ann</name></member><member id="2"><name>Bo</name></member></club>',
    );
  },

  async "a group that is written twice asks which column tells its instances apart"(user) {
    const leaf = (name) => `<xs:element name="${name}" type="xs:string"/>`;
    const many = (name, body) => `<xs:element name="${name}" maxOccurs="unbounded">${sequence(body)}</xs:element>`;
    const schema = schemaOf(
      `<xs:element name="Doc">${sequence(many("Order", leaf("No") + leaf("Town") + many("Line", leaf("Item"))))}</xs:element>`,
    );
    await user.choose({ "a.csv": "No,Town,Item\n1,Graz,Lamp\n1,Gratz,Desk\n2,Linz,Pad\n", "a.xsd": schema });
    await user.click("Link automatically");
    await user.select("Row element", "Line in Order");
    await user.select("Which column tells one Order from another?", "No");
    await user.see(undefined, /There is a problem in a\.csv, line 3/);
    await user.choose({ "b.csv": "No,Town,Item\n1,Graz,Lamp\n2,Linz,Pad\n1,Graz,Desk\n" }, "Change files");
    await user.see("Output", "Desk");
    expect(xmlIn(await user.download()).match(/<No>\d|Lamp|Desk/g)).toEqual(["<No>1", "Lamp", "Desk", "<No>2"]);
  },
};
