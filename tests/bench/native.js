// The native peers, each installed or compiled when it is first needed. Each takes a file and its columns.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureCondaPackage, ensureSystemPackages, hasHeader } from "../../scripts/lib/install.js";
import { run, which } from "../../scripts/lib/shell.js";
import { scratch } from "./measure.js";

/** Without `columns` it finds them. */
export function pugixml(path, columns) {
  const program = join(scratch, "pugixml_peer");
  if (!existsSync(program)) {
    ensureSystemPackages({ "g++": () => which("g++"), "libpugixml-dev": () => hasHeader("pugixml.hpp") });
    run("g++", ["-O2", "tests/bench/pugixml_peer.cpp", "-lpugixml", "-o", program]);
  }
  return [program, path, ...(columns ? [columns.join()] : [])];
}

const textColumns = (columns) => `{${columns.map((name) => `'${name}': 'VARCHAR'`).join()}}`;

/** One thread takes the least CPU time. */
function duckdbCopy(table, format) {
  const query = `SET threads = 1; COPY (FROM ${table}) TO '/dev/stdout' (FORMAT ${format})`;
  // It opens its output by name, which the socket that Node gives it does not allow.
  const program = join(ensureCondaPackage("duckdb-cli", "1.5"), "bin/duckdb");
  return ["bash", "-c", 'if [ -S /dev/stdout ]; then "$@" | cat; else exec "$@"; fi', "duckdb", program, "-c", query];
}

/** CSV to JSON Lines. Nothing is left for it to detect. */
export function duckdb(path, columns) {
  const dialect = `auto_detect = false, header = true, quote = '"', escape = '"'`;
  const names = JSON.stringify(columns).replaceAll('"', "'");
  return duckdbCopy(
    `read_csv('${path}', ${dialect}, columns = ${textColumns(columns)}, force_not_null = ${names})`,
    "json",
  );
}

/** JSON or JSON Lines to CSV. It is told the columns, and reads each as text. */
export function duckdbFromJson(path, columns) {
  const format = path.endsWith(".jsonl") ? "newline_delimited" : "array";
  return duckdbCopy(
    `read_json('${path}', format = '${format}', columns = ${textColumns(columns)})`,
    "csv, NEW_LINE '\\r\\n'",
  );
}
