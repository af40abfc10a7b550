// Schematron on e-invoices, beside Saxon-HE. ROWTREE_EN16931 is the path of EN16931-UBL-validation.sch; without it the
// example's few rules stand in.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureSystemPackages } from "../../scripts/lib/install.js";
import { root } from "../../scripts/lib/shell.js";
import { asInput, askSaxon, compiling, findingsIn, findingsOf, judgeCommand, SAXON_PACKAGES } from "../saxon/saxon.js";
import { writeInput } from "./inputs.js";
import { measureAll, outputOf, rowtree, scratch } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const rules = resolve(root, process.env.ROWTREE_EN16931 ?? "examples/e-invoice/rules.sch");
const example = readFileSync(join(root, "examples/e-invoice/invoice.xml"), "utf8");
const counted = (count) => count.toLocaleString("en");
const validating = (...args) => rowtree("validate", ...args, "--rules", rules);

/** A correct one, with that many lines. */
function invoice(lines) {
  const [, head, line, tail] = /^(.*?)( *<cac:InvoiceLine>.*<\/cac:InvoiceLine>\n)(.*)$/s.exec(example);
  const totals = head.replaceAll(">191.00<", ">119.00<").replace(/>(\d+)\.00</g, (_, one) => `>${one * lines}.00<`);
  return [totals, ...Array.from({ length: lines }, (_, at) => line.replace(">1<", `>${at + 1}<`)), tail];
}

function manyInvoices(count, runs) {
  const folder = join(scratch, "invoices");
  mkdirSync(folder);
  const paths = Array.from({ length: count }, (_, at) => join(folder, `${at}.xml`));
  for (const [at, path] of paths.entries()) writeFileSync(path, invoice(1 + (at % 20)).join(""));
  const xsl = join(scratch, "rules.xsl");
  const checking = (some) => [["stylesheet", xsl], ...some.map((path) => ["check", path])];
  const sample = paths.slice(0, 20);
  const theirs = askSaxon([...compiling(rules, xsl), ...checking(sample)]).slice(3);
  const ours = JSON.parse(outputOf(validating(...sample, "--json"))).files;
  if (JSON.stringify(ours.map(findingsOf)) !== JSON.stringify(theirs.map(findingsIn))) {
    throw new Error("rules: Saxon differs from rowtree");
  }
  const commands = writeInput("commands.txt", [asInput(checking(paths))]);
  const saxon = ["bash", "-c", 'exec "$@" < "$0"', commands, ...judgeCommand()];
  const [own, peer] = measureAll([validating(...paths), saxon], runs);
  printHead("Business rules", "rowtree", "The other", "Lead");
  printRow(`${counted(count)} invoices of 1 to 20 lines, beside Saxon-HE`, shown(own), shown(peer), against(peer, own));
  return paths[9];
}

export function run({ megabytes, runs }) {
  ensureSystemPackages(SAXON_PACKAGES);
  const one = manyInvoices(10 * megabytes, runs);
  const [own, bare] = measureAll([validating(one), [process.execPath, "-e", "0"]], 3 * runs);
  const milliseconds = [own, bare].map(({ seconds }) => `${(seconds * 1000).toFixed(0)} ms`);
  printRow("One invoice from a cold start, beside `node -e 0`", ...milliseconds, against(bare, own));

  const sizes = [50 * megabytes, 500 * megabytes];
  const commands = sizes.map((lines) => validating(writeInput(`${lines}-lines.xml`, invoice(lines))));
  const [short, long] = measureAll(commands, runs);
  printHead("A long invoice", ...sizes.map((lines) => `${counted(lines)} lines`), "Ratio");
  printRow("rowtree", shown(short), shown(long), against(long, short));
}
