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
