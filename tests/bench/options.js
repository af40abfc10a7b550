// What an option costs, against the same job without it.
import { columnsOf, inputFile, shapeNames } from "./inputs.js";
import { JOBS } from "./jobs.js";
import { measureAll, rowtree } from "./measure.js";
import { against, printHead, printRow } from "./tables.js";

/** The job, and how its command changes. */
const OPTIONS = {
  "Records layout, against cells": ["`csv-to-xml`", (plain) => [...plain, "--layout", "records"]],
  "Detected types, against text": ["`readCsv`", (plain) => [...plain, "detect"]],
  "Discovered record and columns, against given": ["`xml-to-csv`", (_, path) => rowtree("xml-to-csv", path)],
};

export function run({ megabytes, runs }) {
  printHead("Time with an option", ...shapeNames);
  for (const [name, [job, change]] of Object.entries(OPTIONS)) {
    const ratios = shapeNames.map((shape) => {
      const path = inputFile(shape, JOBS[job].format, megabytes);
      const plain = JOBS[job].ours(path, columnsOf(shape));
      return against(...measureAll([change(plain, path), plain], runs));
    });
    printRow(name, ...ratios);
  }
}
