// The page's main flows in Firefox, which has no save picker.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "@jest/globals";
import { folderWith, root, xmllint } from "../js/support/index.js";
import { CATALOG_CSV, largeTable, PEOPLE, PEOPLE_XML } from "./support/data.js";
import { launchFirefox, serve, testsFirefox } from "./support/index.js";
import { JOBS } from "./support/jobs.js";
import { pickingAnOldFile, readOldFile } from "./support/old-file.js";
import { SEQUENCES } from "./support/sequences.js";
import { byNameAlone, TARGETS } from "./support/targets.js";

const dist = join(root, "web-demo/dist");
const downloads = folderWith();
const PATIENCE = Number(process.env.ROWTREE_PATIENCE_MS ?? 200_000);
let browser;
let server;
let page;

async function open(url) {
  page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1360, height: 900 });
  await page.goto(url);
}

async function chooseAll(files) {
  const input = await page.waitForSelector("input[type=file]");
  const folder = folderWith(files);
  await input.uploadFile(...Object.keys(files).map((name) => join(folder, name)));
}

const choose = (name, content) => chooseAll({ [name]: content });

/** Puppeteer's own waits compile code in the page, which its policy forbids. */
async function until(isTrue, what = isTrue) {
  for (let tries = 0; !(await isTrue()); tries++) {
    if (tries * 100 > PATIENCE) throw new Error(`it never happened: ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

async function click(text) {
  const find = (start) =>
    [...document.querySelectorAll("button:enabled")].find((each) => each.textContent.startsWith(start));
  let button;
  await until(async () => (button = (await page.evaluateHandle(find, text)).asElement()));
  await button.click();
}

/** Firefox first makes an empty file, and moves the whole download over it. */
async function convert(name, button = "Convert and download") {
  const path = join(downloads, name);
  await click(button);
  await until(() => existsSync(path) && readFileSync(path).length > 0);
  const text = readFileSync(path, "utf8");
  rmSync(path);
  return text;
}

/** Runs in the page. Gives the enabled control of that name, or the button whose name starts so. */
function findControl(name, isButton, kinds) {
  const nameOf = (each) => each.ariaLabel ?? each.labels?.[0]?.textContent ?? each.textContent;
  const fits = (own) => own === name || (isButton && own.startsWith(name) && !/[\w/]/.test(own[name.length]));
  const all = document.querySelectorAll(kinds ?? (isButton ? "button, [type=radio]" : "select, [type=text]"));
  return [...all].find((each) => each.matches(":enabled, pre") && fits(nameOf(each).trim()));
}

async function control(name, isButton = false, kinds) {
  let found;
  await until(async () => (found = (await page.evaluateHandle(findControl, name, isButton, kinds)).asElement()), name);
  return found;
}

/** A control may be disabled between being found and being clicked. */
function press(name, isButton, kinds) {
  const clickIfEnabled = (each) => each.isConnected && each.matches(":enabled") && (each.click(), true);
  return until(async () => (await control(name, isButton, kinds)).evaluate(clickIfEnabled), name);
}

/** What the jobs need of the `Visit` that Chromium has. */
const user = {
  async choose(files, button = "Choose files") {
    const input = await (await control(button, true)).evaluateHandle((each) => each.nextElementSibling);
    const folder = folderWith(files);
    await input.uploadFile(...Object.keys(files).map((name) => join(folder, name)));
  },
  click: (name) => press(name, true),
  pick: (name) => press(name, false, "[type=radio]"),
  toggle: (label) => press(label, false, "[type=checkbox]"),
  async unfold(title) {
    await user.see(undefined, title);
    await page.evaluate(
      (text) => [...document.querySelectorAll("summary")].find((each) => each.textContent.includes(text)).click(),
      title,
    );
  },
  select(label, choice) {
    const pick = (list, text) => {
      list.selectedIndex = [...list.options].findIndex((each) => each.text === text);
      return list.selectedIndex >= 0 && list.dispatchEvent(new Event("change"));
    };
    return until(async () => (await control(label)).evaluate(pick, choice), choice);
  },
  async type(label, text) {
    const box = await control(label);
    await box.evaluate((each) => (each.focus(), each.select()));
    await page.keyboard.type(text);
    await box.evaluate((each) => each.blur());
  },
  see(region, text) {
    const textOf = (name) => {
      const nameOf = (each) => each.ariaLabel ?? each.querySelector("h2")?.textContent;
      return (
        (name ? [...document.querySelectorAll("section")].find((each) => nameOf(each) === name) : document.body)
          ?.textContent ?? ""
      );
    };
    const fits = (all) => (typeof text === "string" ? all.includes(text) : text.test(all));
    return until(async () => fits(await page.evaluate(textOf, region)), text);
  },
  async download(button = "Convert") {
    await user.click(button);
    const isWhole = (name) => !name.endsWith(".part") && readFileSync(join(downloads, name)).length > 0;
    await until(() => readdirSync(downloads).length === 1 && readdirSync(downloads).every(isWhole), button);
    const [name] = readdirSync(downloads);
    const bytes = readFileSync(join(downloads, name));
    rmSync(join(downloads, name));
    return { name, bytes, text: bytes.toString() };
  },
  textOf: async (label) =>
    (await control(label, false, "pre, [type=text]")).evaluate((each) => each.value ?? each.textContent),
  rest: () => until(() => page.evaluate(() => !document.querySelector("[aria-busy=true]"))),
  async reload() {
    await page.close();
    await open(server.url);
  },
};

(testsFirefox ? describe : describe.skip)("the page in Firefox", () => {
  beforeAll(async () => {
    const preferences = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    };
    [browser, server] = await Promise.all([launchFirefox(preferences), serve(dist)]);
  });
  afterEach(() => page.close());
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test("converts CSV to XML", async () => {
    await open(server.url);
    await choose("people.csv", PEOPLE);
    await until(() => page.evaluate(() => document.body.textContent.includes("<name>Zoë</name>")));
    expect(await convert("people.xml")).toBe(PEOPLE_XML);
  });

  test("converts XML to CSV", async () => {
    await open(server.url);
    await click("Catalog");
    expect(await convert("catalog.csv")).toBe(CATALOG_CSV);
  });

  test("converts by a schema", async () => {
    await open(server.url);
    await click("Bank payments");
    const xml = xmllint(await convert("payments.xml"), "--schema", join(root, "examples/payments/payments.xsd"));
    expect(xml).toContain("<Total>4384.05</Total>");
  });

  test("streams a large result through temporary storage", async () => {
    const { csv, xml } = largeTable();
    await open(server.url);
    await choose("large.csv", csv);
    expect((await convert("large.xml")) === xml).toBe(true);
    expect(
      await page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys())),
    ).toHaveLength(1);
  });

  test.each(Object.keys(TARGETS))("saves and loads settings twice: %s", async (name) => {
    const { files, settings } = TARGETS[name];
    const loaded = `Loaded the settings for ${name.split(",")[0]} in`;
    const rounds = [JSON.stringify(settings)];
    await open(server.url);
    for (let round = 0; round < 3; round++) {
      await chooseAll({ ...byNameAlone(files), "settings.json": rounds.at(-1) });
      await until(() => page.evaluate((text) => document.body.textContent.includes(text), loaded));
      await until(() =>
        page.evaluate(
          () =>
            document.querySelector("[aria-label^=Output], .relations") && !document.querySelector("[aria-busy=true]"),
        ),
      );
      rounds.push(await convert("rowtree-settings.json", "Save settings"));
      await click("Start over");
    }
    expect(rounds.slice(2)).toEqual([rounds[1], rounds[1]]);
  });

  test("a cancelled conversion leaves a file that was already there as it was", async () => {
    await open(server.url);
    // Firefox has no dialog for it, but it has such files.
    await page.evaluate(pickingAnOldFile);
    await choose("large.csv", largeTable().csv);
    await click("Convert and download");
    await until(() => page.evaluate(() => window.isWriting));
    await click("Cancel");
    await until(() => page.evaluate(() => document.body.textContent.includes("Cancelled")));
    expect(await page.evaluate(readOldFile)).toBe("old");
  });

  test.each(Object.keys(JOBS))("%s", async (name) => {
    expect.hasAssertions();
    await open(server.url);
    await JOBS[name](user);
  });

  test.each(Object.keys(SEQUENCES))("a random sequence: %s", async (name) => {
    expect.hasAssertions();
    await open(server.url);
    await SEQUENCES[name](user);
  });

  test("runs as the single file", async () => {
    await open(pathToFileURL(join(dist, "rowtree.html")).href);
    await choose("single.csv", PEOPLE);
    expect(await convert("single.xml")).toBe(PEOPLE_XML);
  });
});
