// npm run bench [-- --megabytes N --runs N --update] [PART...]: prints a table for each measurement.
// --update also rewrites those that docs/performance.md shows, and draws its chart.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { ensureSystemPackages } from "../../scripts/lib/install.js";
import { main, say, SetupError, which } from "../../scripts/lib/shell.js";
import { buildRuntime } from "../../scripts/lib/steps.js";
import { updateManual } from "./tables.js";

/** Each is a file here that exports `run`. In the order of the page. */
const PARTS =
  "varied speed options from-xml json schema rules formulas workbooks small-calls memory download faults".split(" ");

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "100" },
    runs: { type: "string", default: "3" },
    update: { type: "boolean" },
  },
});

await main(async () => {
  const unknown = positionals.find((name) => !PARTS.includes(name));
  if (unknown) throw new SetupError(`${unknown} is not one of ${PARTS.join(", ")}`);
  await buildRuntime();
  ensureSystemPackages({
    time: () => existsSync("/usr/bin/time"),
    expat: () => which("xmlwf"),
    "libxml2-utils": () => which("xmllint"),
  });
  console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0].model}`);
  for (const name of positionals.length > 0 ? positionals : PARTS) {
    const started = performance.now();
    // Only now are its own imports installed.
    const { run } = await import(`./${name}.js`);
    await run({ megabytes: Number(values.megabytes), runs: Number(values.runs), update: values.update });
    if (values.update) updateManual();
    say(`${name} took ${Math.round((performance.now() - started) / 1000)} s`);
  }
});
