import { once } from "node:events";
import { linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { csvToXml } from "rowtree";
import { httpServer } from "../sources/http-server.js";
import { failureOf, folderWith, root, rowtree, startRowtree } from "../support/index.js";
import { contents, LARGE, shell } from "./support.js";

test("converts standard input, or a file to a file", async () => {
  const cwd = folderWith({ "a.csv": "a;b\n" });
  expect(rowtree(["csv-to-xml"], { input: "a;b\n" })).toMatchObject({
    status: 0,
    stdout: await csvToXml("a;b").text(),
  });
  expect(rowtree(["csv-to-xml", "a.csv", "-o", "a.xml"], { cwd })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(contents(cwd)).toEqual({ "a.csv": "a;b\n", "a.xml": await csvToXml({ name: "a.csv", data: "a;b" }).text() });
});

test("flags override the config, and take JSON where the option does", async () => {
  const config = { version: 1, delimiter: ";", allowEmpty: true, headerRows: 1 };
  const data = 'x\n"a"1\t\tb\n';
  const cwd = folderWith({ "c.json": `\uFEFF${JSON.stringify(config)}`, "a.csv": data });
  const flags = ["--config", "c.json", "--delimiter", "1", "--no-allow-empty", "--quote", "null"];
  const expected = (indent) =>
    csvToXml({ name: "a.csv", data }, { delimiter: "1", quote: null, headerRows: 1, indent }).text();
  expect(rowtree(["csv-to-xml", ...flags, "--indent", "a.csv"], { cwd }).stdout).toBe(await expected(true));
  expect(rowtree(["csv-to-xml", ...flags, "--indent", "4", "a.csv"], { cwd }).stdout).toBe(await expected(4));
});

test("help and version come from the declarations", () => {
  expect(rowtree(["--version"]).stdout.trim()).toBe(
    JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version,
  );
  expect(rowtree(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("csv-to-xml") });
  expect(rowtree(["csv-to-xml", "--help"]).stdout).toMatch(/--max-record-bytes <n>.*67108864/s);
  expect(rowtree([]).status).toBe(2);
});

test("--rejects goes on past bad rows and keeps them as text; --report holds the counts", () => {
  const cwd = folderWith({ "a.csv": 'a,b\n=1+1,"x"y\nc,d\n' });
  const run = rowtree(["csv-to-xml", "a.csv", "--rejects", "r.csv", "--report", "r.json", "--log-level", "error"], {
    cwd,
  });
  expect(run).toMatchObject({ status: 0, stderr: "" });
  expect(parse(contents(cwd)["r.csv"], { columns: true })).toMatchObject([
    { line: "2", file: "a.csv", text: '\'=1+1,"x"y' },
  ]);
  expect(JSON.parse(contents(cwd)["r.json"])).toMatchObject({ status: "done", rowsWritten: 2, rowsRejected: 1 });
  rowtree(["csv-to-xml", "a.csv", "--rejects", "r.jsonl"], { cwd });
  expect(JSON.parse(contents(cwd)["r.jsonl"])).toMatchObject({ line: 2, text: '=1+1,"x"y' });
});

test("--strict fails on a warning, or on one of some codes, and commits nothing", () => {
  const cwd = folderWith({ "a.xml": "<l><i><a>=1</a></i><i><a>2</a></i></l>", "out.csv": "earlier" });
  const run = (...flags) => rowtree(["xml-to-csv", ...flags, "a.xml", "-o", "out.csv"], { cwd });
  for (const flags of [["--strict"], ["--strict", "ROWS_REJECTED,CELLS_GUARDED"]]) {
    expect(run(...flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^rowtree: error: .*formula/) });
    expect(contents(cwd)).toEqual({ "a.xml": expect.any(String), "out.csv": "earlier" });
  }
  expect(run("--strict", "ROWS_REJECTED").status).toBe(0);
});

test("a remedy is worded as the flag to type", () => {
  const input = "<l><i><a>=1</a></i><i><a>2</a></i></l>";
  const [, flag] = /; (--\S+) /.exec(rowtree(["xml-to-csv"], { input }).stderr);
  expect(flag).toBe("--no-escape-formulas");
  expect(rowtree(["xml-to-csv", flag], { input })).toMatchObject({ stdout: "a\r\n=1\r\n2\r\n", stderr: "" });
});

test("a cell that spells an option is no option", async () => {
  const [input, fields] = ["a\n`delimiter`\n", [{ name: "a", type: "integer" }]];
  expect(rowtree(["read-csv", "--fields", JSON.stringify(fields)], { input }).stderr).toContain('"`delimiter`"');
  expect((await failureOf(csvToXml(input, { fields }).text())).option).not.toBe("delimiter");
});

test("--report is written after a failure too", () => {
  const cwd = folderWith();
  rowtree(["csv-to-xml", "--report", "r.json"], { cwd, input: 'a\n"' });
  const error = { code: "CSV_UNCLOSED_QUOTE", line: 2 };
  expect(JSON.parse(contents(cwd)["r.json"])).toMatchObject({ status: "failed", rowsRead: 1, error });
});

test("one bad file among several is exit code 3, and its name cannot drive the terminal", () => {
  const cwd = folderWith({ "a.csv": "a\n", "b\u001B[2J.csv": '"' });
  const run = rowtree(["csv-to-xml", "a.csv", "b\u001B[2J.csv", "-o", "all.xml"], { cwd });
  expect(run.status).toBe(3);
  expect(run.stderr).toMatch(/^rowtree: error: b\\u001b\[2J.csv, line 1: the quote/);
  expect(contents(cwd)["all.xml"]).toContain('<C j="1">a</C>');
});

test("a closed pipe ends quietly", () => {
  const run = shell("rowtree csv-to-xml a.csv | head -c 5", folderWith({ "a.csv": LARGE }));
  expect(run).toMatchObject({ status: 0, stdout: "<Csv-", stderr: "" });
});

describe("a fault gives one line and its exit code, and changes no file", () => {
  const files = {
    "good.csv": LARGE,
    "byte.csv": Buffer.from(`${LARGE}caf\u00E9,1\n`, "latin1"),
    "quote.csv": `a,b\n"${LARGE}`,
    "rejected.csv": '"a"b,c\n'.repeat(50_000),
    "broken.json": "{ layout",
    "out.xml": "earlier",
  };
  const cwd = folderWith(files);
  linkSync(join(cwd, "good.csv"), join(cwd, "alias.csv"));
  const before = contents(cwd);

  test.each([
    ["rowtree csv-to-xml byte.csv -o out.xml", 1, /byte.csv, line 100001, column 4: byte 0xE9 .*; --encoding/],
    ["rowtree csv-to-xml quote.csv -o out.xml", 1, /quote.csv, line 2, column 1: the quote .* never closed/],
    ["rowtree csv-to-xml none.csv -o out.xml", 1, /none.csv: cannot read it: no such file/],
    ['rowtree csv-to-xml "*.tsv" -o out.xml', 1, /no file has or matches/],
    ["rowtree csv-to-xml -o out.xml < .", 1, /standard input is a folder/],
    ["rowtree csv-to-xml good.csv -o none/out.xml", 1, /none\/out.xml: cannot write it: no such file/],
    ["rowtree csv-to-xml good.csv --delimeter , -o out.xml", 2, /unknown option '--delimeter'.*--delimiter/],
    [
      "rowtree csv-to-xml good.csv --header-rows x -o out.xml",
      2,
      /--header-rows must be a whole number from 0, not "x"/,
    ],
    ["rowtree csv-to-xml good.csv --config broken.json -o out.xml", 2, /broken.json: it is not JSON/],
    ["rowtree csv-to-xml good.csv -o alias.csv", 2, /alias.csv: it is an input/],
    ["rowtree csv-to-xml -o good.csv < good.csv", 2, /good.csv: it is an input/],
    ["rowtree csv-to-xml good.csv >> good.csv", 2, /standard output: it is an input/],
    ["rowtree csv-to-xml good.csv -o out.xml --rejects ./out.xml", 2, /named for two outputs/],
    ["rowtree csv-to-xml good.csv > /dev/full", 1, /standard output: no space left on device/],
    ["ulimit -f 100; rowtree csv-to-xml good.csv -o out.xml", 1, /out.xml: cannot write it: file too large/],
    [
      "ulimit -f 100; rowtree csv-to-xml rejected.csv --log-level error --rejects out.xml",
      1,
      /out.xml: cannot write it/,
    ],
    [
      "ulimit -f 100; cat good.csv | TMPDIR=. rowtree csv-to-xml - good.csv -o out.xml; exit $?",
      1,
      /cannot keep a copy/,
    ],
  ])("%s", (line, status, message) => {
    const run = shell(line, cwd);
    expect(run.stderr).toMatch(/^rowtree: error: [^\n]*\n$/);
    expect([run.status, run.stderr]).toEqual([status, expect.stringMatching(message)]);
    expect(contents(cwd)).toEqual(before);
  });
});

describe("a signal", () => {
  async function startWriting() {
    const cwd = folderWith({ "out.xml": "earlier" });
    const running = startRowtree(["csv-to-xml", "-o", "out.xml"], { cwd });
    await new Promise((resolve) => running.child.stdin.write(LARGE, resolve));
    while (readdirSync(cwd).length < 2) await sleep(10);
    return { cwd, ...running };
  }

  test.each(["SIGINT", "SIGTERM"])("%s leaves the earlier file and nothing else", async (signal) => {
    const { cwd, child, ended } = await startWriting();
    child.kill(signal);
    expect(await ended).toMatchObject({ signal, stderr: expect.stringMatching(/^rowtree: error: stopped by \S+\n$/) });
    expect(contents(cwd)).toEqual({ "out.xml": "earlier" });
  });

  test("after a kill the earlier file stands, and the next run removes the leftover", async () => {
    const { cwd, child, ended } = await startWriting();
    child.kill("SIGKILL");
    await ended;
    expect(contents(cwd)["out.xml"]).toBe("earlier");
    rowtree(["csv-to-xml", "-o", "out.xml"], { cwd, input: "a" });
    expect(readdirSync(cwd)).toEqual(["out.xml"]);
  });

  test("Ctrl-C works behind a reader that has stalled", async () => {
    const { child } = startRowtree(["csv-to-xml", "a.csv"], { cwd: folderWith({ "a.csv": LARGE }) });
    await once(child.stdout, "data");
    child.stdout.pause();
    await sleep(100);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    child.stdout.destroy();
  });
});

test.each([
  [["a.csv", "-o", "out.xml", "--report", "./out.xml"]],
  [["URL", "--header", "@token.txt", "-o", "token.txt"]],
  [["URL", "--body", "@token.txt", "--report", "token.txt"]],
])("one file may not have two uses: %j", async (args) => {
  const server = await httpServer((response) => response.end("a,b\n"));
  const files = { "a.csv": "a,b\n", "token.txt": "Key: 1\n" };
  const cwd = folderWith(files);
  const { status } = await startRowtree(["csv-to-xml", ...args.map((arg) => arg.replace("URL", server.url))], { cwd })
    .ended;
  expect([status, contents(cwd)]).toEqual([2, files]);
});
