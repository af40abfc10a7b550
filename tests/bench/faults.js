// Hostile and extreme inputs at full size, each under a cap on time and memory. The tests hold small ones of each kind.
import { join } from "node:path";
import { writeInput } from "./inputs.js";
import { measure, rowtree, runOnce, scratch, script } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const CAPS = { capSeconds: 60, megabytes: 1500 };

function* lines(before, count, make, after = "") {
  yield before;
  for (let at = 0; at < count; at++) yield make(at);
  yield after;
}

const joined = (count, make) => [...lines("", count, make)].join("");
const entities = (innermost) =>
  `<!DOCTYPE r [<!ENTITY e0 "${innermost}">${joined(12, (at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`)}]><r><e>&e12;</e></r>`;
const split = ["split-xml", "--node-path", "/r/e"];
const family = (style, parentKeys, childKeys) => [
  "read-csv",
  "--max-buffered-bytes=50000000",
  "--hierarchy",
  JSON.stringify({
    style,
    recordTypeField: 1,
    recordTypes: [
      { value: "P", name: "parent", fields: [{ name: "type" }, { name: "id", ...parentKeys }] },
      {
        value: "C",
        name: "child",
        parent: "parent",
        fields: [{ name: "type" }, { name: "id", ...parentKeys }, { name: "n", ...childKeys }],
      },
    ],
  }),
];

/** Name: the command, its input, and what a refusal must say. Without that, the command must succeed. */
const FAULTS = {
  "An unclosed quote on line 2 of 200 MB": [
    ["csv-to-xml"],
    lines('a,b\n1,"', 2e6, () => `${"x".repeat(99)}\n`),
    /line 2\b.*max-record-bytes/,
  ],
  "A 60 MB cell of `&`": [["csv-to-xml"], lines("a,b\n1,", 60, () => "&".repeat(1e6), "\n")],
  "A rejected row of 60 MB of control codes": [
    ["read-csv", "--delimiter", ",", "--rejects", join(scratch, "rejects.csv")],
    lines(`a,b\n${"1,2\n".repeat(1e5)}1,2,`, 60, () => "\u0001".repeat(1e6), "\n"),
  ],
  "Detecting types in 10,000 rows of 30 kB": [
    ["read-csv", "--types", "detect"],
    lines("id,text\n", 1e4, (at) => `${at},${"x".repeat(30_000)}\n`),
  ],
  "A million columns": [["read-csv"], lines("", 1e6, (at) => `c${at},`), /max-columns/],
  "65,536 identical headings": [
    ["csv-to-xml", "--layout", "records"],
    [`${"a,".repeat(65_535)}a\n${"1,".repeat(65_535)}1\n`],
  ],
  "100,000 levels": [["xml-to-csv"], ["<e>".repeat(1e5), "</e>".repeat(1e5)], /max-depth/],
  "100,000 levels, allowed": [
    ["split-xml", "--node-path", "/e", "--max-depth", "100000"],
    ["<e>".repeat(1e5), "</e>".repeat(1e5)],
  ],
  "100,000 attributes": [split, lines("<r><e", 1e5, (at) => ` a${at}="1"`, "/></r>"), /max-attributes/],
  "100,000 attributes, allowed": [
    [...split, "--max-attributes", "100000"],
    lines("<r><e", 1e5, (at) => ` a${at}="1"`, "/></r>"),
  ],
  "A new name in each of 2 million records, split": [
    split,
    lines("<r>", 2e6, (at) => `<e><n${at}>1</n${at}></e>`, "</r>"),
  ],
  "The same, as a table": [
    ["xml-to-csv"],
    lines("<r>", 2e6, (at) => `<e><n${at}>1</n${at}></e>`, "</r>"),
    /max-columns/,
  ],
  "Nested entities": [split, [entities("ha")], /entit/],
  "Nested empty entities": [split, [entities("")], /entit/],
  "A 1 MB attribute default on a million elements": [
    split,
    lines(`<!DOCTYPE r [<!ATTLIST e a CDATA "${"x".repeat(1e6)}">]><r>`, 1e6, () => "<e/>", "</r>"),
    /default|entit/,
  ],
  "5,000 inherited namespaces on 10,000 nodes": [
    split,
    lines(`<r${joined(5000, (at) => ` xmlns:p${at}="urn:${at}"`)}>`, 1e4, () => "<e/>", "</r>"),
  ],
  "A 1 MB context on 2,000 nodes": [
    [...split, "--context-paths", "/r/c"],
    lines(`<r><c>${"x".repeat(1e6)}</c>`, 2000, () => "<e/>", "</r>"),
  ],
  "20,000 columns, one filled in each row": [
    ["xml-to-csv"],
    lines("<r>", 2e4, (at) => `<e><n${at}>1</n${at}></e>`, "</r>"),
  ],
  "`explode` into 1,000 rows beside 2 MB": [
    ["xml-to-csv", "--node-path", "/r/e", "--explode", "i"],
    lines(`<r><e><v>${"x".repeat(2e6)}</v>`, 1000, () => "<i>1</i>", "</e></r>"),
  ],
  "A million rejected rows, saved": [
    ["read-csv", "--delimiter", ",", "--rejects", join(scratch, "rejects.csv")],
    lines("a,b\n", 1e6, () => "1,2,3\n"),
  ],
  "One parent with 10 million children": [
    family("ordered", {}, {}),
    lines("P,1\n", 1e7, (at) => `C,1,${at}\n`),
    /max-(buffered|record)-bytes/,
  ],
  "A keyed hierarchy of 5 million rows": [
    family("keyed", { key: 1 }, { key: 2 }),
    lines("", 2.5e6, (at) => `P,${at}\nC,${at},1\n`),
    /max-buffered-bytes/,
  ],
};

function tryFault(name, command, refusal) {
  const result = runOnce(command, CAPS);
  const isRight = refusal ? result.status === 1 && refusal.test(result.stderr) : result.status === 0;
  const isPassed = isRight && result.megabytes < CAPS.megabytes;
  printRow(name, isPassed ? (refusal ? "refused" : "done") : `FAILED: ${result.stderr.slice(0, 300)}`, shown(result));
  if (!isPassed) process.exitCode = 1;
}

export function run() {
  printHead("Input", "Outcome", "Cost");
  for (const [name, [args, pieces, refusal]] of Object.entries(FAULTS)) {
    tryFault(name, rowtree(...args, writeInput("fault", pieces)), refusal);
  }
  const files = Array.from({ length: 5000 }, (_, at) => writeInput(`${at}.csv`, ["a,b\n1,2\n"]));
  tryFault("5,000 files, with 64 descriptors allowed", ["prlimit", "--nofile=64", ...rowtree("csv-to-xml", ...files)]);

  printHead("Growth", "Small", "Ten times as much", "Time");
  const grow = (name, small, command) => {
    const [less, more] = [small, 10 * small].map((size) => measure(command(String(size)), 1));
    printRow(name, shown(less), shown(more), against(more, less));
  };
  for (const kind of ["cell", "attribute", "comment", "CDATA section"]) {
    grow(`A 6 MB ${kind} in 1 kB chunks`, 6, (size) => script("program.js", "long-token", kind, size));
  }
  grow("100,000 rows to a slow `onRejected`", 100, (size) => script("program.js", "slow-rejects", size));
  const table = writeInput("spaced.csv", ["a, b\n1, 2\n"]);
  grow("200 runs that end, fail, throw, abort or are dropped", 200, (size) =>
    script("program.js", "endings", table, size).toSpliced(1, 0, "--expose-gc"),
  );
}
