// Each streaming job beside the same job on other parsers. Outputs must be equal before anything is timed.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";
import { barChart } from "./chart.js";
import { columnsOf, inputFile, shapeNames } from "./inputs.js";
import { JOBS } from "./jobs.js";
import { checkEqual, measureAll } from "./measure.js";
import { against, printHead, printRow, shown, times } from "./tables.js";

const SAMPLE_MEGABYTES = 0.5;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** The results of rowtree and of `peers`, by name. Those in `unchecked` write nothing. */
function compare(job, shape, { megabytes, runs }, peers, unchecked = {}) {
  const { format, ours } = JOBS[job];
  const commandsOf = (makers, size) =>
    mapValues({ rowtree: ours, ...makers }, (make) => make(inputFile(shape, format, size), columnsOf(shape)));
  checkEqual(`${job}, ${shape}`, commandsOf(peers, SAMPLE_MEGABYTES));
  const commands = commandsOf({ ...peers, ...unchecked }, megabytes);
  const results = measureAll(Object.values(commands), runs);
  return mapValues(commands, () => results.shift());
}

/** Prints a job's table, and gives its bars for the chart. */
function printJob(job, settings) {
  const { fastest = {}, native = {}, parsing = {} } = JOBS[job];
  const rivals = Object.entries({ JavaScript: fastest, ...mapValues(native, (make, name) => ({ [name]: make })) })
    .map(([title, peers]) => ({ title, names: Object.keys(peers) }))
    .filter(({ names }) => names.length > 0);
  const leadHeadings = rivals.map(({ title }) => `Lead over ${title}`);
  printHead(job, "rowtree", ...Object.keys({ ...fastest, ...native, ...parsing }), ...leadHeadings);
  return shapeNames.flatMap((shape) => {
    const results = compare(job, shape, settings, { ...fastest, ...native }, parsing);
    const leads = rivals.map(
      ({ names }) => Math.min(...names.map((name) => results[name].seconds)) / results.rowtree.seconds,
    );
    printRow(shape, ...Object.values(results).map(shown), ...leads.map(times));
    return JOBS[job].fastest ? [{ group: job.replaceAll("`", ""), label: shape, value: leads[0] }] : [];
  });
}

export function run(settings) {
  const bars = Object.keys(JOBS).flatMap((job) => printJob(job, settings));
  const chart = barChart(bars, "Times as fast as the fastest JavaScript parser");
  if (settings.update) writeFileSync(join(root, "docs/performance.svg"), chart);

  const small = { ...settings, megabytes: settings.megabytes / 10 };
  printHead("Slower parsers", `On ${small.megabytes} MB of the ledger`, "rowtree", "Lead");
  for (const [job, { slower }] of Object.entries(JOBS)) {
    if (!slower) continue;
    const { rowtree: own, ...others } = compare(job, "ledger", small, slower);
    for (const [name, result] of Object.entries(others)) {
      printRow(`${job} on ${name}`, shown(result), shown(own), against(result, own));
    }
  }
}
