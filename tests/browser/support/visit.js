// The page as a user meets it. Every visit is also checked for requests to another origin and for errors.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect } from "@jest/globals";
import axe from "axe-core";
import { root } from "../../js/support/index.js";
import { launchChromium, serve } from "./index.js";

export const SINGLE_FILE = pathToFileURL(join(root, "web-demo/dist/rowtree.html")).href;

/** Nothing here is timed: this only ends a wait for what will never come. */
const PATIENCE = Number(process.env.ROWTREE_PATIENCE_MS ?? 90_000);

let browser;
let server;
let sharedWindow;
let visits = [];

beforeAll(async () => {
  // The page is served from a subfolder, where only relative paths work.
  [browser, server] = await Promise.all([launchChromium(), serve(join(root, "web-demo"))]);
  sharedWindow = await openWindow();
  // It would close with its last tab.
  await sharedWindow.newPage();
});

afterEach(async () => {
  const ended = visits;
  visits = [];
  for (const { context, page } of ended) {
    await (context === sharedWindow ? page : context).close();
    await context.removeAllListeners("request");
  }
  for (const { url, requests, errors } of ended) {
    expect(requests.filter((each) => !each.startsWith(url) && !/^(blob|data):/.test(each))).toEqual([]);
    expect(errors).toEqual([]);
  }
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** `{ name: content }`, or paths. */
function asInputFiles(files) {
  if (Array.isArray(files)) return files;
  return Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  }));
}

class Visit {
  requests = [];
  errors = [];

  constructor(context, page, url) {
    Object.assign(this, { context, page, url });
    context.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  control(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async choose(files, buttonName = "Choose files") {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(buttonName).click()]);
    await chooser.setFiles(asInputFiles(files));
  }

  /** A button or a radio button, by the start of its name. */
  click(start) {
    const name = new RegExp(`^${start.replace(/[^\w ]/g, "\\$&")}(?![\\w/])`);
    return this.page.getByRole("button", { name }).or(this.page.getByRole("radio", { name })).first().click();
  }

  /** A target. */
  pick(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Ticks or unticks a box. */
  toggle(label) {
    return this.control(label).click();
  }

  see(region, text) {
    return this.expectText(region ?? this.page.getByRole("main"), text);
  }

  /** The value of a box, or the text of anything else with that label. */
  textOf(label) {
    return this.control(label).evaluate((element) => element.value ?? element.textContent);
  }

  /** Waits until no preview is being made. */
  rest() {
    return this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  }

  reload() {
    this.page.once("dialog", (dialog) => dialog.accept());
    return this.page.reload();
  }

  select(label, choice) {
    return this.control(label).selectOption({ label: choice });
  }

  async type(label, text) {
    await this.control(label).fill(text);
    await this.control(label).blur();
  }

  unfold(title) {
    return this.page.locator("summary", { hasText: title }).click();
  }

  /** Waits until `place`, a locator or a region's name, holds `text`. Gives all its text. */
  async expectText(place, text) {
    const locator = typeof place === "string" ? this.region(place) : place;
    const match = locator.filter({ hasText: text }).first();
    await match.waitFor().catch(async (cause) => {
      throw new Error(`${text} never appeared in: ${(await locator.allInnerTexts()).join("\n")}`, { cause });
    });
    return match.textContent();
  }

  expectAlert(text) {
    return this.expectText(this.page.getByRole("alert"), text);
  }

  /** What `act`, or a click on the button of that name, downloads. */
  async download(act = /^Convert (and download|again)$/) {
    const started = typeof act === "function" ? act : () => this.button(act).click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), started()]);
    const path = await download.path();
    const bytes = readFileSync(path);
    return { name: download.suggestedFilename(), path, bytes, text: bytes.toString() };
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }
}

async function openWindow(options) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  return context;
}

/**
 * Opens the page. `before` runs ahead of the page's own script, and `options` are those of a Playwright context.
 * A window is costly, so a visit gets one of its own only if it has more than `files` to say.
 */
export async function visit({ files, ...special } = {}) {
  const { url = `${server.url}dist/`, before, ...options } = special;
  const context = Object.keys(special).length > 0 ? await openWindow(options) : sharedWindow;
  if (before) await context.addInitScript(before);
  const user = new Visit(context, await context.newPage(), url);
  visits.push(user);
  await user.page.goto(url);
  if (files) await user.choose(files);
  return user;
}

/** `{ name: text }`, as another program reads the zip. */
export function unzip(path) {
  const script =
    "import json,sys,zipfile; z=zipfile.ZipFile(sys.argv[1]); print(json.dumps({n:z.read(n).decode() for n in z.namelist()}))";
  return JSON.parse(execFileSync("python3", ["-c", script, path], { encoding: "utf8", maxBuffer: Infinity }));
}
