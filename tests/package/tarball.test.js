import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { ensureCondaPackage } from "../../scripts/lib/install.js";
import { bin } from "../../scripts/lib/shell.js";
import { root } from "../js/support/index.js";
import { installPacked, output } from "./install.js";

const XML =
  '<Csv-To-Xml><File><File-Name>in.csv</File-Name><Rows><R i="1"><C j="1">a</C><C j="2">é</C></R></Rows></File></Csv-To-Xml>';
const PRINT = 'csvToXml(fromFile("in.csv")).text().then((xml) => process.stdout.write(xml));';

const TYPE_TESTS = ["record-types.mts", "const-options.mts"];

const FILES = {
  "in.csv": "a,é\n",
  "import.mjs": `import { csvToXml } from "rowtree"; import { fromFile } from "rowtree/node"; ${PRINT}`,
  "require.cjs": `const { csvToXml } = require("rowtree"); const { fromFile } = require("rowtree/node"); ${PRINT}`,
  "worker.mjs": `import { csvToXml } from "rowtree/worker"; import { fromFile } from "rowtree/node"; ${PRINT}`,
  "task.mjs": `import { runTask } from "rowtree";
    const task = { name: "file-conversion-csv-to-xml", inputParameters: { file: "file://in.csv" } };
    process.stdout.write(await (await runTask(task, { baseDir: "." })).output.file.text());`,
  "email.mjs": `import { fromEmail } from "rowtree/email";
    await fromEmail("Subject: x\\n\\n").catch((error) => console.log(error.code, error.message));`,
  ...Object.fromEntries(TYPE_TESTS.map((name) => [name, readFileSync(join(root, "tests/package/app", name), "utf8")])),
  "typed.mts": `import { csvToXml, fromUrl, readCsv, type RowtreeError, transformStream } from "rowtree";
    import { fromEmail } from "rowtree/email";
    import { toFile } from "rowtree/node";
    import { xmlToCsv } from "rowtree/worker";
    const rows: { id: string }[] = await readCsv<{ id: string }>(fromUrl("/a.csv", { stallTimeoutMs: 1 })).toArray();
    await toFile(xmlToCsv(csvToXml(await fromEmail("", { useBody: true }))), rows[0].id);
    // @ts-expect-error
    csvToXml("", { layout: "table" });
    const isCut = (error: RowtreeError) => error.code === "CSV_UNCLOSED_QUOTE";
    // @ts-expect-error
    const isMisspelled = (error: RowtreeError) => error.code === "CSV_UNCLOSED_QUOTES";
    const xml: ReadableStream<Uint8Array> = new Blob([]).stream().pipeThrough(transformStream(csvToXml, { layout: "records" }));
    // @ts-expect-error
    transformStream(csvToXml, { layout: "table" });`,
};

let installed;
beforeAll(() => void (installed = installPacked(FILES)));

test("the tarball holds the build, the manual and the notices, and nothing of the sources", () => {
  const others = installed.paths.filter((path) => !/^(dist|docs|examples)\//.test(path));
  expect(others.toSorted()).toEqual(["CHANGELOG.md", "NOTICES.md", "README.md", "package.json"]);
});

test("the links of the installed README and manual lead to installed files", () => {
  const folder = join(installed.project, "node_modules/rowtree");
  const targets = installed.paths
    .filter((path) => path.endsWith(".md"))
    .flatMap((path) =>
      [...readFileSync(join(folder, path), "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, target]) =>
        join(folder, dirname(path), target),
      ),
    );
  expect(targets).toContain(join(folder, "docs/convert.md"));
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});

test("publint finds nothing", () => {
  expect(output(bin("publint"), ["run", installed.tarball, "--strict"])).toContain("All good");
});

test("are-the-types-wrong finds nothing", () => {
  const wasm = installed.paths.filter((path) => path.endsWith(".wasm")).map((path) => basename(path));
  const flags = ["--profile", "node16", "--no-definitely-typed", "--exclude-entrypoints", "worker-thread", ...wasm];
  expect(output(bin("attw"), [installed.tarball, ...flags])).toContain("rowtree/worker");
});

test("its types check, with no other types installed", () => {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "false"];
  expect(output(bin("tsc"), [...flags, "typed.mts", ...TYPE_TESTS], { cwd: installed.project })).toBe("");
});

test("the mail libraries are not installed, and their absence is explained", () => {
  const names = readdirSync(join(installed.project, "node_modules"));
  expect(["rowtree", "imapflow", "postal-mime"].filter((name) => names.includes(name))).toEqual(["rowtree"]);
  expect(output(process.execPath, ["email.mjs"], { cwd: installed.project })).toMatch(
    /^SOURCE_MAIL_LIBRARY .*npm install postal-mime/,
  );
});

describe.each(["20", "26"])("on Node %s", (major) => {
  let node;
  beforeAll(() => {
    node = process.versions.node.startsWith(`${major}.`)
      ? process.execPath
      : join(ensureCondaPackage("nodejs", major), "bin/node");
  });
  const run = (program, ...args) => output(program, args, { cwd: installed.project, env: { PATH: dirname(node) } });

  test.each(["import.mjs", "require.cjs", "worker.mjs", "task.mjs"])("%s converts a file", (script) => {
    expect(run(node, script)).toBe(XML);
  });

  test("the command converts a file", () => {
    expect(run("node_modules/.bin/rowtree", "convert", "in.csv", "--to", "xml", "--layout", "cells")).toBe(XML);
  });

  // For many files the command sets flags of V8, which complains of any that it does not know.
  test("the command converts a glob without a word", () => {
    const args = ["node_modules/rowtree/dist/cli.cjs", "csv-to-xml", "i?.csv", "--log-level", "error"];
    const { stdout, stderr } = spawnSync(node, args, { cwd: installed.project, encoding: "utf8" });
    expect({ stdout, stderr }).toEqual({ stdout: XML, stderr: "" });
  });
});
