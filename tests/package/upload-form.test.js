// The example, as it runs from an installed package.
import { spawn } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { convert } from "rowtree";
import { launchChromium } from "../browser/support/index.js";
import { root } from "../js/support/index.js";
import { installPacked } from "./install.js";

let server;
let browser;
let page;
let nextLine;
beforeAll(async () => {
  const { project } = installPacked();
  symlinkSync(join(root, "node_modules/esbuild"), join(project, "node_modules/esbuild"));
  const options = { cwd: project, env: { ...process.env, PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] };
  server = spawn(process.execPath, ["node_modules/rowtree/examples/upload-form/server.js"], options);
  const printed = createInterface(server.stdout)[Symbol.asyncIterator]();
  nextLine = async () => (await printed.next()).value;
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(await nextLine());
});
afterAll(() => (server?.kill(), browser?.close()));

const outcome = () => page.locator("output", { hasNotText: "Reading…" }).textContent();
const click = (name) => page.getByRole("button", { name }).click();
const cellsOf = (name) => page.getByRole("table", { name }).locator("td").allTextContents();
const matched = () => page.locator("option:checked").allTextContents();

async function choose(content) {
  const buffer = Buffer.from(typeof content === "string" ? content : await (await content.blob()).arrayBuffer());
  await page.getByLabel("File").setInputFiles({ name: "upload", mimeType: "application/octet-stream", buffer });
  return outcome();
}

test("it previews a file, matches its columns, and shows every fault by its cell", async () => {
  await choose("Article,Title,Unit price\n1,Lamp,9.5\nA 2,<b>Desk,cheap\n3,Chair,-4\n5,Bed,7\n");
  expect((await cellsOf("Preview")).slice(0, 6)).toEqual(["1", "Lamp", "9.5", "A 2", "<b>Desk", "cheap"]);
  expect(await matched()).toEqual(["Article", "Title", "Unit price", ""]);
  await click("Upload");
  expect(await outcome()).toBe("Not uploaded. Rows to fix: 2.");
  expect(await cellsOf("Faults")).toEqual(
    [
      ["3", "price", "cheap", '"cheap" is not a number'],
      ["3", "sku", "A 2", "may not contain spaces"],
      ["4", "price", "-4", "may not be negative"],
    ].flat(),
  );
});

test("it asks which sheet to read, takes a column that is chosen by hand, and uploads the records", async () => {
  const sheets = [
    { name: "Old.csv", data: "sku,name,price\n1,Lamp,2\n2,Bed,3\n" },
    { name: "New.csv", data: "Cost;sku;name\n9,50;007;Café\n4,25;008;Tea\n" },
  ];
  expect(await choose(convert(sheets, { to: "xlsx", tables: "all" }))).toMatch(/Old.*New/);
  await click(/New/);
  await outcome();
  await page.locator("select[name=price]").selectOption("Cost");
  await click("Upload");
  expect(await outcome()).toBe("Uploaded. Products: 2.");
  expect(JSON.parse(await nextLine())).toEqual({ sku: "007", name: "Café", price: 9.5 });
  expect(page.workers().length).toBeGreaterThan(0);
});

test("an upload shows its progress, and can be cancelled", async () => {
  await choose("sku,name,price\n1,Lamp,2\n2,Bed,3\n");
  // The server never answers, so that there is time to cancel.
  await page.route("**/upload", () => {});
  await Promise.all([page.waitForRequest("**/upload"), click("Upload")]);
  expect(await page.locator("progress").getAttribute("value")).toBe("1");
  await click("Cancel");
  expect(await outcome()).toBe("Cancelled.");
});
