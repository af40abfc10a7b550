// JSON to CSV beside streaming parsers in JavaScript, and DuckDB. Those are told the columns, so rowtree is timed both ways.
import { columnsOf, inputFile } from "./inputs.js";
import { checkEqual, measureAll, rowtree, script } from "./measure.js";
import { duckdbFromJson } from "./native.js";
import { against, printHead, printRow, shown } from "./tables.js";

const SAMPLE_MEGABYTES = 0.5;
const PEERS = { json: "@streamparser/json", jsonl: "JSON.parse" };

function commandsOf(shape, format, megabytes) {
  const path = inputFile(shape, format, megabytes);
  const columns = columnsOf(shape).join();
  return {
    discovered: rowtree("convert", path, "--to", "csv"),
    given: rowtree("convert", path, "--to", "csv", "--node-path", "/json", "--columns", columns),
    peer: script("peer.js", "json-to-csv", PEERS[format], path, columns),
    DuckDB: duckdbFromJson(path, columnsOf(shape)),
  };
}

export function run({ megabytes, runs }) {
  printHead(
    "JSON to CSV",
    "rowtree",
    "With `columns`",
    "Peer",
    "Its time",
    "DuckDB",
    "Lead over the peer",
    "Lead over DuckDB",
  );
  for (const [format, peerName] of Object.entries(PEERS)) {
    for (const shape of ["ledger", "prose", "wide", "non-ASCII"]) {
      checkEqual(`${shape}.${format}`, commandsOf(shape, format, SAMPLE_MEGABYTES));
      const [discovered, given, peer, duckdb] = measureAll(Object.values(commandsOf(shape, format, megabytes)), runs);
      const ratios = [peer, duckdb].map((other) => `${against(other, discovered)}, ${against(other, given)}`);
      printRow(
        `${shape}.${format}`,
        shown(discovered),
        shown(given),
        `\`${peerName}\``,
        shown(peer),
        shown(duckdb),
        ...ratios,
      );
    }
  }
}
