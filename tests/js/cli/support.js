import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandPath } from "../support/index.js";

export const LARGE = "some text,12\n".repeat(100_000);

export function contents(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

/** Runs a bash line in which `rowtree` is the command. */
export function shell(line, cwd) {
  const script = `set -o pipefail; rowtree() { "$NODE" "$COMMAND" "$@"; }; ${line}`;
  const env = { ...process.env, NODE: process.execPath, COMMAND: commandPath };
  return spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
}
