// XML whose records vary. Every program finds the columns by itself, and all must write the same values.
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { measureAll, outputOf, rowtree, scratch, script } from "./measure.js";
import { pugixml } from "./native.js";
import { against, printHead, printRow, shown } from "./tables.js";
import { VARIED, variedFile } from "./varied-inputs.js";

const SAMPLE_MEGABYTES = 0.5;

const records = (path, to) => rowtree("convert", path, "--node-path", "/records/record", "--to", to);
const toCsv = (path) => [records(path, "csv"), script("varied-peer.js", path), pugixml(path)];

/** Only rowtree keeps the places of missing values and the groups of nested ones, so its marks for those are ignored. */
function valuesIn(csv) {
  const rows = parse(csv, { from: 2 });
  return JSON.stringify(rows.map((cells) => cells.flatMap((cell) => cell.match(/[\p{L}\d]+/gu) ?? []).toSorted()));
}

export function run({ megabytes, runs }) {
  const leads = ["Lead over saxen", "Lead over pugixml"];
  printHead("Varied records to CSV", "rowtree", "saxen", "pugixml", ...leads, "To JSON Lines", "To related tables");
  for (const kind of Object.keys(VARIED)) {
    const samples = toCsv(variedFile(kind, SAMPLE_MEGABYTES)).map((command) => valuesIn(outputOf(command)));
    if (new Set(samples).size > 1) throw new Error(`${kind}: the programs write different values`);
    const path = variedFile(kind, megabytes);
    const tables = rowtree("convert", path, "--tables", "all", "-o", join(scratch, `${kind}/`));
    const [own, saxen, native, ...others] = measureAll([...toCsv(path), records(path, "jsonl"), tables], runs);
    const times = [own, saxen, native].map(shown);
    printRow(kind, ...times, against(saxen, own), against(native, own), ...others.map(shown));
  }
}
