// Runs a long build. It shows how far that is, and of all that the build prints, only warnings and errors.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { library, root, say, SetupError } from "./shell.js";

/** As ninja writes it, or make. */
const STEP = /^\[ *(\d+)(?:\/(\d+)|%)\] (\w*)/;
/** The build tool's own lines, and Emscripten's notes on its cache and on a link without the optimiser. */
const CHATTER =
  /^(FAILED: |ninja: |g?make(\[\d+\])?: |-- |Consolidate |\w+:INFO: |warning: no passes specified|em\+\+: error: '.*' failed)/;

/** Sorts what a build prints, line by line. */
export class BuildLog {
  percent = 0;
  isLinking = false;
  /** @type {string[]} */
  diagnostics = [];
  #isBeforeCommand = false;

  /** @param {string} line */
  add(line) {
    const [step, done, total = "100", verb] = STEP.exec(line) ?? [];
    if (step) {
      this.percent = Math.floor((100 * Number(done)) / Number(total));
      this.isLinking = verb === "Linking";
    } else if (!this.#isBeforeCommand && !CHATTER.test(line)) {
      this.diagnostics.push(line);
    }
    // ninja repeats the command that failed.
    this.#isBeforeCommand = line.startsWith("FAILED: ");
  }
}

/**
 * A terminal gets one line that is kept up to date, and a log gets a line every half minute.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export async function runBuild(program, args, env) {
  const { isTTY } = process.stderr;
  const log = new BuildLog();
  const started = Date.now();
  const show = () => {
    const text = `${log.isLinking ? "linking" : `compiled ${log.percent}%`}, after ${Math.round((Date.now() - started) / 1000)} s`;
    if (isTTY) process.stderr.write(`\rrowtree: ${text}\u001B[K`);
    else say(text);
  };
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams} */
  const child = library("cross-spawn")(program, args, { cwd: root, env: { ...process.env, ...env } });
  for (const stream of [child.stdout, child.stderr]) createInterface(stream).on("line", (line) => log.add(line));
  const timer = setInterval(show, isTTY ? 500 : 30_000);
  const [status] = await once(child, "close").finally(() => clearInterval(timer));
  if (isTTY) process.stderr.write("\r\u001B[K");
  if (status !== 0 || log.diagnostics.some((line) => line.includes("warning:")))
    console.error(log.diagnostics.join("\n"));
  if (status !== 0) throw new SetupError("the build failed");
}
