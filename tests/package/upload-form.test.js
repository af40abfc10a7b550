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

test("the upload form sends nothing of a bad file, and XML for a good one", async () => {
  const printed = createInterface(server.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await printed.next()).value;
  const page = await browser.newPage();
  await page.goto(await nextLine());
  async function submit(name, content, outcome) {
    await page.getByLabel("CSV file").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
    await page.getByRole("button", { name: "Upload" }).click();
    return page.getByText(outcome).textContent();
  }

  expect(await submit("<b>.csv", 'sku\n1\n"2\n', /^Not uploaded/)).toContain("<b>.csv, line 3");
  expect(await submit("stock.csv", "sku;name\n1;Café\n", /^Sent/)).toBe("Sent stock.xml. Products: 1.");
  const received = await nextLine();
  expect(received).toMatch(/^stock\.xml: <\?xml/);
  expect(received).toContain("<products><product><sku>1</sku><name>Café</name></product></products>");
});
