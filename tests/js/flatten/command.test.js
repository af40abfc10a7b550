import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { folderWith, rowtree } from "../support/index.js";

const SAMPLE = "examples/orders.xml";

test("converts standard input, and warns on standard error", () => {
  const { status, stdout, stderr } = rowtree(["xml-to-csv", "--columns", "."], {
    input: "<a><h>x</h><r>1</r><r>2</r></a>",
  });
  expect([status, stdout]).toEqual([0, ".\r\n1\r\n2\r\n"]);
  expect(stderr).toMatch(/\/a\/h.* --outside-values/);
});

test("takes each option as a flag", () => {
  const table = ["--node-path", "//order", "--explode", "line", "--columns", "/export/@shop,@id,line/item"];
  const { stdout, stderr } = rowtree([
    "xml-to-csv",
    SAMPLE,
    ...table,
    "--delimiter",
    ";",
    "--line-ending",
    "lf",
    "--bom",
  ]);
  expect(stderr).toBe("");
  expect(stdout.split("\n")).toEqual([
    "\uFEFF/export/@shop;id;line/item",
    "Harbour Goods;A-1001;Desk lamp",
    "Harbour Goods;A-1001;Shelf, oak",
    "Harbour Goods;A-1002;Desk lamp",
    "",
  ]);
});

test("takes a config whose DTD lies beside it, and saves the output and the report", () => {
  const cwd = folderWith({
    "in.xml": '<!DOCTYPE a SYSTEM "a.dtd"><a><r>&town;</r></a>',
    "setup/a.dtd": '<!ENTITY town "Köln">',
    "setup/config.json": JSON.stringify({ dtd: "a.dtd", columns: { Town: "r" } }),
  });
  const args = ["in.xml", "--config", "setup/config.json", "-o", "out.csv", "--report", "report.json"];
  expect(rowtree(["xml-to-csv", ...args], { cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, "out.csv"), "utf8")).toBe("Town\r\nKöln\r\n");
  const report = JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
  expect(report).toMatchObject({ detected: { nodePath: "/a" }, columns: [{ heading: "Town", path: "r" }] });
});

test("exits with 1 for broken XML, and leaves no output file", () => {
  const cwd = folderWith({ "in.xml": "<a><r>1</r>\n<r>2</x></a>" });
  const args = ["in.xml", "--node-path", "//r", "--columns", ".", "-o", "out.csv"];
  const { status, stderr } = rowtree(["xml-to-csv", ...args], { cwd });
  expect([status, readdirSync(cwd)]).toEqual([1, ["in.xml"]]);
  expect(stderr).toContain("in.xml, line 2");
});

test("exits with 2 for a bad path", () => {
  const { status, stderr } = rowtree(["xml-to-csv", SAMPLE, "--node-path", "//order[@id"]);
  expect(status).toBe(2);
  expect(stderr).toContain("--node-path has the bad path");
});

test("inspect shows the flag that gives each candidate", () => {
  const { stdout } = rowtree(["inspect", SAMPLE]);
  expect(stdout).toContain("--node-path /export/orders/order --outside-values (detected): 2 records, 8 columns");
  expect(stdout).toMatch(/line\/item \(repeats\) +"Desk lamp\|Shelf, oak", "Desk lamp"/);
  expect(stdout).toContain("--node-path /export/orders/order/line: 3 records, 3 columns");
  expect(rowtree(["inspect", SAMPLE, "--sample-bytes", "200"]).stdout).toContain("This describes only the first");
});

test.each(["inspect", "xml-to-csv"])("a definition that %s saves leads to CSV and back", (command) => {
  const xml =
    '<shop xmlns="u"><list><item id="1"><tag>a</tag><tag>b</tag><tel>+44 20</tel></item><item id="2"/></list></shop>';
  const cwd = folderWith({ "in.xml": xml });
  const run = (...args) => rowtree([...args, "--log-level", "error"], { cwd });
  expect(run(command, "in.xml", "--repeated", "columns", "--save-definition", "both.json").stderr).toBe("");
  expect(run("xml-to-csv", "in.xml", "--config", "both.json", "-o", "out.csv").stderr).toBe("");
  const { stdout, stderr } = run("csv-to-xml", "out.csv", "--config", "both.json");
  expect([stderr, stdout.replace(/^<\?.*?\?>|\n\s*/g, "").replace("></item></list>", "/></list>")]).toEqual(["", xml]);
});

/** What the way out says, and what the way back then gives. */
function thereAndBack(records, ...flags) {
  const cwd = folderWith({ "in.xml": `<r>${records}</r>` });
  const save = ["--node-path", "/r/i", "--save-definition", "both.json", "-o", "out.csv"];
  const { stderr } = rowtree(["xml-to-csv", "in.xml", ...save, ...flags], { cwd });
  const { stdout } = rowtree(["csv-to-xml", "out.csv", "--config", "both.json"], { cwd });
  return { stderr, back: /<r>(.*)<\/r>/s.exec(stdout)?.[1] };
}

test.each([
  ['<i id="1"><t>a</t><t>c</t><u k="1"></u><u k="2"></u></i><i id="2"><t>d</t></i>', []],
  ["<i><t>a|b</t><t>c</t><p>'=x</p></i>", ["--join-with", "~", "--no-escape-formulas"]],
  ['<i><p c="EUR">1</p><skipped/></i><i><p c="USD"></p></i>', []],
])("a saved definition brings back %s", (records, flags) => {
  const { stderr, back } = thereAndBack(records, "--strict", ...flags);
  expect(stderr).not.toMatch(/warning|error/);
  expect(back.replace(/<([up])( [^>]*)\/>/g, "<$1$2></$1>")).toBe(records);
});

test.each([
  "<i><a>1</a><b>2</b></i><i><b>3</b><a>4</a></i>",
  "<i><a>1</a><b/></i><i><a>2</a><b>x</b></i><i><a>3</a></i>",
  "<i><a>On <em>thin</em> ice</a></i><i><a>b</a></i>",
])("saving a definition stops where one table cannot hold %s", (records) => {
  expect(thereAndBack(records)).toEqual({
    stderr: expect.stringContaining("one table cannot hold all of <i>"),
    back: undefined,
  });
});

test("saving a definition names each column that cannot come back, if that is allowed", () => {
  const records = "<i><l><a>1</a></l><l><a>2</a></l><t>x</t><t/><t>y</t><p>'=x</p><q>x;'=1</q><s>'tis</s></i>";
  expect(thereAndBack(records).back).toBeUndefined();
  const { stderr } = thereAndBack(records, "--allow", "XML_NO_WAY_BACK");
  const named = [...stderr.matchAll(/cannot give the same XML again: .*?"(.*?)"/g)].map(([, heading]) => heading);
  expect(named).toEqual(["l/a", "t", "p", "q"]);
  expect(thereAndBack(records, "--strict")).toMatchObject({
    stderr: expect.stringMatching(/error.*same XML/),
    back: undefined,
  });
});
