// What conditions, pivots, related tables and many context paths cost, each against the plain job.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inputFile, writeInput } from "./inputs.js";
import { measure, printHead, printRow, rowtree, scratch, shown, times } from "./measure.js";

const FIELDS = ["user", "host", "process", "port", "outcome", "session"];

function* events(megabytes) {
  yield "<log>\n";
  for (let id = 0, bytes = 0; bytes < megabytes * 1e6; id++) {
    const data = FIELDS.map((name, at) => `<data name="${name}">${name}-${(id * 7919 + at) % 100_003}</data>`);
    const text = `<event id="${id}"><time>2031-04-05T06:07:08Z</time>${data.join("")}</event>\n`;
    bytes += text.length;
    yield text;
  }
  yield "</log>\n";
}

function withContextPaths(job, count) {
  const names = Array.from({ length: count }, (_, at) => `c${at}`);
  const path = writeInput("context.xml", ["<a><h>0</h>", "<other>1</other>".repeat(500_000), "<r/></a>"]);
  const config = join(scratch, "context.json");
  writeFileSync(config, JSON.stringify({ nodePath: "//r", contextPaths: names.map((name) => `//${name}`) }));
  return rowtree(job, path, "--config", config);
}

export function fromXml({ megabytes, runs }) {
  const log = writeInput("events.xml", events(megabytes));
  const ledger = inputFile("ledger", "xml", megabytes);
  const columns = (paths) => rowtree("xml-to-csv", log, "--node-path", "//event", "--columns", paths.join());
  const tables = (path) => rowtree("xml-to-tables", path, "-o", join(scratch, "tables"));
  const pairs = {
    "Conditions, against positions": [
      () => columns(FIELDS.map((name) => `data[@name="${name}"]`)),
      () => columns(FIELDS.map((_, at) => `data[${at + 1}]`)),
    ],
    "A pivot, against joined cells": [
      () => rowtree("xml-to-csv", log, "--pivot", '[{"path":"data","key":"@name"}]'),
      () => rowtree("xml-to-csv", log),
    ],
    "Related tables of flat records, against one table": [() => tables(ledger), () => rowtree("xml-to-csv", ledger)],
    "Related tables of nested records, against one table": [() => tables(log), () => rowtree("xml-to-csv", log)],
    "5,000 context paths, against 500": [
      () => withContextPaths("split-xml", 5000),
      () => withContextPaths("split-xml", 500),
    ],
  };
  printHead("From XML", "With", "Without", "Ratio");
  for (const [name, commands] of Object.entries(pairs)) {
    const [own, plain] = commands.map((command) => measure(command(), runs));
    printRow(name, shown(own), shown(plain), times(own.seconds / plain.seconds));
  }
}
