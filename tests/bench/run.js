// npm run bench [-- --megabytes N --runs N --chart FILE.svg] [PART...]: prints the tables of docs/performance.md.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { ensureSystemPackages } from "../../scripts/lib/install.js";
import { main, SetupError, which } from "../../scripts/lib/shell.js";
import { buildRuntime } from "../../scripts/lib/steps.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "100" },
    runs: { type: "string", default: "3" },
    chart: { type: "string" },
  },
});

await main(async () => {
  await buildRuntime();
  ensureSystemPackages({
    time: () => existsSync("/usr/bin/time"),
    expat: () => which("xmlwf"),
    "libxml2-utils": () => which("xmllint"),
  });
  // Only now are their own imports installed.
  const modules = await Promise.all(
    ["speed", "from-xml", "schema", "formulas", "workbooks", "footprint", "faults"].map(
      (name) => import(`./${name}.js`),
    ),
  );
  const parts = Object.assign({}, ...modules);
  const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new SetupError(`${unknown} is not one of ${Object.keys(parts).join(", ")}`);
  console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0].model}`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
    await parts[name]({ megabytes: Number(values.megabytes), runs: Number(values.runs), chart: values.chart });
  }
});
