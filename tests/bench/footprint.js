// What the product costs apart from time per byte: peak memory, start-up and download.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "../../scripts/lib/shell.js";
import { inputFile, writeInput } from "./inputs.js";
import { measure, printHead, printRow, rowtree, script, times } from "./measure.js";

const SLOW_READER = "{ sleep 2; gzip -1 | wc -c; }";

export function memory({ megabytes }) {
  const trials = {
    "`csv-to-xml`": ["csv", (path) => rowtree("csv-to-xml", path)],
    "`csv-to-xml`, slow reader": ["csv", (path) => rowtree("csv-to-xml", path), SLOW_READER],
    "`split-xml`": ["xml", (path) => rowtree("split-xml", path, "--node-path", "//entry")],
    "`splitXml().process`, slow handler": ["xml", (path) => script("program.js", "slow-handler", path)],
    "`xml-to-csv`, all discovered": ["xml", (path) => rowtree("xml-to-csv", path)],
    "`xml-to-tables`, to a zip": ["xml", (path) => rowtree("xml-to-tables", path)],
    "`read-xml`, nested": ["xml", (path) => rowtree("read-xml", path)],
  };
  const sizes = [megabytes, 10 * megabytes];
  printHead("Peak memory", ...sizes.map((size) => `${size} MB in`));
  for (const [name, [format, command, through]] of Object.entries(trials)) {
    const peaks = sizes.map((size) => measure(command(inputFile("prose", format, size)), 1, { through }).megabytes);
    printRow(name, ...peaks.map((peak) => `${peak.toFixed(0)} MB`));
  }
  for (const format of ["csv", "xml"]) rmSync(inputFile("prose", format, sizes[1]));
}

export function start() {
  const bare = measure([process.execPath, "-e", "0"], 30).seconds;
  const own = measure(rowtree("csv-to-xml", writeInput("line.csv", ["a,b\n"])), 30).seconds;
  const kilobytes = (bytes) => `${(gzipSync(bytes, { level: 9 }).length / 1000).toFixed(0)} kB`;
  const bundle = (contents) =>
    buildSync({
      stdin: { contents, resolveDir: root },
      bundle: true,
      minify: true,
      tsconfigRaw: "{}",
      format: "esm",
      write: false,
    }).outputFiles[0].contents;
  printHead("Start", "");
  printRow("A one-line file", `${(own * 1000).toFixed(0)} ms, ${times(own / bare)} \`node -e 0\``);
  for (const name of ["rowtree.wasm", "rowtree-schema.wasm", "rowtree-validate.wasm", "rowtree-workbook.wasm"]) {
    printRow(`\`${name}\`, gzipped`, kilobytes(readFileSync(join(root, "dist", name))));
  }
  printRow("The JavaScript of `csvToXml`, gzipped", kilobytes(bundle('export { csvToXml } from "rowtree"')));
  printRow("The JavaScript of every function, gzipped", kilobytes(bundle('export * from "rowtree"')));
}
