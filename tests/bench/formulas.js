// What five formulas add to a job.
import { tableFile } from "./inputs.js";
import { measureAll, rowtree } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const COLUMNS = "Id,First,Last,Street,City,Item,Qty,Price,Rate,Date,Status,Note".split(",");
const FIVE = {
  Name: '[First] & " " & UPPER([Last])',
  Net: "ROUND([Qty] * [Price], 2)",
  Gross: "ROUND([Net] * (1 + [Rate] / 100), 2)",
  Due: "[Date] + 30",
  Kind: 'IF([Status] = "open", "A", "B")',
};

function order(at) {
  const who = `Ada ${at % 977},Example ${at % 613},Harbour Road ${at % 200},Northam`;
  const line = `Desk lamp ${at % 89},${1 + (at % 12)},${1 + (at % 499)}.${10 + (at % 90)},${at % 3 ? 21 : 9}`;
  return `${at},${who},${line},2027-01-${10 + (at % 19)},${at % 5 ? "open" : "paid"},Leave it at door ${at % 31}`;
}

/** Each takes the headings to write. */
const JOBS = {
  "CSV to JSON Lines": () => ["read-csv"],
  "CSV to JSON Lines, with types": () => ["read-csv", "--types", "detect"],
  "Records layout": () => ["csv-to-xml", "--layout", "records"],
  "Mapped layout": (headings) => [
    ..."csv-to-xml --layout mapped --root orders --row-element order --links".split(" "),
    JSON.stringify(Object.fromEntries(headings.map((heading) => [`order/${heading}`, heading]))),
  ],
};

export function run({ megabytes, runs }) {
  const sheet = tableFile("orders.csv", COLUMNS.join(), megabytes * 9000, order);
  printHead("12 columns", "Without", "With five formulas", "Ratio");
  for (const [name, job] of Object.entries(JOBS)) {
    const computing = rowtree(...job([...COLUMNS, ...Object.keys(FIVE)]), sheet, "--computed", JSON.stringify(FIVE));
    const [without, withFive] = measureAll([rowtree(...job(COLUMNS), sheet), computing], runs);
    printRow(name, shown(without), shown(withFive), against(withFive, without));
  }
}
