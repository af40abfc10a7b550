// Each streaming job beside the same job on other parsers. Outputs must be equal before anything is timed.
import { writeFileSync } from "node:fs";
import { barChart } from "./chart.js";
import { columnsOf, inputFile, shapeNames } from "./inputs.js";
import { measure, outputOf, printHead, printRow, rowtree, script, shown, times } from "./measure.js";

const peer = (job, parser, path, shape, ...rest) =>
  script("peer.js", job, parser, path, columnsOf(shape).join(), ...rest);
const pathsOf = (shape) => Object.fromEntries(columnsOf(shape).map((name) => [name, name === "id" ? "@id" : name]));

const CSV = { format: "csv", parsers: ["uDSV", "PapaParse", "csv-parse"] };
const XML = { format: "xml", parsers: ["saxen", "saxes", "fast-xml-parser"] };
const JOBS = {
  "csv-to-xml": { ...CSV, ours: (path) => rowtree("csv-to-xml", path) },
  "read-csv": { ...CSV, ours: (path, shape) => peer("read-csv", "rowtree", path, shape) },
  "split-xml": { ...XML, ours: (path) => rowtree("split-xml", path, "--node-path", "//entry") },
  "xml-to-csv": {
    ...XML,
    ours: (path, shape) =>
      rowtree("xml-to-csv", path, "--node-path", "//entry", "--columns", JSON.stringify(pathsOf(shape))),
  },
};

function compare(job, shape, { megabytes, runs }) {
  const { format, parsers, ours } = JOBS[job];
  const sample = inputFile(shape, format, 1);
  const expected = outputOf(ours(sample, shape));
  for (const parser of parsers) {
    if (outputOf(peer(job, parser, sample, shape)) !== expected) throw new Error(`${job}, ${shape}: ${parser} differs`);
  }
  const path = inputFile(shape, format, megabytes);
  const own = measure(ours(path, shape), runs);
  const first = parsers.map((parser) => measure(peer(job, parser, path, shape), 1));
  // Only the quickest decides the ratio, so only it is run again.
  const best = first.indexOf(first.toSorted((a, b) => a.seconds - b.seconds)[0]);
  const again = runs > 1 ? measure(peer(job, parsers[best], path, shape), runs - 1) : first[best];
  const theirs = again.seconds < first[best].seconds ? first.with(best, again) : first;
  const ratio = theirs[best].seconds / own.seconds;
  const expat = format === "xml" ? [shown(measure(["xmlwf", "-nr", path], 1))] : [];
  printRow(shape, shown(own), ...theirs.map(shown), ...expat, times(ratio));
  return { group: job, label: shape, value: ratio };
}

export function speed(settings) {
  const bars = Object.entries(JOBS).flatMap(([job, { format, parsers }]) => {
    printHead(`\`${job}\``, "rowtree", ...parsers, ...(format === "xml" ? ["expat"] : []), "Lead");
    return shapeNames.map((shape) => compare(job, shape, settings));
  });
  if (settings.chart) writeFileSync(settings.chart, barChart(bars, "Times as fast as the fastest JavaScript parser"));
}

/** What an option costs, against the same job without it. */
export function options({ megabytes, runs }) {
  const pairs = {
    "Records layout, against cells": [
      "csv",
      (path) => rowtree("csv-to-xml", path, "--layout", "records"),
      "csv-to-xml",
    ],
    "Detected types, against text": [
      "csv",
      (path, shape) => peer("read-csv", "rowtree", path, shape, "detect"),
      "read-csv",
    ],
    "Discovered record and columns, against given": ["xml", (path) => rowtree("xml-to-csv", path), "xml-to-csv"],
  };
  printHead("Time", ...shapeNames);
  for (const [name, [format, command, job]] of Object.entries(pairs)) {
    const ratios = shapeNames.map((shape) => {
      const path = inputFile(shape, format, megabytes);
      return measure(command(path, shape), runs).seconds / measure(JOBS[job].ours(path, shape), runs).seconds;
    });
    printRow(name, ...ratios.map(times));
  }
}
