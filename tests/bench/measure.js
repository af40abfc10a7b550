// Runs a whole process under GNU time.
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

/** A longer run varies less, so a command that has used this much is not run again. */
const ENOUGH_SECONDS = 3;

/** The quickest run of each command. They take turns, so that a slow spell of the machine falls on all. */
export function measureAll(commands, runs, options) {
  const results = commands.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (const [at, command] of commands.entries()) {
      if (results[at].reduce((sum, { seconds }) => sum + seconds, 0) > ENOUGH_SECONDS) continue;
      const result = runOnce(command, options);
      if (result.status !== 0) throw new Error(`${command.join(" ")} failed: ${result.stderr}`);
      results[at].push(result);
    }
  }
  return results.map((each) => each.toSorted((a, b) => a.seconds - b.seconds)[0]);
}

export const measure = (command, runs, options) => measureAll([command], runs, options)[0];

export function outputOf([program, ...args]) {
  const run = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(`${args.join(" ")} failed: ${run.stderr}`);
  return run.stdout;
}

/** The commands, by name, must all print the same. */
export function checkEqual(job, commands) {
  const [[first, expected], ...others] = Object.entries(commands).map(([name, command]) => [name, outputOf(command)]);
  const odd = others.find(([, output]) => output !== expected);
  if (odd) throw new Error(`${job}: ${odd[0]} differs from ${first}`);
}
