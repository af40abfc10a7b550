// The installed package in other runtimes, frameworks and test runners. They are 900 MB, so only CI fetches them.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { ensureNpmTools } from "../../scripts/lib/install.js";
import { bin } from "../../scripts/lib/shell.js";
import { root } from "../js/support/index.js";
import { installPacked, output } from "./install.js";
import { EXPECTED } from "./runtimes/convert.cjs";

const IMPORTS = 'import * as rowtree from "rowtree"; import { convertWith, EXPECTED } from "./convert.cjs";';
const CHECK = 'test("converts", async () => expect(await convertWith(rowtree)).toBe(EXPECTED));';

const FILES = {
  "script.mjs": `${IMPORTS} console.log(await convertWith(rowtree));`,
  "threaded.mjs": `${IMPORTS.replace('"rowtree"', '"rowtree/worker"')} console.log(await convertWith(rowtree));`,
  "vitest.spec.mjs": `${IMPORTS} import { expect, test } from "vitest"; ${CHECK}`,
  "jest.config.json": '{ "testMatch": ["**/jest.check.cjs"] }',
  "jest.check.cjs": `const rowtree = require("rowtree"); const { convertWith, EXPECTED } = require("./convert.cjs"); ${CHECK}
    test("reads a file", async () => {
      const source = require("rowtree/node").fromFile("in.csv");
      expect(await rowtree.readCsv(source).toArray()).toEqual([{ a: "1" }]);
    });`,
  "in.csv": "a\n1\n",
  "app/route.js": `${IMPORTS.replace("./", "../")} export const dynamic = "force-static";
    export const GET = async () => new Response(await convertWith(rowtree));`,
  "workerd.js": `${IMPORTS} import wasm from "rowtree/rowtree.wasm"; import schemaWasm from "rowtree/rowtree-schema.wasm";
    await rowtree.init({ wasm, schemaWasm });
    export default { test: async () => console.log(await convertWith(rowtree)) };`,
  "workerd.capnp": `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (compatibilityDate = "2025-05-05", modules = [
      (name = "workerd.js", esModule = embed "edge/workerd.js"),
      (name = "rowtree.wasm", wasm = embed "edge/rowtree.wasm"),
      (name = "rowtree-schema.wasm", wasm = embed "edge/rowtree-schema.wasm")]))]);`,
};

(process.env.CI ? describe : describe.skip)("the package converts", () => {
  let tools;
  let project;
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    NEXT_TELEMETRY_DISABLED: "1",
    DENO_NO_UPDATE_CHECK: "1",
    DO_NOT_TRACK: "1",
  };
  const run = (tool, ...args) => output(join(tools, "node_modules/.bin", tool), args, { cwd: project, env });

  beforeAll(() => {
    tools = ensureNpmTools("runtimes", readFileSync(join(root, "tests/package/runtimes/tools.json"), "utf8"));
    // Below the tools, so that the project finds them as it would its own.
    project = join(tools, `project-${process.pid}`);
    cpSync(installPacked(FILES).project, project, { recursive: true });
    cpSync(join(root, "tests/package/runtimes/convert.cjs"), join(project, "convert.cjs"));
  }, 900_000);
  afterAll(() => project && rmSync(project, { recursive: true, force: true }));

  test.each(["script.mjs", "threaded.mjs"])("in Bun and Deno: %s", (script) => {
    expect(run("bun", script)).toBe(`${EXPECTED}\n`);
    expect(run("deno", "run", "--allow-read", script)).toBe(`${EXPECTED}\n`);
  });

  test("in workerd, bundled as Wrangler does", () => {
    const flags = ["--bundle", "--format=esm", "--conditions=workerd,worker,browser", "--tsconfig-raw={}"];
    output(bin("esbuild"), ["workerd.js", ...flags, "--loader:.wasm=copy", "--asset-names=[name]", "--outdir=edge"], {
      cwd: project,
    });
    expect(run("workerd", "test", "workerd.capnp")).toContain(EXPECTED);
  });

  test.each(["--turbopack", "--webpack"])("in a route of Next.js, built with %s", (bundler) => {
    // On the server, webpack gives the wasm an address that only a browser could fetch.
    const config = bundler === "--webpack" ? { serverExternalPackages: ["rowtree"] } : {};
    writeFileSync(join(project, "next.config.mjs"), `export default ${JSON.stringify(config)};`);
    run("next", "build", bundler);
    expect(readFileSync(join(project, ".next/server/app/index.body"), "utf8")).toBe(EXPECTED);
  });

  test.each(["node", "jsdom"])("under Vitest, in %s", (environment) => {
    expect(JSON.parse(run("vitest", "run", "--environment", environment, "--reporter=json")).numPassedTests).toBe(1);
  });

  test.each(["node", "jsdom"])("under Jest as CommonJS, in %s", (environment) => {
    expect(JSON.parse(run("jest", "--env", environment, "--json")).numPassedTests).toBe(2);
  });
});
