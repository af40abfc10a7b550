// What five formulas add to a job, and a recipe beside the time that libxml2 needs only to read its result.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeInput } from "./inputs.js";
import { measure, printHead, printRow, rowtree, scratch, shown, times } from "./measure.js";

const FIVE = {
  Name: '[First] & " " & UPPER([Last])',
  Net: "ROUND([Qty] * [Price], 2)",
  Gross: "ROUND([Net] * (1 + [Rate] / 100), 2)",
  Due: "[Date] + 30",
  Kind: 'IF([Status] = "open", "A", "B")',
};

function* orders(count) {
  yield "Id,First,Last,Street,City,Item,Qty,Price,Rate,Date,Status,Note\n";
  for (let at = 0; at < count; at++) {
    const who = `Ada ${at % 977},Example ${at % 613},Harbour Road ${at % 200},Northam`;
    const line = `Desk lamp ${at % 89},${1 + (at % 12)},${1 + (at % 499)}.${10 + (at % 90)},${at % 3 ? 21 : 9}`;
    yield `${at},${who},${line},2027-01-${10 + (at % 19)},${at % 5 ? "open" : "paid"},Leave it at door ${at % 31}\n`;
  }
}

export function formulas({ megabytes, runs }) {
  const sheet = writeInput("orders.csv", orders(megabytes * 9000));
  const columns = "Id,First,Last,Street,City,Item,Qty,Price,Rate,Date,Status,Note".split(",");
  const mapped = (headings) => [
    ..."csv-to-xml --layout mapped --root orders --row-element order --links".split(" "),
    JSON.stringify(Object.fromEntries(headings.map((heading) => [`order/${heading}`, heading]))),
  ];
  const jobs = {
    "CSV to JSON Lines": () => ["read-csv"],
    "CSV to JSON Lines, with types": () => ["read-csv", "--types", "detect"],
    "Records layout": () => ["csv-to-xml", "--layout", "records"],
    "Mapped layout": mapped,
  };
  printHead("12 columns", "Without", "With five formulas", "Ratio");
  for (const [name, job] of Object.entries(jobs)) {
    const without = measure(rowtree(...job(columns), sheet), runs);
    const computing = rowtree(...job([...columns, ...Object.keys(FIVE)]), sheet, "--computed", JSON.stringify(FIVE));
    const withFive = measure(computing, runs);
    printRow(name, shown(without), shown(withFive), times(withFive.seconds / without.seconds));
  }
}

function* payments(count) {
  yield "Name,IBAN,Amount,Purpose,Reference\n";
  for (let at = 0; at < count; at++) {
    const account = `10010010${String(at).padStart(10, "0")}`;
    const check = String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, "0");
    yield `Payee ${at},DE${check}${account},${1 + (at % 4999)}.${10 + (at % 90)},Invoice ${at},R-${at}\n`;
  }
}

/** With ROWTREE_PAIN_XSD, the path of pain.001.001.09.xsd, xmllint validates the result too. */
export function recipe({ runs }) {
  const result = join(scratch, "transfers.xml");
  const params = ["name=Example", "iban=DE02100100100006820101", "date=2027-01-15"].map((each) => `--param=${each}`);
  const sheet = writeInput("transfers.csv", payments(100_000));
  const own = measure(rowtree("csv-to-xml", sheet, "--recipe", "sepa-transfer", ...params, "-o", result), runs);
  const xsd = process.env.ROWTREE_PAIN_XSD;
  const judge = measure(["xmllint", "--noout", "--stream", ...(xsd ? ["--schema", xsd] : []), result], runs);
  printHead("Payments", "sepa-transfer writes", `xmllint ${xsd ? "validates" : "reads"}`);
  printRow("100,000", shown(own), shown(judge));
  rmSync(result);
}
