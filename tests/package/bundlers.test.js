// The installed package in web apps, in Chromium under a strict Content-Security-Policy.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { bin } from "../../scripts/lib/shell.js";
import { launchChromium, launchFirefox, serve, testsFirefox } from "../browser/support/index.js";
import { root } from "../js/support/index.js";
import { expected } from "./app/expected.js";
import { installPacked, output } from "./install.js";

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const pageFor = (script) => `<!doctype html><title>App</title><script type="module" src="${script}"></script>`;

const WEBPACK = `require(${JSON.stringify(join(root, "node_modules/webpack"))})(
  { mode: "production", entry: "./convert.js", output: { path: require("path").resolve("webpack"), module: true },
    experiments: { outputModule: true }, optimization: { minimize: false }, performance: false },
  (error, stats) => { if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(String(stats)); })`;

/** Each builds into the folder of its name, and gives the script that a page must load unless it writes the page. */
const BUNDLERS = {
  vite: { program: bin("vite"), args: ["build", "--outDir", "vite"] },
  webpack: { program: process.execPath, args: ["--input-type=commonjs", "-e", WEBPACK], script: "main.mjs" },
  esbuild: {
    program: bin("esbuild"),
    args: [
      "main=wired.js",
      "thread=rowtree/worker-thread",
      "--bundle",
      "--splitting",
      "--format=esm",
      "--loader:.wasm=file",
      "--outdir=esbuild",
    ],
    script: "main.js",
  },
};

let project;
let browser;
beforeAll(async () => {
  ({ project } = installPacked({ "index.html": pageFor("./convert.js") }));
  cpSync(join(root, "tests/package/app"), project, { recursive: true });
  browser = await launchChromium();
});
afterAll(() => browser?.close());

function buildAndServe(name) {
  const { program, args, script } = BUNDLERS[name];
  output(program, args, { cwd: project });
  const folder = join(project, name);
  if (script) writeFileSync(join(folder, "index.html"), pageFor(script));
  writeFileSync(join(folder, "served.csv"), "id\n2\n");
  return serve(folder, { headers: { "content-security-policy": POLICY } });
}

test.each(Object.keys(BUNDLERS))("an app built by %s converts on the main thread and on a worker", async (name) => {
  const server = await buildAndServe(name);
  const page = await browser.newPage();
  try {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    await page.goto(server.url);
    expect(await page.evaluate(() => globalThis.convert())).toEqual({ direct: expected, worker: expected });
    expect(page.workers().length).toBeGreaterThan(0);
    expect(problems).toEqual([]);
  } finally {
    await page.close();
    await server.close();
  }
});

(testsFirefox ? test : test.skip)("the app converts in Firefox too", async () => {
  const server = await buildAndServe("esbuild");
  const firefox = await launchFirefox();
  try {
    const page = await firefox.newPage();
    await page.goto(server.url);
    expect(await page.evaluate(() => globalThis.convert())).toEqual({ direct: expected, worker: expected });
  } finally {
    await firefox.close();
    await server.close();
  }
});
