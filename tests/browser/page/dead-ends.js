import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { folderWith, root } from "../../js/support/index.js";
import { PEOPLE, PEOPLE_XML, schemaOf, sequence } from "../support/data.js";
import { unzip, visit } from "../support/visit.js";

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };

describe("dead ends", () => {
  test("a broken or empty first file decides nothing, and is not written", async () => {
    const files = { "0.xml.gz": gzipSync("<a><b/></a>").subarray(0, 14), "1.xml": "", "a.csv": PEOPLE };
    const user = await visit({ files });
    await user.expectText("Output", "Zoë");
    expect(unzip((await user.download()).path)).toEqual({ "a.xml": PEOPLE_XML });
    expect(await user.expectText("Result", "1 file written · 2 files failed")).toContain("1.xml: The file is empty");
  });

  test("dates that only later rows settle are no error in the preview", async () => {
    const rows = `${"x".repeat(60)},01/02/2026\n`.repeat(5000);
    const user = await visit({ files: { "a.csv": `text,day\n${rows}last,25/02/2026\n${rows.repeat(4)}` } });
    await user.select("Type of day", "Date");
    await user.expectText("Output", "<day>2026-02-01</day>");
    expect(await user.page.getByRole("alert").count()).toBe(0);
  });

  test("context is not offered for what follows the records, and a column's path can be typed", async () => {
    const xml = '<a on="1"><head>h</head><b><c>1</c><d>2</d></b><b><c>3</c><d>4</d></b><tail>t</tail></a>';
    const user = await visit({ files: { "a.xml": xml } });
    await user.control("Add all values outside the records").uncheck();
    await user.control("Context /a/head").waitFor();
    await user.expectText("Record", /tail.*After the records/);
    expect(await user.control("Context /a/tail").count()).toBe(0);
    await user.control("Include /a/tail").waitFor({ state: "detached" });
    await user.unfold("Add a column by its path");
    await user.type("Path from the record", "../@on");
    await user.type("Name of ../@on", "On");
    await user.expectText("Output", "On");
    expect((await user.download()).text).toBe("\uFEFFc,d,On\r\n1,2,1\r\n3,4,1\r\n");
  });

  test.each(["hangs", "answers 503"])("the offline copy opens when the server %s", async (fault) => {
    let isFaulty = false;
    const server = createServer(({ url }, response) => {
      if (isFaulty && fault !== "hangs") response.writeHead(503).end();
      if (isFaulty) return;
      const name = url === "/" ? "index.html" : url.slice(1);
      response.writeHead(200, { "content-type": TYPES[extname(name)] });
      response.end(readFileSync(join(root, "web-demo/dist", name)));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    try {
      const user = await visit({ url: `http://127.0.0.1:${server.address().port}/` });
      await user.page.evaluate(() => navigator.serviceWorker.ready);
      isFaulty = true;
      await user.page.reload();
      await user.choose({ "a.csv": PEOPLE });
      expect((await user.download()).text).toBe(PEOPLE_XML);
    } finally {
      server.closeAllConnections();
      server.close();
    }
  });

  test("the character at fault is marked, also far into a line with emoji", async () => {
    const user = await visit();
    await user.page.setViewportSize({ width: 360, height: 740 });
    await user.choose({ "a.xml": `<a>\n<b>${"😀".repeat(300)}x\u0001y</b></a>` });
    await user.expectAlert("line 2, column 305");
    expect(await user.page.locator("mark strong").textContent()).toBe("\u0001");
    expect(await user.page.locator("mark").textContent()).toMatch(/^…(😀)+x.y<\/b><\/a>$/u);
    expect((await user.page.locator("mark strong").boundingBox()).x).toBeLessThan(360);
  });

  test("a file that was corrected on the disk, and a cut gzip, are explained", async () => {
    const path = join(folderWith({ "a.csv": PEOPLE }), "a.csv");
    const user = await visit({ files: [path] });
    await user.expectText("Output", "Zoë");
    appendFileSync(path, "3,Cy\n");
    await user.button("Convert and download").click();
    await user.expectAlert("changed or moved since you chose it; choose it again");
    await user.choose({ "b.csv.gz": gzipSync(PEOPLE).subarray(0, -12) }, "Change files");
    expect(await user.expectAlert(/gzip/)).not.toMatch(/Failed to fetch|TypeError/);
  });

  test("messages speak of the page's controls", async () => {
    const user = await visit({ files: { "a.csv": "H,1\nD,2\n" } });
    await user.unfold("Reading the file");
    await user.type("Footer rows", "two");
    await user.expectAlert(/Footer rows must be a whole number/);
    await user.type("Footer rows", "");
    await user.control("Nest rows of several types").check();
    await user.type("The type is in column", "Kind");
    expect(await user.expectAlert("Kind")).not.toMatch(/recordTypeField|`/);
  });

  test("a schema is searched by path, and one of its files is removed", async () => {
    const party = (name) =>
      `<xs:element name="${name}">${sequence('<xs:element name="Nm" type="xs:string"/>')}</xs:element>`;
    const schema = schemaOf(`<xs:element name="Doc">${sequence(party("Dbtr") + party("Cdtr"))}</xs:element>`);
    const user = await visit({ files: { "a.csv": PEOPLE, "main.xsd": schema, "stray.xsd": schemaOf("") } });
    await user.control("Search the schema").fill("cdtr/nm");
    await user.control("Fill Dbtr/Nm from").waitFor({ state: "detached" });
    await user.select("Fill Cdtr/Nm from", "name");
    await user.unfold("The schema's files");
    await user.button("Remove stray.xsd").click();
    await user.control("Main schema").waitFor({ state: "detached" });
    expect(await user.expectText("Links", "Cdtr/Nm is")).toContain("Cdtr/Nm is the column name");
  });

  test("looking through a whole file shows its progress, can be stopped, and is not repeated", async () => {
    const xml = `<a>${"<b><c>some text</c></b>\n".repeat(2_000_000)}<b><late>1</late></b></a>`;
    const user = await visit({ files: [join(folderWith({ "a.xml": xml }), "a.xml")] });
    await user.page.evaluate(() => {
      const clickStop = () => document.querySelector(".scanning progress + button")?.click();
      window.stopper = new MutationObserver(clickStop);
      window.stopper.observe(document.body, { childList: true, subtree: true });
    });
    await user.button("Look through all of it").click();
    await user.button("Look through all of it").waitFor();
    expect(await user.control("Include late").count()).toBe(0);
    await user.page.evaluate(() => window.stopper.disconnect());

    await user.button("Look through all of it").click();
    await user.control("Include late").waitFor();
    await user.control("Reading the whole file").waitFor({ state: "detached" });
    await user.page.evaluate(() => {
      const note = () => (window.hasScanned ||= document.querySelector(".scanning") !== null);
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await user.type("Name of c", "First");
    await user.expectText("Output", "First");
    expect(await user.page.evaluate(() => window.hasScanned)).toBe(false);

    await user.page.evaluate(() => {
      window.said = "";
      const note = () => (window.said += document.querySelector(".dock").textContent);
      new MutationObserver(note).observe(document.body, { childList: true, characterData: true, subtree: true });
      delete window.showSaveFilePicker;
    });
    await user.download();
    const said = await user.page.evaluate(() => window.said);
    expect(said).toContain("Looking through the file first");
    expect(said).not.toContain("%0 rows");
  });

  test("on a phone, the encoding button fits, and long paths are shown whole", async () => {
    const files = { "a.csv": Buffer.from(PEOPLE, "latin1") };
    const user = await visit({ files, viewport: { width: 390, height: 800 } });
    const { x, width } = await user.button(/^Read it as Excel/).boundingBox();
    expect(x + width).toBeLessThanOrEqual(390);
    const deep =
      "<TransactionDetails><RelatedParties><Creditor><Name>a</Name></Creditor></RelatedParties></TransactionDetails>";
    await user.choose({ "a.xml": `<a><b>${deep}</b><b>${deep}</b></a>` }, "Change files");
    const path = user.region("Columns").locator("code").first();
    expect(await path.evaluate((code) => code.scrollWidth <= code.clientWidth)).toBe(true);
  });
});
