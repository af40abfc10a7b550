// Workbooks beside other libraries.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inputFile, tableFile } from "./inputs.js";
import { measure, measureAll, outputOf, rowtree, scratch, script } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const TYPES = { id: "integer", booked: "date", amount: "decimal", units: "integer" };
const OVERRIDES = JSON.stringify(Object.fromEntries(Object.entries(TYPES).map(([name, type]) => [name, { type }])));
const pathOf = (name) => join(scratch, name);

const write = (from, to) => rowtree("write-xlsx", from, "--overrides", OVERRIDES, "-o", pathOf(to));
const read = (from, to) => rowtree("write-csv", pathOf(from), "-o", pathOf(to));

const peerWrite = (from, to) => script("workbook-peer.js", "write", from, pathOf(to));
const peerRead = (from, to) => script("workbook-peer.js", "read", pathOf(from), pathOf(to));

export function run({ megabytes, runs }) {
  const table = inputFile("ledger", "csv", megabytes / 10);
  const writing = measureAll([write(table, "ours.xlsx"), peerWrite(table, "theirs.xlsx")], runs);
  const reading = measureAll([read("theirs.xlsx", "a.csv"), peerRead("theirs.xlsx", "b.csv")], runs);
  outputOf(peerRead("ours.xlsx", "c.csv"));
  if (new Set(["a.csv", "b.csv", "c.csv"].map((name) => readFileSync(pathOf(name), "utf8"))).size > 1)
    throw new Error("the workbooks' tables differ");

  printHead("Workbook of the ledger", "rowtree", "hucre, read-excel-file", "Lead");
  for (const [name, [own, peer]] of Object.entries({
    [`Write ${megabytes / 10} MB of CSV`]: writing,
    "Read it": reading,
  }))
    printRow(name, shown(own), shown(peer), against(peer, own));

  const [headings, ...rows] = readFileSync(table, "utf8").trimEnd().split("\n");
  const count = 10_000 * megabytes;
  const large = tableFile("large.csv", headings, count, (at) => rows[at % rows.length]);
  printRow(`Write ${count.toLocaleString("en")} rows`, shown(measure(write(large, "large.xlsx"), 1)), "", "");
  printRow("Read them", shown(measure(read("large.xlsx", "a.csv"), 1)), "", "");
}
