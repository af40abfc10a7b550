// The native peers, each installed or compiled when it is first needed. Each takes a file and its columns.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureCondaPackage, ensureSystemPackages } from "../../scripts/lib/install.js";
import { run, which } from "../../scripts/lib/shell.js";
import { scratch } from "./measure.js";

export function pugixml(path, columns) {
  const program = join(scratch, "pugixml_peer");
  if (!existsSync(program)) {
    ensureSystemPackages({ "g++": () => which("g++"), "libpugixml-dev": () => existsSync("/usr/include/pugixml.hpp") });
    run("g++", ["-O2", "tests/bench/pugixml_peer.cpp", "-lpugixml", "-o", program]);
  }
  return [program, path, columns.join()];
}

/** CSV to JSON Lines. One thread takes the least CPU time, and nothing is left for it to detect. */
export function duckdb(path, columns) {
  const types = columns.map((name) => `'${name}': 'VARCHAR'`).join();
  const dialect = `auto_detect = false, header = true, quote = '"', escape = '"'`;
  const table = `read_csv('${path}', ${dialect}, columns = {${types}}, force_not_null = ${JSON.stringify(columns).replaceAll('"', "'")})`;
  const query = `SET threads = 1; COPY (FROM ${table}) TO '/dev/stdout' (FORMAT json)`;
  // It opens its output by name, which the socket that Node gives it does not allow.
  const program = join(ensureCondaPackage("duckdb-cli", "1.5"), "bin/duckdb");
  return ["bash", "-c", 'if [ -S /dev/stdout ]; then "$@" | cat; else exec "$@"; fi', "duckdb", program, "-c", query];
}
