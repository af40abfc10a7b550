import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { launchChromium } from "../browser/support/index.js";
import { root } from "../js/support/index.js";

let server;
let browser;
beforeAll(async () => {
  const options = { env: { ...process.env, PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] };
  server = spawn(process.execPath, [join(root, "examples/upload-form/server.js")], options);
  browser = await launchChromium();
});
afterAll(() => (server.kill(), browser?.close()));

test("the upload form shows each fault beside its line, and sends XML only for a good file", async () => {
  const printed = createInterface(server.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await printed.next()).value;
  const page = await browser.newPage();
  await page.goto(await nextLine());
  async function submit(name, content, outcome) {
    await page.getByLabel("CSV file").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
    await page.getByRole("button", { name: "Upload" }).click();
    return page.getByText(outcome).textContent();
  }

  const cells = () => page.locator("td").allInnerTexts();
  expect(await submit("<b>.csv", "sku,price\n1,2\n", /^Not uploaded:/)).toMatch(/<b>\.csv.*"name"/);
  const faulty = "sku,name,price\n1,Lamp,9.5\n,<b>Desk,cheap\n3,Chair,4\n4,Shelf,1,2\n";
  expect(await submit("stock.csv", faulty, /^Not uploaded\./)).toBe("Not uploaded. Rows to correct: 2.");
  expect(await cells()).toEqual(
    [
      ["3", ",<b>Desk,cheap", expect.stringMatching(/^sku: .+\nprice: .*"cheap"/)],
      ["5", "4,Shelf,1,2", expect.stringContaining("4 cells")],
    ].flat(),
  );
  expect(await submit("stock.csv", "sku;name;price\n1;Café;9,50\n", /^Sent/)).toBe("Sent stock.xml. Products: 1.");
  expect(await cells()).toEqual([]);
  const received = await nextLine();
  expect(received).toMatch(/^stock\.xml: <\?xml/);
  expect(received).toContain(
    "<products><product><sku>1</sku><name>Café</name><price>9.50</price></product></products>",
  );
});
