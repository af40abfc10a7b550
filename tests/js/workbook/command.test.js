import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { readCsv } from "rowtree";
import { folderWith, rowtree } from "../support/index.js";
import { rowsOf, unzip, workbookOf, zipOf } from "./support.js";

const typed = (cwd, name, options) => readCsv(readFileSync(join(cwd, name)), { types: "detect", ...options }).toArray();

describe("folders and globs", () => {
  const files = {
    "in [1]/10.csv": "n\n10\n",
    "in [1]/9.CSV": "n\n9\n",
    "in [1]/old/1.csv": "n\n1\n",
    "in [1]/.git/2.csv": "n\n2\n",
    "in [1]/~$book.xlsx": "lock",
    "in [1]/notes.pdf": "%PDF-1.4",
  };
  const cwd = folderWith(files);
  symlinkSync("..", join(cwd, "in [1]/old/back"));
  const namesIn = ({ stdout }) => stdout.match(/(?<=<File-Name>)[^<]*/g);

  test.each([
    ["in [1]/*.csv", ["9.CSV", "10.csv"]],
    ["**/1*.csv", ["in [1]/10.csv", "in [1]/old/1.csv"]],
    [join(cwd, "in*/o?d/*"), ["in [1]/old/1.csv"]],
  ])("%s means the files that match", (glob, names) => {
    const run = rowtree(["csv-to-xml", glob], { cwd });
    expect([namesIn(run), run.stderr]).toEqual([names, ""]);
  });

  test("a folder gives what its zip does, and says what it leaves out", async () => {
    const run = rowtree(["csv-to-xml", "in [1]"], { cwd });
    expect(namesIn(run)).toEqual(["9.CSV", "10.csv", "old/1.csv"]);
    expect(run.stderr).toBe('rowtree: warning: in [1]: left out 1 file with no table like the others: "notes.pdf"\n');
    const input = await zipOf(Object.fromEntries(Object.entries(files).map(([name, text]) => [name.slice(7), text])));
    expect(rowtree(["csv-to-xml"], { input }).stdout).toBe(run.stdout);
    expect(rowtree(["csv-to-xml", "in [1]", "--strict"], { cwd }).status).toBe(1);
  });
});

test("the extension of -o picks between CSV and xlsx", async () => {
  const cwd = folderWith({ "a.csv": "id;fee\n007;12,50\n" });
  expect(rowtree(["write-csv", "a.csv", "--types=detect", "--sheet-name=Fees", "-o", "a.XLSX"], { cwd }).stderr).toBe(
    "",
  );
  expect(await typed(cwd, "a.XLSX", { sheet: "Fees" })).toEqual([{ id: "007", fee: 12.5 }]);
  expect(rowtree(["read-csv", "a.XLSX", "--output=b.csv"], { cwd }).stderr).toBe("");
  expect(readFileSync(join(cwd, "b.csv"), "utf8")).toBe("id,fee\r\n007,12.5\r\n");
});

test("xml-to-csv writes a workbook for -o with .xlsx", async () => {
  const cwd = folderWith({ "in/1.xml": "<a><r n='1'/><r n='2'/></a>", "in/2.xml": "<a><r n='3'/></a>" });
  expect(rowtree(["xml-to-csv", "in", "--types", "detect", "-o", "all.xlsx"], { cwd }).status).toBe(0);
  expect(await typed(cwd, "all.xlsx")).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
});

test("inspect lists the sheets", async () => {
  const input = await workbookOf({ sheets: { Lists: "", Members: rowsOf(["Fee"], [12.5]) }, hidden: ["Lists"] });
  const { stdout } = rowtree(["inspect"], { input });
  expect(stdout).toMatch(/^Sheets:\n {2}1 {2}Lists {4}hidden\n {2}2 {2}Members {2}shown below\n[^]*Fee .*decimal/);
});

test("generate-xml writes a zip, and none after a failure", async () => {
  const cwd = folderWith({
    "a.xsd": '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="int"/></schema>',
    "a.json": JSON.stringify({ schemas: "a.xsd", links: { ".": "n" }, documents: "row" }),
  });
  const generate = (input, output) => rowtree(["generate-xml", "--config", "a.json", "-o", output], { cwd, input });
  expect(generate("n\n7\n8\n", "out.zip").stderr).toBe("");
  expect(await unzip(readFileSync(join(cwd, "out.zip")))).toEqual({
    "1.xml": expect.stringContaining("<n>7</n>"),
    "2.xml": expect.stringContaining("<n>8</n>"),
  });
  expect([generate("n\n7\nx\n", "bad.zip").status, existsSync(join(cwd, "bad.zip"))]).toEqual([1, false]);

  // More members than the plain end record can count.
  generate(`n\n${"7\n".repeat(65_536)}`, "many.zip");
  const zip = readFileSync(join(cwd, "many.zip"));
  const zip64End = zip.subarray(Number(zip.readBigUInt64LE(zip.length - 22 - 12)));
  expect([zip64End.toString("latin1", 0, 4), zip64End.readBigUInt64LE(32)]).toEqual(["PK\x06\x06", 65_536n]);
  const lastMember = "import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read('65536.xml').decode())";
  expect(execFileSync("python3", ["-c", lastMember, "many.zip"], { cwd, encoding: "utf8" })).toContain("<n>7</n>");
});
