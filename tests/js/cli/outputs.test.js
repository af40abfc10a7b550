// What the command does to the files, links and descriptors that it is pointed at.
import { chownSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { generateXml } from "rowtree";
import { fromFile, fromSchemaFiles, toFolder } from "rowtree/node";
import { failureOf, folderWith, root, rowtree, startRowtree } from "../support/index.js";
import { contents, LARGE, shell } from "./support.js";

const CSV = "a\n1\n";
const LINE = '{"a":"1"}\n';

/** Runs the command after `script`, which stands in for a system that the tests cannot set up. */
function withStandIn(script) {
  const preload = join(folderWith({ "stand-in.cjs": `const fs = require("fs"); ${script}` }), "stand-in.cjs");
  return { env: { ...process.env, NODE_OPTIONS: `--require ${preload}` } };
}
const refusing = (call, code) =>
  withStandIn(`fs.${call} = () => { throw Object.assign(new Error("no"), { code: "${code}" }) }`);

describe("an open file is added to, not replaced", () => {
  test.each([
    ["-o /dev/stdout >> log", LINE],
    ["-o /dev/fd/3 3>> log", LINE],
    ["-o link >> log", LINE],
    ["-o /dev/null --report /dev/stderr 2>> log", '{\n  "status": "done"'],
  ])("%s", (flags, added) => {
    const cwd = folderWith({ "a.csv": CSV, log: "earlier\n" });
    symlinkSync("/dev/stdout", join(cwd, "link"));
    expect(shell(`rowtree read-csv a.csv ${flags}`, cwd).status).toBe(0);
    expect(readFileSync(join(cwd, "log"), "utf8")).toContain(`earlier\n${added}`);
  });

  test("also where it is a socket", () => {
    expect(rowtree(["read-csv", "-o", "/dev/stdout"], { input: CSV })).toMatchObject({ status: 0, stdout: LINE });
  });
});

test("only the result's closed pipe ends quietly", () => {
  const cwd = folderWith({ "a.csv": `a,b\n${'"a"b,c\n'.repeat(50_000)}`, "b.csv": LARGE, "out.jsonl": "earlier" });
  const run = shell("rowtree read-csv a.csv -o out.jsonl --log-level error --rejects /dev/stdout | head -1", cwd);
  expect(run).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("/dev/stdout: cannot write it: broken pipe"),
  });
  expect(contents(cwd)["out.jsonl"]).toBe("earlier");
  expect(shell("rowtree csv-to-xml b.csv -o /dev/stdout | head -c 5", cwd)).toMatchObject({ status: 0, stderr: "" });
});

test.each(["2> /dev/full", "2>&-", "2>&1 | true"])(
  "warnings that cannot be written (%s) stop nothing",
  (redirection) => {
    const cwd = folderWith({ "a.csv": `${CSV}${'"a"b\n'.repeat(200)}` });
    expect(shell(`rowtree read-csv a.csv --on-invalid-row warn -o out ${redirection}`, cwd).status).toBe(0);
    expect(contents(cwd)).toEqual({ "a.csv": expect.any(String), out: LINE });
  },
);

test.each([
  "-o d/y --report dd/y",
  "-o d/y --rejects dangling",
  "--report d/y > d/y",
  "-o /dev/stdout --rejects d/y > d/y",
])("two names of one file are refused: %s", (flags) => {
  const cwd = folderWith({ "d/a.csv": CSV });
  symlinkSync("d", join(cwd, "dd"));
  symlinkSync("d/y", join(cwd, "dangling"));
  const run = shell(`rowtree read-csv d/a.csv ${flags}`, cwd);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("named for two outputs") });
  expect(readdirSync(join(cwd, "d")).filter((name) => name !== "y")).toEqual(["a.csv"]);
});

describe("a file that is replaced", () => {
  const convert = (cwd, options, input = CSV) => rowtree(["read-csv", "-o", "out"], { cwd, input, ...options });
  /** Only root can give a file away. */
  const asRoot = process.getuid() === 0 ? test : test.skip;

  asRoot.each([
    ["by renaming", {}],
    ["in place where the owner cannot be set", refusing("fchownSync", "EPERM")],
  ])("keeps its owner and mode, %s", (_, options) => {
    const cwd = folderWith({ out: "earlier" });
    chownSync(join(cwd, "out"), 1234, 5678);
    shell("chmod 640 out", cwd);
    expect(convert(cwd, options).status).toBe(0);
    expect(statSync(join(cwd, "out"))).toMatchObject({ uid: 1234, gid: 5678, mode: 0o100640 });
    expect(contents(cwd)).toEqual({ out: LINE });
  });

  test("may be behind a link that leads nowhere yet", () => {
    const cwd = folderWith({ "d/other": "" });
    symlinkSync("d/new", join(cwd, "out"));
    expect(convert(cwd).status).toBe(0);
    expect([lstatSync(join(cwd, "out")).isSymbolicLink(), contents(join(cwd, "d")).new]).toEqual([true, LINE]);
  });

  test.each(["short", "a text that is longer than the result"])("may be mounted in its place, holding %s", (out) => {
    const cwd = folderWith({ out });
    const mounted = refusing("renameSync", "EBUSY");
    expect([convert(cwd, mounted, '"').status, contents(cwd)]).toEqual([1, { out }]);
    expect([convert(cwd, mounted).status, contents(cwd)]).toEqual([0, { out: LINE }]);
  });
});

