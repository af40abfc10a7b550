// Vite 6 and 7 need the config that the manual and the error give.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { ensureNpmTools } from "../../scripts/lib/install.js";
import { launchChromium, serve } from "../browser/support/index.js";
import { root } from "../js/support/index.js";
import { expected } from "./app/expected.js";
import { installPacked, output } from "./install.js";

const TOOLS = JSON.stringify({ private: true, dependencies: { vite6: "npm:vite@6.4.6", vite7: "npm:vite@7.3.8" } });
const [, CONFIG] = /`vite\.config\.js`:\s+```js no-run\n(.*?)```/s.exec(
  readFileSync(join(root, "docs/browser.md"), "utf8"),
);

let tools;
let project;
let browser;
beforeAll(async () => {
  tools = ensureNpmTools("older-vite", TOOLS);
  ({ project } = installPacked({
    "index.html": '<!doctype html><title>App</title><script type="module" src="./convert.js"></script>',
    "public/served.csv": "id\n2\n",
  }));
  cpSync(join(root, "tests/package/app"), project, { recursive: true });
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** What the app gives, or the message of its error. */
async function outcomeAt(url) {
  const page = await browser.newPage();
  try {
    await page.goto(url);
    await page.waitForFunction(() => globalThis.convert);
    return await page.evaluate(() => globalThis.convert().catch((error) => error.message));
  } finally {
    await page.close();
  }
}

describe.each(["vite6", "vite7"])("%s", (name) => {
  const vite = () => join(tools, "node_modules", name, "bin/vite.js");

  async function outcomeInDevelopment(config) {
    writeFileSync(join(project, "vite.config.js"), config);
    const args = [vite(), "--host", "127.0.0.1", "--force"];
    const server = spawn(process.execPath, args, { cwd: project, stdio: ["pipe", "pipe", "inherit"] });
    try {
      for await (const line of createInterface(server.stdout)) {
        const url = /http:\S+/.exec(stripVTControlCharacters(line))?.[0];
        if (url) return await outcomeAt(url);
      }
      throw new Error("Vite ended without an address");
    } finally {
      server.kill();
    }
  }

  test("without the config, the error gives each of its lines", async () => {
    const message = await outcomeInDevelopment("export default {};");
    const lines = CONFIG.match(/\w+: \{.*\}/g);
    expect(lines.map((line) => message.includes(line))).toEqual([true, true]);
  });

  test("with it, the development server runs the app", async () => {
    expect(await outcomeInDevelopment(CONFIG)).toEqual({ direct: expected, worker: expected });
  });

  test("and so does a build", async () => {
    writeFileSync(join(project, "vite.config.js"), CONFIG);
    output(process.execPath, [vite(), "build", "--outDir", name], { cwd: project });
    const server = await serve(join(project, name));
    try {
      expect(await outcomeAt(server.url)).toEqual({ direct: expected, worker: expected });
    } finally {
      await server.close();
    }
  });
});
