// Workbooks beside other libraries, and a zip beside a folder.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { inputFile, writeInput } from "./inputs.js";
import { measure, outputOf, printHead, printRow, rowtree, scratch, script, shown, times } from "./measure.js";

const TYPES = { id: "integer", booked: "date", amount: "decimal", units: "integer" };
const OVERRIDES = JSON.stringify(Object.fromEntries(Object.entries(TYPES).map(([name, type]) => [name, { type }])));
const pathOf = (name) => join(scratch, name);

const write = (from, to) => rowtree("write-xlsx", from, "--overrides", OVERRIDES, "-o", pathOf(to));
const read = (from, to) => rowtree("write-csv", pathOf(from), "-o", pathOf(to));

export function workbooks({ runs }) {
  const table = inputFile("ledger", "csv", 10);
  const writing = [write(table, "ours.xlsx"), script("workbook-peer.js", "write", table, pathOf("theirs.xlsx"))];
  const written = writing.map((command) => measure(command, runs));
  const peerRead = (from, to) => script("workbook-peer.js", "read", pathOf(from), pathOf(to));
  const readings = [read("theirs.xlsx", "a.csv"), peerRead("theirs.xlsx", "b.csv")].map((each) => measure(each, runs));
  outputOf(peerRead("ours.xlsx", "c.csv"));
  if (new Set(["a.csv", "b.csv", "c.csv"].map((name) => readFileSync(pathOf(name), "utf8"))).size > 1)
    throw new Error("the workbooks' tables differ");

  printHead("Workbook of the ledger", "rowtree", "hucre, read-excel-file", "Lead");
  for (const [name, [own, peer]] of Object.entries({ "Write 10 MB of CSV": written, "Read it": readings }))
    printRow(name, shown(own), shown(peer), times(peer.seconds / own.seconds));
  printRow(
    "Write 65 MB, a million rows",
    shown(measure(write(inputFile("ledger", "csv", 65), "large.xlsx"), 1)),
    "",
    "",
  );
  printRow("Read them", shown(measure(read("large.xlsx", "a.csv"), 1)), "", "");
  for (const name of ["large.xlsx", "a.csv"]) rmSync(pathOf(name));
}

function* invoice(number) {
  yield `<invoice id="${number}">`;
  for (let line = 1; line <= 64; line++)
    yield `<line><item>Article ${(number * line) % 9973}</item><units>${line}</units><price>${number % 997}.50</price></line>`;
  yield "</invoice>";
}

export function zips({ runs }) {
  mkdirSync(pathOf("invoices"));
  for (let number = 1; number <= 10_000; number++) writeInput(`invoices/${number}.xml`, invoice(number));
  execFileSync("python3", ["-m", "zipfile", "-c", "invoices.zip", "invoices"], { cwd: scratch });
  const commands = ["invoices", "invoices.zip"].map((name) =>
    rowtree("xml-to-csv", pathOf(name), "--node-path", "//line"),
  );
  if (outputOf(commands[0]) !== outputOf(commands[1])) throw new Error("the zip's table differs from the folder's");
  const [folder, zip] = commands.map((command) => measure(command, runs));
  printHead("10,000 invoices of 5 kB", "In a folder", "In a zip", "Zip against folder");
  printRow("`xml-to-csv`", shown(folder), shown(zip), times(zip.seconds / folder.seconds));
}