test("a name from a cell follows no link out of the folder", () => {
  const cwd = folderWith({ precious: "earlier", "out/other": "" });
  symlinkSync("../precious", join(cwd, "out/1.xml"));
  const example = (name) => join(root, "examples/payments", name);
  const flags = ["--schemas", example("payments.xsd"), "--config", example("mapping.json"), "--documents", "row"];
  const run = rowtree(["generate-xml", example("payments.csv"), ...flags, "-o", "out"], { cwd });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("1.xml: it is a link that leads out") });
  expect(readFileSync(join(cwd, "precious"), "utf8")).toBe("earlier");
});

test("a signal that cannot kill, as for a container's first process, still ends the command", async () => {
  const cwd = folderWith();
  const immune = withStandIn('process.on("SIGTERM", () => {})');
  const { child, ended } = startRowtree(["csv-to-xml", "-o", "out.xml"], { cwd, ...immune });
  await new Promise((resolve) => child.stdin.write(LARGE, resolve));
  child.kill("SIGTERM");
  expect([(await ended).status, readdirSync(cwd)]).toEqual([143, []]);
});

test("many clean files give no warning", () => {
  const names = Array.from({ length: 600 }, () => "a.csv");
  const run = rowtree(["csv-to-xml", ...names, "-o", "out.xml"], { cwd: folderWith({ "a.csv": CSV }) });
  expect(run).toMatchObject({ status: 0, stderr: "" });
});

test("toFolder saves documents as the command does, by schemas that are loaded as it does", async () => {
  const example = (name) => join(root, "examples/payments", name);
  const cwd = folderWith();
  const flags = ["--schemas", example("payments.xsd"), "--config", example("mapping.json"), "--documents", "row"];
  rowtree(["generate-xml", example("payments.csv"), ...flags, "-o", "command"], { cwd });
  const mapping = JSON.parse(readFileSync(example("mapping.json"), "utf8"));
  const options = { ...mapping, schemas: fromSchemaFiles(example("payments.xsd")), documents: "row" };
  await toFolder(generateXml(fromFile(example("payments.csv")), options), join(cwd, "library"));
  expect(contents(join(cwd, "library"))).toEqual({ ...contents(join(cwd, "command")), "1.xml": expect.any(String) });
  await failureOf(toFolder(generateXml('"', options), join(cwd, "failed/inner")));
  expect(readdirSync(cwd)).toEqual(["command", "library"]);
});

test("text from a file cannot drive the terminal", () => {
  const odd = "x\u009B2J\u202E";
  const task = { name: "file-conversion-csv-to-xml", taskReferenceName: odd, inputParameters: { file: "a,b" } };
  const cwd = folderWith({
    "a.csv": `${odd}\n${odd}\n`,
    "a.xsd": `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a" type="string" fixed="${odd}"/></schema>`,
    "task.json": JSON.stringify(task),
  });
  for (const line of ["inspect a.csv", "inspect a.csv --json", "inspect a.xsd", "run task.json", `read-csv ${odd}`]) {
    const { stdout, stderr } = rowtree(line.split(" "), { cwd });
    expect(stdout + stderr).toContain(String.raw`x\u009b2J\u202e`);
    expect(stdout + stderr).not.toMatch(/[\u009B\u202E]/);
  }
});

test("inspect --json writes a tree that is too deep for JSON.stringify", () => {
  const input = `${"<a>".repeat(3000)}${"</a>".repeat(3000)}`;
  const run = rowtree(["inspect", "--format", "xml", "--json", "--max-depth", "3000"], { input });
  expect([run.status, run.stderr]).toEqual([0, ""]);
  let depth = 0;
  for (let element = JSON.parse(run.stdout).root; element; [element] = element.children) depth++;
  expect(depth).toBe(3000);
  const small = rowtree(["inspect", "--json", "examples/catalog.xml"]).stdout;
  expect(small).toBe(`${JSON.stringify(JSON.parse(small), undefined, 2)}\n`);
});

test.each([
  "generate-xml --schemas URL",
  "xml-to-csv --dtd URL",
  "read-csv --config URL",
  "read-csv -o URL",
  "read-csv --report URL",
  "read-csv --unknown=URL",
  "run URL",
  "run task.json --input URL",
])("a URL where none belongs is not shown: %s", (line) => {
  const cwd = folderWith({
    "task.json": '{"name":"file-conversion-csv-to-xml","inputParameters":{"file":"${workflow.input.https}"}}',
  });
  const args = line.replace("URL", "https://ann:SECRET@files.invalid/a?SECRET=SECRET").split(" ");
  expect(rowtree(args, { cwd, input: CSV })).toMatchObject({
    status: 2,
    stderr: expect.not.stringContaining("SECRET"),
  });
});
