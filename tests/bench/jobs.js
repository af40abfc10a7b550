// The streaming jobs, as commands for rowtree and for each peer. Each takes a file and its columns.
import { rowtree, script } from "./measure.js";
import { duckdb, pugixml } from "./native.js";

/** `job` of peer.js on each of these parsers. */
const on = (job, ...parsers) =>
  Object.fromEntries(
    parsers.map((name) => [name, (path, columns) => script("peer.js", job, name, path, columns.join())]),
  );

const pathsOf = (columns) => Object.fromEntries(columns.map((name) => [name, name === "id" ? "@id" : name]));

/** `fastest` are the JavaScript parsers that are quickest on some kind of file, and `slower` those that never are. */
export const JOBS = {
  "`csv-to-xml`": {
    format: "csv",
    ours: (path) => rowtree("csv-to-xml", path),
    fastest: on("csv-to-xml", "uDSV", "PapaParse"),
    slower: on("csv-to-xml", "csv-parse"),
  },
  "`readCsv`": {
    format: "csv",
    ours: on("read-csv", "rowtree").rowtree,
    fastest: on("read-csv", "uDSV"),
    slower: on("read-csv", "PapaParse", "csv-parse"),
  },
  "`read-csv`": { format: "csv", ours: (path) => rowtree("read-csv", path), native: { DuckDB: duckdb } },
  "`split-xml`": {
    format: "xml",
    ours: (path) => rowtree("split-xml", path, "--node-path", "//entry"),
    fastest: on("split-xml", "saxen"),
    slower: on("split-xml", "saxes", "fast-xml-parser"),
    parsing: { expat: (path) => ["xmlwf", "-nr", path] },
  },
  "`xml-to-csv`": {
    format: "xml",
    ours: (path, columns) =>
      rowtree("xml-to-csv", path, "--node-path", "//entry", "--columns", JSON.stringify(pathsOf(columns))),
    fastest: on("xml-to-csv", "saxen"),
    slower: on("xml-to-csv", "saxes", "fast-xml-parser"),
    native: { pugixml },
  },
  "`readXml`": { format: "xml", ours: on("read-xml", "rowtree").rowtree, fastest: on("read-xml", "saxen") },
};
