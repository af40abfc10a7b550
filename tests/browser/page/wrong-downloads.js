import { describe, expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { compact, PEOPLE, PEOPLE_XML, schemaOf, sequence } from "../support/data.js";
import { unzip, visit } from "../support/visit.js";

const balance = (amount) => `<Bal><Amt>${amount}</Amt></Bal>`;
const entry = (amount) => `<Ntry><Amt>${amount}</Amt><Day>2026-03-0${amount}</Day><Text>pay ${amount}</Text></Ntry>`;
const statement = (...amounts) => `<Stmt>${balance(100)}${balance(90)}${amounts.map(entry).join("")}</Stmt>`;
const BALANCES = "/Stmt/Bal[1]/Amt,/Stmt/Bal[2]/Amt";
const ENTRIES = `\uFEFFAmt,Day,Text,${BALANCES}\r\n1,2026-03-01,pay 1,100,90\r\n2,2026-03-02,pay 2,100,90\r\n`;

const badge = (user) => user.region("Result").getByRole("img").getAttribute("aria-label");

describe("wrong downloads", () => {
  test("a guessed record is named as a guess, and leaves no value out", async () => {
    const user = await visit({ files: { "may.xml": statement(1, 2) } });
    await user.expectText("Result", /Guessed record: Ntry\s*Convert/);
    expect((await user.download()).text).toBe(ENTRIES);
    await user.expectText("Result", /Downloaded.*Guessed record: Ntry/s);
    expect(JSON.parse((await user.download("Save settings")).text)).not.toHaveProperty("nodePath");
    await user.control("Add all values outside the records").uncheck();
    await user.expectText("Result", "Record: Ntry, which leaves out Bal");
  });

  test("every file of a batch is read by the record that is shown", async () => {
    const short = `<Stmt>${balance(100)}${balance(90)}<Ntry><Amt>3</Amt></Ntry></Stmt>`;
    const user = await visit({ files: { "a.xml": short, "b.xml": statement(1, 2), "c.xml": statement(1, 2) } });
    await user.expectText("Result", "Guessed record: Ntry");
    expect(await user.control("Record /Stmt/Ntry").isChecked()).toBe(true);
    expect(unzip((await user.download()).path)).toEqual({
      "a.csv": `\uFEFFAmt,${BALANCES}\r\n3,100,90\r\n`,
      "b.csv": ENTRIES,
      "c.csv": ENTRIES,
    });
  });

  test("an empty result gets no tick, and a sound one does", async () => {
    const user = await visit({ files: { "a.csv": "id,name\n" } });
    await user.download();
    await user.expectText("Result", "It holds no data");
    expect(await badge(user)).toBe("Needs a look");
    await user.choose({ "b.csv": PEOPLE }, "Change files");
    await user.expectText("Output", "Zoë");
    await user.download();
    await user.expectText("Result", "2 rows read");
    expect(await badge(user)).toBe("All is well");
  });

  test("a count offers every repeating element before any is linked, and nothing is preselected", async () => {
    const number = '<xs:element name="Nb" type="xs:int"/>';
    const payment = `<xs:element name="Tx" maxOccurs="unbounded">${sequence('<xs:element name="Amt" type="xs:decimal"/>')}</xs:element>`;
    const batch = `<xs:element name="Batch" maxOccurs="unbounded">${sequence(`<xs:element name="Id" type="xs:string"/>${number}${payment}`)}</xs:element>`;
    const schema = schemaOf(`<xs:element name="Doc">${sequence(number + batch)}</xs:element>`);
    const user = await visit({ files: { "pay.csv": "batch,sum\nA,1\nA,2\nA,3\nB,4\nB,5\n", "pay.xsd": schema } });
    for (const [kind, second] of [
      ["Total of…", "Column to total for Nb"],
      ["Constant…", "Constant for Nb"],
      ["Count of…", "Element to count for Nb"],
    ]) {
      await user.select("Fill Nb from", kind);
      expect(await user.control(second).inputValue()).toBe("");
      await user.control("Open items").getByRole("button", { name: "Nb", exact: true }).waitFor();
    }
    await user.expectText(user.control("Element to count for Nb"), "Choose…BatchTx in Batch");
    await user.select("Element to count for Nb", "Tx in Batch");
    await user.select("Fill Batch/Id from", "batch");
    await user.select("Fill Batch/Nb from", "Count of…");
    await user.select("Element to count for Batch/Nb", "Tx in Batch");
    await user.select("Fill Batch/Tx/Amt from", "sum");
    await user.select("Row element", "Tx in Batch");
    await user.expectText("Links", "Every required item is linked");
    expect((await user.download()).text.match(/(?<=<Nb>)\d/g)).toEqual(["5", "3", "2"]);
  });

  test.each(["Type;Invoice;Text\n", "Invoices of May\n"])("nested rows begin below %j", async (above) => {
    const user = await visit({ files: { "a.csv": `${above}H;1;Ada\nL;1;Lamp\nH;2;Bo\nL;2;Pad\nL;1;Desk\n` } });
    await user.page.getByRole("radio", { name: "JSON Lines" }).check();
    await user.control("Nest rows of several types").check();
    await user.expectText("Output", /^[^{]*\{"\w+":"H"/);
    await user.select("A row belongs to", "The parent with the same keys");
    for (const type of ["H", "L"]) {
      await user.unfold(`columns of ${type}`);
      await user.page.getByLabel(new RegExp(`^Key of (Column 2|Invoice) of ${type}$`)).selectOption({ label: "Key 1" });
    }
    const invoices = (await user.download()).text.trim().split("\n");
    expect(invoices.map((line) => JSON.parse(line).L.map((item) => Object.values(item)[2]))).toEqual([
      ["Lamp", "Desk"],
      ["Pad"],
    ]);
  });

  test("Ignore and Context take a name without a prefix alone", async () => {
    const item = (n) => `<item><description>plain ${n}</description><g:description>g ${n}</g:description></item>`;
    const head = "<description>feed</description><g:description>shop</g:description>";
    const user = await visit({ files: { "feed.xml": `<c xmlns:g="urn:g">${head}${item(1)}${item(2)}</c>` } });
    await user.control("Ignore /c/item/description").check();
    await user.control("Add all values outside the records").uncheck();
    await user.control("Context /c/description").check();
    const rows = parse((await user.download()).bytes, { bom: true });
    expect(rows.slice(1)).toEqual([
      ["g 1", "feed"],
      ["g 2", "feed"],
    ]);
  });

  test("a renamed column leaves those that come late, or in another file", async () => {
    const early = `<b><c>${"x".repeat(100)}</c></b>\n`.repeat(15_000);
    const user = await visit({ files: { "a.xml": `<a>${early}<b><late>1</late></b></a>` } });
    await user.type("Name of c", "First");
    await user.expectText("Output", "First");
    expect((await user.download()).text.slice(0, 13)).toBe("\uFEFFFirst,late\r\n");

    await user.choose({ "a.csv": "id\n1\n", "b.csv": "id,more\n2,x\n" }, "Change files");
    await user.type("Name of id", "no");
    await user.expectText("Output", "<no>1</no>");
    expect(compact(unzip((await user.download()).path)["b.xml"])).toBe(
      "<rows><row><no>2</no><more>x</more></row></rows>",
    );
  });

  test("the encoding button is for the file that needed it", async () => {
    const user = await visit({ files: { "a.csv": Buffer.from(PEOPLE, "latin1"), "b.csv": PEOPLE } });
    await user.button(/^Read it as Excel/).click();
    await user.expectText("Output", "<name>Zoë</name>");
    expect(unzip((await user.download()).path)).toEqual({ "a.xml": PEOPLE_XML, "b.xml": PEOPLE_XML });
    await user.choose({ "a.csv": PEOPLE }, "Change files");
    await user.button("UTF-8").waitFor();
    expect((await user.download()).text).toBe(PEOPLE_XML);
  });

  test("the heading row is clicked in the preview, at the line that an editor shows", async () => {
    const user = await visit({ files: { "a.csv": `Staff,May\n\n${PEOPLE}` } });
    await user.button("Take line 3 as the header").click();
    await user.region("Input").getByRole("columnheader", { name: "name" }).waitFor();
    expect((await user.download()).text).toBe(PEOPLE_XML);
    await user.expectText("Your answers", "For a.csv only: Header line: 3");
  });

  test("the rejected rows are those that the summary counts", async () => {
    const files = { "a.csv": "n,day\n1,2026-01-31\nx\n2,soon\n", "b.csv": 'n,day\ny\n1,"2\n' };
    const user = await visit({ files });
    await user.select("Type of day", "Date");
    await user.unfold("Rows and values");
    await user.select("Invalid rows", "Skip and list them");
    await user.download();
    await user.expectText("Result", /2 rows rejected.*1 file failed/);
    const rows = parse((await user.download("Download rejected rows")).bytes, { bom: true, columns: true });
    expect(rows.map(({ file, text }) => `${file} ${text}`)).toEqual(["a.csv x", "a.csv 2,soon"]);

    await user.select("Invalid rows", "Skip and count them");
    await user.download();
    await user.expectText("Result", "2 rows rejected");
    expect(await user.button("Download rejected rows").count()).toBe(0);
  });
});
