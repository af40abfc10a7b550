// What conditions, pivots, related tables, many context paths and a zip cost, each against the plain job.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { EVENT_FIELDS, eventsFile, inputFile, writeInput } from "./inputs.js";
import { checkEqual, measureAll, rowtree, scratch } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const columns = (log, paths) => rowtree("xml-to-csv", log, "--node-path", "//event", "--columns", paths.join());
const tables = (path) => rowtree("xml-to-tables", path, "-o", join(scratch, "tables"));

export const byConditions = (log) =>
  columns(
    log,
    EVENT_FIELDS.map((name) => `data[@name="${name}"]`),
  );
export const byPivot = (log) => rowtree("xml-to-csv", log, "--pivot", '[{"path":"data","key":"@name"}]');

function withContextPaths(path, count) {
  const contextPaths = Array.from({ length: count }, (_, at) => `//c${at}`);
  const config = writeInput(`context-${count}.json`, [JSON.stringify({ nodePath: "//r", contextPaths })]);
  return rowtree("split-xml", path, "--config", config);
}

function* invoice(number) {
  yield `<invoice id="${number}">`;
  for (let line = 1; line <= 64; line++)
    yield `<line><item>Article ${(number * line) % 9973}</item><units>${line}</units><price>${number % 997}.50</price></line>`;
  yield "</invoice>";
}

function zipAndFolder(count) {
  mkdirSync(join(scratch, "invoices"));
  for (let number = 1; number <= count; number++) writeInput(`invoices/${number}.xml`, invoice(number));
  execFileSync("python3", ["-m", "zipfile", "-c", "invoices.zip", "invoices"], { cwd: scratch });
  const [zip, folder] = ["invoices.zip", "invoices"].map((name) =>
    rowtree("xml-to-csv", join(scratch, name), "--node-path", "//line"),
  );
  checkEqual("invoices", { zip, folder });
  return [zip, folder];
}

export function run({ megabytes, runs }) {
  const log = eventsFile(megabytes);
  const ledger = inputFile("ledger", "xml", megabytes);
  const context = writeInput("context.xml", ["<a><h>0</h>", "<other>1</other>".repeat(500_000), "<r/></a>"]);
  const invoices = 100 * megabytes;
  const pairs = {
    "Conditions, against positions": [
      byConditions(log),
      columns(
        log,
        EVENT_FIELDS.map((_, at) => `data[${at + 1}]`),
      ),
    ],
    "A pivot, against joined cells": [byPivot(log), rowtree("xml-to-csv", log)],
    "Related tables of flat records, against one table": [tables(ledger), rowtree("xml-to-csv", ledger)],
    "Related tables of nested records, against one table": [tables(log), rowtree("xml-to-csv", log)],
    "5,000 context paths, against 500": [5000, 500].map((count) => withContextPaths(context, count)),
    [`${invoices.toLocaleString("en")} invoices of 5 kB in a zip, against a folder`]: zipAndFolder(invoices),
  };
  printHead("From XML", "With", "Without", "Ratio");
  for (const [name, commands] of Object.entries(pairs)) {
    const [own, plain] = measureAll(commands, runs);
    printRow(name, shown(own), shown(plain), against(own, plain));
  }
}
