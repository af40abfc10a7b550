// Runs a whole process under GNU time, and prints tables as Markdown.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";

export const scratch = mkdtempSync(join(tmpdir(), "rowtree-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const rowtree = (...args) => [process.execPath, join(root, "dist/cli.cjs"), ...args];
export const script = (name, ...args) => [process.execPath, join(root, "tests/bench", name), ...args];

// With this variable Node reads a certificate bundle at every start, which is no part of any job here.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

/** CPU seconds on all threads, peak resident megabytes, the exit code and stderr. `through` is a shell command. */
export function runOnce(command, { through = "", capSeconds = 600 } = {}) {
  const usage = join(scratch, "usage");
  const line = `set -o pipefail; TIMEFORMAT='%3U %3S'; { time "$@" 2>&3; } 3>&2 2>"$0.cpu" ${through && `| ${through}`}`;
  const capped = ["timeout", String(capSeconds), "/usr/bin/time", "-qf", "%M", "-o", usage, ...command];
  const { status, stderr } = spawnSync("bash", ["-c", line, usage, ...capped], {
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [user, system] = readFileSync(`${usage}.cpu`, "utf8").split(" ").map(Number);
  return { seconds: user + system, megabytes: Number(readFileSync(usage, "utf8")) / 1024, status, stderr };
}

/** The quickest of several runs, which must all succeed. */
export function measure(command, runs, options) {
  const results = Array.from({ length: runs }, () => runOnce(command, options));
  const failure = results.find(({ status }) => status !== 0);
  if (failure) throw new Error(`${command.join(" ")} failed: ${failure.stderr}`);
  return results.toSorted((a, b) => a.seconds - b.seconds)[0];
}

export function outputOf([program, ...args]) {
  const run = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(`${args.join(" ")} failed: ${run.stderr}`);
  return run.stdout;
}

export const shown = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
export const times = (ratio) => `${ratio.toFixed(1)}×`;

export function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
