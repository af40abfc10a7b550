// Writing XML by a schema, a recipe or a mapping, and validating it, beside the time that libxml2 needs to validate it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";
import { tableFile, writeInput } from "./inputs.js";
import { measure, measureAll, rowtree, scratch } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const result = join(scratch, "payments.xml");
const counted = (count) => count.toLocaleString("en");

function payment(at) {
  const batch = `RUN${Math.floor(at / 500)},2027-01-15,DE02100100100000001001`;
  return `${batch},${1 + (at % 4999)}.${at % 100},EUR,Payee ${at},DE11200200${String(at).padStart(12, "0")},Invoice ${at},`;
}

function bySchema(count, runs) {
  const [xsd, mapping] = ["payments.xsd", "mapping.json"].map((name) => join(root, "examples/payments", name));
  const headings = "Batch,Execution date,Debtor account,Amount,Currency,Payee name,IBAN,Purpose,Reference";
  const sheet = tableFile("payments.csv", headings, count, payment);
  const commands = [
    rowtree("csv-to-xml", sheet, "--layout=schema", "--schemas", xsd, "--config", mapping, "-o", result),
    rowtree("validate", result, "--schemas", xsd),
    ["xmllint", "--noout", "--sax", "--schema", xsd, result],
  ];
  const [writing, own, judge] = measureAll(commands, runs);
  printRow(counted(count), shown(writing), shown(own), shown(judge), against(judge, own));
}

function transfer(at) {
  const account = `10010010${String(at).padStart(10, "0")}`;
  const check = String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0");
  return `Payee ${at},DE${check}${account},${1 + (at % 4999)}.${10 + (at % 90)},Invoice ${at},R-${at}`;
}

/** Without ROWTREE_PAIN_XSD, the path of pain.001.001.09.xsd, xmllint only reads the result. */
function byRecipe(count, runs) {
  const params = ["name=Example", "iban=DE02100100100006820101", "date=2027-01-15"].map((each) => `--param=${each}`);
  const sheet = tableFile("transfers.csv", "Name,IBAN,Amount,Purpose,Reference", count, transfer);
  const xsd = process.env.ROWTREE_PAIN_XSD;
  const commands = [
    rowtree("csv-to-xml", sheet, "--recipe", "sepa-transfer", "--now=2027-01-04", ...params, "-o", result),
    ["xmllint", "--noout", "--stream", ...(xsd ? ["--schema", xsd] : []), result],
  ];
  const [own, judge] = measureAll(commands, runs);
  printHead("Payments by `sepa-transfer`", "rowtree writes", `xmllint ${xsd ? "validates" : "reads"}`, "Lead");
  printRow(counted(count), shown(own), shown(judge), against(judge, own));
}

function withSecondTable(count, each) {
  const invoices = tableFile("invoices.csv", "No,Customer", count / each, (at) => `INV${at},Customer ${at % 977}`);
  const columns = ["No", "Item", "Quantity", "Price", "Rate"];
  const line = (at) => `INV${Math.floor(at / each)},Item ${at % 499},${1 + (at % 9)},${at % 311}.50,21`;
  const source = tableFile("lines.csv", columns.join(), count, line);
  const config = {
    root: "invoices",
    rowElement: "invoice",
    tables: { lines: { source, parent: "main", on: "No", rowElement: "invoice/line" } },
    links: {
      "invoice/@no": "No",
      "invoice/to": "Customer",
      "invoice/total": { sum: "Price" },
      ...Object.fromEntries(columns.map((name) => [`invoice/line/${name}`, name])),
    },
  };
  const path = writeInput("config.json", [JSON.stringify(config)]);
  const cost = measure(rowtree("csv-to-xml", invoices, "--layout=mapped", "--config", path), 1);
  printRow(`${counted(count)} lines, ${each} to an invoice`, shown(cost));
}

export function run({ megabytes, runs }) {
  const [some, many] = [1000 * megabytes, 10_000 * megabytes];
  printHead("Payments by a schema", "rowtree writes", "rowtree validates", "xmllint validates", "Lead in validating");
  for (const count of [some, many]) bySchema(count, runs);
  byRecipe(some, runs);
  rmSync(result);
  printHead("A second table, in order", "rowtree");
  for (const each of [5, 10]) withSecondTable(many, each);
}
