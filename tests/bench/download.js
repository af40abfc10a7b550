// What a page downloads for each job. The job is bundled for a browser and run, and only what it loads is counted.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "../../scripts/lib/shell.js";
import { outputOf, rowtree, scratch } from "./measure.js";
import { writeInput } from "./inputs.js";
import { printHead, printRow } from "./tables.js";

const CSV = JSON.stringify("Name,IBAN,Amount\nAda,NL91ABNA0417164300,1.50\n");
const XML = JSON.stringify("<r><e><a>1</a></e><e><a>2</a></e></r>");
const HTML = JSON.stringify("<html><table><tr><th>a</th></tr><tr><td>1</td></tr></table></html>");
const ANY_XSD = JSON.stringify('<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"/></schema>');
const example = (name) => JSON.stringify(readFileSync(join(root, "examples/payments", name), "utf8"));
const PARAMS = JSON.stringify({ name: "Example", iban: "DE02100100100006820101", date: "2027-01-15" });

function workbook() {
  const path = join(scratch, "small.xlsx");
  outputOf(rowtree("write-xlsx", writeInput("small.csv", [JSON.parse(CSV)]), "-o", path));
  return `Uint8Array.of(${readFileSync(path).join()})`;
}

/** Each begins with the name of the function that it calls. */
const calls = () => ({
  "`convert`, CSV to JSON": `convert(${CSV}, { to: "json" }).text()`,
  "`convert`, a workbook to XML": `convert(${workbook()}, { to: "xml" }).text()`,
  "`convert`, an HTML table to a workbook": `convert(${HTML}, { to: "xlsx" }).blob()`,
  "`convert`, XML by a mapping": `convert(${XML}, { root: "r", rowElement: "e", links: { e: "a" } }).text()`,
  "`convert`, two tables to one": `convert([new File([${CSV}], "1.csv"), new File([${workbook()}], "2.xlsx")], { to: "xlsx" }).blob()`,
  "`convert`, XML to a workbook": `convert(${XML}, { to: "xlsx", filter: "[a] > 1" }).blob()`,
  "`convert`, XML and CSV to one table": `convert([new File([${CSV}], "1.csv"), new File([${XML}], "2.xml")], { to: "csv" }).text()`,
  "`read` of CSV": `read(${CSV}).toArray()`,
  "`csvToXml`": `csvToXml(${CSV}).text()`,
  "`csvToXml`, records with a formula": `csvToXml(${CSV}, { layout: "records", computed: { Twice: "2 * [Amount]" } }).text()`,
  "`readCsv`": `readCsv(${CSV}).toArray()`,
  "`writeCsv`": "writeCsv([{ a: 1 }]).text()",
  "`splitXml`": `splitXml(${XML}, { nodePath: "//e" }).toArray()`,
  "`xmlToCsv`": `xmlToCsv(${XML}).text()`,
  "`readXml`": `readXml(${XML}).toArray()`,
  "`xmlToTables`, to a zip": `xmlToTables(${XML}).blob()`,
  "`validateXml`": `validateXml(${XML}, { schemas: { "a.xsd": ${ANY_XSD} } })`,
  "`csvToXml`, by a schema": `csvToXml(${example("payments.csv")}, { ...JSON.parse(${example("mapping.json")}), layout: "schema", schemas: { "a.xsd": ${example("payments.xsd")} } }).text()`,
  "`csvToXml`, by a recipe": `csvToXml(${CSV}, { recipe: "sepa-transfer", now: "2027-01-04", params: ${PARAMS} }).text()`,
  "`writeXlsx`": `writeXlsx(${CSV}).blob()`,
  "`readCsv` of a workbook": `readCsv(${workbook()}).toArray()`,
});

const ANNOUNCE = "globalThis.loaded.push(import.meta.url);";
const gzipped = (contents) => gzipSync(contents, { level: 9 }).length;
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(0)} kB`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** The texts of the scripts that a call loads, and the names of its modules. */
async function loadedBy(call, folder) {
  const [name] = call.split("(");
  buildSync({
    stdin: { contents: `import { ${name} } from "rowtree"; export default ${name};`, resolveDir: root },
    bundle: true,
    splitting: true,
    minify: true,
    tsconfigRaw: "{}",
    logLevel: "error",
    format: "esm",
    banner: { js: ANNOUNCE },
    outdir: folder,
    outExtension: { ".js": ".mjs" },
  });
  const modules = new Set();
  globalThis.loaded = [];
  globalThis.fetch = async (url) => {
    const module = basename(new Request(url).url);
    modules.add(module);
    return new Response(readFileSync(join(root, "dist", module)));
  };
  const page = join(folder, "page.mjs");
  writeFileSync(page, `import ${name} from "./stdin.mjs"; await ${call};`);
  await import(pathToFileURL(page).href);
  const scripts = globalThis.loaded.map((url) => readFileSync(new URL(url), "utf8").replace(ANNOUNCE, ""));
  return { scripts, modules: [...modules] };
}

export async function run() {
  const { fetch } = globalThis;
  printHead("Download, gzipped", "Modules", "Wasm", "JavaScript", "In all");
  for (const [at, [title, call]] of Object.entries(calls()).entries()) {
    const { scripts, modules } = await loadedBy(call, join(scratch, `bundle-${at}`));
    const wasm = sum(modules.map((name) => gzipped(readFileSync(join(root, "dist", name)))));
    const javaScript = sum(scripts.map(gzipped));
    printRow(
      title,
      modules.map((name) => `\`${name}\``).join(", "),
      ...[wasm, javaScript, wasm + javaScript].map(kilobytes),
    );
  }
  globalThis.fetch = fetch;
}
