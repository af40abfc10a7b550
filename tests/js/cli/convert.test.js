// `rowtree convert`, and how -o and --to choose the result in every command.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { fromZip, readCsv } from "rowtree";
import { fromFile } from "rowtree/node";
import { folderWith, rowtree } from "../support/index.js";
import { contents, shell } from "./support.js";

const SHOP =
  '<shop name="Quay"><order no="A1"><line><item>Lamp</item></line><line><item>Desk</item></line></order><order no="A2"><line><item>Chair</item></line></order></shop>';
const FILES = {
  "in.csv": "item,qty\nLamp,3\nDesk,4\n",
  "in.xml": "<s><i><item>Lamp</item><qty>3</qty></i><i><item>Desk</item><qty>4</qty></i></s>",
  "shop.xml": SHOP,
  "by.json": '{ "root": "stock", "documents": { "by": "item" }, "links": { "@item": "item", "qty": "qty" } }',
};
const ROWS = [
  { item: "Lamp", qty: "3" },
  { item: "Desk", qty: "4" },
];

/** `run` takes a line without quotes, and `succeed` gives the text of the file that its line ends with. */
function inFolder(more) {
  const cwd = folderWith({ ...FILES, ...more });
  const run = (line, options) => rowtree(line.split(" "), { cwd, ...options });
  const succeed = (line) => {
    expect(run(line)).toMatchObject({ status: 0, stderr: "" });
    return join(cwd, line.split(" ").at(-1));
  };
  return { cwd, run, succeed, textOf: (line) => readFileSync(succeed(line), "utf8") };
}

describe("the output's format", () => {
  const { cwd, run, succeed, textOf } = inFolder();

  test.each([
    ["in.csv -o a.json", JSON.parse, ROWS],
    ["read-csv in.csv -o b.json", JSON.parse, ROWS],
    ["read-xml in.xml -o c.json", JSON.parse, ROWS],
    ["write-csv in.csv --to json -o d.csv", JSON.parse, ROWS],
    ["xml-to-csv in.xml -o e.tsv", String, "item\tqty\r\nLamp\t3\r\nDesk\t4\r\n"],
    ["csv-to-xml in.csv -o f.csv", String, "item,qty\r\nLamp,3\r\nDesk,4\r\n"],
    ["convert in.xml -o g.txt", String, "item,qty\r\nLamp,3\r\nDesk,4\r\n"],
    ["split-xml in.xml --node-path //qty -o h.csv", String, "node\r\n<qty>3</qty>\r\n<qty>4</qty>\r\n"],
    ["inspect in.xml -o i.json", (text) => JSON.parse(text).format, "xml"],
  ])("of %s", (line, parse, expected) => {
    expect(parse(textOf(line))).toEqual(expected);
  });

  test("is a workbook, even from a preset for XML", async () => {
    expect(await readCsv(fromFile(succeed("csv-to-xml in.csv -o x.xlsx"))).toArray()).toEqual(ROWS);
  });

  test("is compressed for .gz", () => {
    expect(JSON.parse(gunzipSync(readFileSync(succeed("in.xml --node-path //i -o x.json.gz"))))).toEqual(ROWS);
  });

  test("of a zip's files may stand before .zip", async () => {
    const entries = await fromZip(fromFile(succeed("shop.xml --tables all -o x.jsonl.zip")));
    expect(new Set(entries.map(({ name }) => name))).toEqual(new Set(["line.jsonl", "order.jsonl", "shop.jsonl"]));
  });

  test.each([
    ["convert in.csv -o no.parquet", /\.parquet cannot be written/],
    ["xml-to-csv in.xml -o no.csv.bz2", /\.bz2 cannot be written/],
    ["inspect in.csv -o no.xlsx", /inspect cannot write xlsx/],
    ["convert in.csv --to jsno -o no", /did you mean "json/],
    ["convert shop.xml --tables all -o no.csv", /several files; -o takes a folder/],
    ["convert in.csv --node-path //i -o no.json", /--node-path/],
    ["convert in.csv no.xlsx", /-o no.xlsx makes it the output/],
  ])("%s is a usage error", (line, message) => {
    expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(join(cwd, line.split(" ").at(-1)))).toBe(false);
  });
});

