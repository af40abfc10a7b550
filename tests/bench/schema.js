// Writing XML by a schema and validating it, beside the time that libxml2 needs to validate it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";
import { writeInput } from "./inputs.js";
import { measure, printHead, printRow, rowtree, scratch, shown } from "./measure.js";

function* payments(count) {
  yield "Batch,Execution date,Debtor account,Amount,Currency,Payee name,IBAN,Purpose,Reference\n";
  for (let at = 0; at < count; at++) {
    const batch = `RUN${Math.floor(at / 500)},2027-01-15,DE02100100100000001001`;
    yield `${batch},${1 + (at % 4999)}.${at % 100},EUR,Payee ${at},DE11200200${String(at).padStart(12, "0")},Invoice ${at},\n`;
  }
}

export function schema({ runs }) {
  const [xsd, mapping] = ["payments.xsd", "mapping.json"].map((name) => join(root, "examples/payments", name));
  const result = join(scratch, "payments.xml");
  printHead("Payments", "rowtree writes", "rowtree validates", "xmllint validates");
  for (const count of [100_000, 1_000_000]) {
    const sheet = writeInput("payments.csv", payments(count));
    const own = measure(
      rowtree("csv-to-xml", sheet, "--layout=schema", "--schemas", xsd, "--config", mapping, "-o", result),
      runs,
    );
    printRow(
      count.toLocaleString("en"),
      shown(own),
      shown(measure(rowtree("validate", result, "--schemas", xsd), runs)),
      shown(measure(["xmllint", "--noout", "--sax", "--schema", xsd, result], runs)),
    );
  }
  rmSync(result);
}

function* numbered(heading, count, row) {
  yield `${heading}\n`;
  for (let at = 0; at < count; at++) yield `${row(at)}\n`;
}

/** A million invoice lines in a second table, and what five formula links cost. */
export function mappings({ runs }) {
  const run = (table, config) =>
    measure(
      rowtree("csv-to-xml", table, "--layout=mapped", "--config", writeInput("config.json", [JSON.stringify(config)])),
      runs,
    );
  const links = { "invoice/@no": "No", "invoice/to": "Customer", "invoice/total": { sum: "Price" } };
  const columns = ["Item", "Quantity", "Price", "Rate", "No"];
  const lineLinks = (path, linkOf) =>
    Object.fromEntries(columns.map((name, at) => [`${path}/${name}`, linkOf(name, at)]));
  printHead("Mapping", "rowtree");
  let source;
  for (const each of [5, 10]) {
    const invoices = writeInput(
      "invoices.csv",
      numbered("No,Customer", 1e6 / each, (at) => `INV${at},Customer ${at % 977}`),
    );
    source = writeInput(
      "lines.csv",
      numbered(
        "No,Item,Quantity,Price,Rate",
        1e6,
        (at) => `INV${Math.floor(at / each)},Item ${at % 499},${1 + (at % 9)},${at % 311}.50,21`,
      ),
    );
    const tables = { lines: { source, parent: "main", on: "No", rowElement: "invoice/line" } };
    const config = {
      root: "invoices",
      rowElement: "invoice",
      tables,
      links: { ...links, ...lineLinks("invoice/line", (name) => name) },
    };
    printRow(`A million lines in a second table, ${each} to an invoice`, shown(run(invoices, config)));
  }
  const formulas = [
    "UPPER([Item])",
    "[Quantity] * 2",
    "ROUND([Quantity] * [Price], 2)",
    'IF([Rate] = 21, "S", "Z")',
    '"2027-" & [No]',
  ];
  const flat = (linkOf) => run(source, { root: "lines", rowElement: "line", links: lineLinks("line", linkOf) });
  printRow("A million rows, five columns", shown(flat((name) => name)));
  printRow("The same with five formulas", shown(flat((_, at) => ({ formula: formulas[at] }))));
}
