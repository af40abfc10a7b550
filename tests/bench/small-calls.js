// What does not depend on a file's size: starting the command, and each call of the library.
import { writeInput } from "./inputs.js";
import { checkEqual, measureAll, rowtree, script } from "./measure.js";
import { against, printHead, printRow, shown } from "./tables.js";

const PEERS = { readCsv: "PapaParse", readXml: "fast-xml-parser" };
const calls = (name, count) => script("small-calls-peer.js", name, String(count));

export function run({ megabytes, runs }) {
  const count = 100 * megabytes;
  printHead("Small jobs", "rowtree", "The other", "Lead");
  for (const [ours, theirs] of Object.entries(PEERS)) {
    checkEqual("small calls", { [ours]: calls(ours, 3), [theirs]: calls(theirs, 3) });
    const [own, peer] = measureAll([calls(ours, count), calls(theirs, count)], runs);
    const name = `${count.toLocaleString("en")} texts of 20 rows by \`${ours}\`, beside ${theirs}`;
    printRow(name, shown(own), shown(peer), against(peer, own));
  }
  const starts = [rowtree("csv-to-xml", writeInput("line.csv", ["a,b\n"])), [process.execPath, "-e", "0"]];
  const [own, bare] = measureAll(starts, 5 * runs);
  const milliseconds = [own, bare].map(({ seconds }) => `${(seconds * 1000).toFixed(0)} ms`);
  printRow("The command on a one-line file, beside `node -e 0`", ...milliseconds, against(bare, own));
}