test("lists take commas or several flags, and a delimiter its name", () => {
  const { run } = inFolder({ "in.txt": "sku\tname, long\tqty\nL1\tLamp, oak\t3\n" });
  const line = "in.txt --delimiter tab --select qty,sku --output-delimiter pipe --select";
  expect(rowtreeOutput(run, `${line} ["name,\\u0020long"]`)).toBe("qty|sku|name, long\r\n3|L1|Lamp, oak\r\n");
});

function rowtreeOutput(run, line) {
  const { stdout, stderr } = run(line);
  expect(stderr).toBe("");
  return stdout;
}

test("a flag's object adds to the config's, so a hidden column stays hidden", () => {
  const { run } = inFolder({ "c.json": '{ "overrides": { "qty": { "import": false } } }' });
  expect(rowtreeOutput(run, 'in.csv --config c.json --overrides {"item":{"name":"what"}}')).toBe(
    "what\r\nLamp\r\nDesk\r\n",
  );
});

describe("the round trip", () => {
  test.each(["tables", "t.zip", "t.xlsx"])("through %s needs no config if the mapping is stored", (tables) => {
    const { succeed, textOf } = inFolder();
    succeed(`shop.xml --tables all --include-mapping -o ${tables}`);
    expect(textOf(`${tables} -o back.xml`)).toContain(SHOP);
  });

  test("through a folder takes a saved config", () => {
    const { succeed, textOf } = inFolder();
    succeed("xml-to-tables shop.xml --save-definition c.json -o tables");
    expect(textOf("write-xml tables --config c.json -o back.xml")).toContain(SHOP);
  });

  test("through one table takes one config for both ways, also saved from standard input", () => {
    const { run, textOf } = inFolder();
    expect(run("- --save-definition c.json -o t.csv", { input: FILES["in.xml"] }).status).toBe(0);
    expect(textOf("t.csv --config c.json -o back.xml")).toContain(FILES["in.xml"]);
    expect(textOf("back.xml --config c.json -o again.txt")).toBe("item,qty\r\nLamp,3\r\nDesk,4\r\n");
  });
});

test("files of an earlier run stop the next, until the remedy is followed", () => {
  const { cwd, run, succeed } = inFolder({ "feb.csv": "item,qty\nChair,1\n", "out/notes.txt": "" });
  for (const command of ["convert", "generate-xml"]) succeed(`${command} in.csv --config by.json -o out`);
  const before = contents(join(cwd, "out"));
  const { status, stderr } = run("feb.csv --config by.json -o out");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/2 files.*"Desk.xml", "Lamp.xml"/)]);
  expect(contents(join(cwd, "out"))).toEqual(before);
  const [remedy] = /--allow \S+/.exec(stderr);
  expect(remedy).toBe("--allow FILES_OF_EARLIER_RUN");
  expect(run(`feb.csv --config by.json ${remedy} -o out`).status).toBe(0);
  expect(Object.keys(contents(join(cwd, "out")))).toEqual(["Chair.xml", "Desk.xml", "Lamp.xml", "notes.txt"]);
});

test("300 tables are written with 256 descriptors", () => {
  const lists = Array.from({ length: 300 }, (_, at) => `<t${at} a="${"x".repeat(2000)}"/>`.repeat(2)).join("");
  const { cwd } = inFolder({ "wide.xml": `<r>${lists.repeat(2)}</r>` });
  const run = shell("ulimit -n 256; rowtree xml-to-tables wide.xml --log-level error -o out", cwd);
  expect(run).toMatchObject({ status: 0, stderr: "" });
  const tables = contents(join(cwd, "out"));
  expect([Object.keys(tables).length, tables["t299.csv"].trimEnd().split("\n").length]).toEqual([301, 5]);
});
