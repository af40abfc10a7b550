// What every script needs: the project's root, messages on stderr, and running programs.
import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** A failure that its message explains in full, so no stack is shown. */
export class SetupError extends Error {}

/** @param {string} message */
export function say(message) {
  console.error(`rowtree: ${message}`);
}

/**
 * Runs a program in the project's root, with its output on stderr. Tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/**
 * Runs a program that must succeed. What it prints is shown only if it fails or warns.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
    env: { ...process.env, ...env },
  });
  const printed = error ? `${error.message}\n` : stdout + stderr;
  if (status !== 0 || printed.includes("warning:")) process.stderr.write(printed);
  if (status !== 0) throw new SetupError(`this failed: ${program} ${args.join(" ")}`);
  return stdout;
}

/**
 * The path of a program on PATH.
 * @param {string} name
 */
export function which(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * The path of an npm package's program.
 * @param {string} name
 */
export function bin(name) {
  return join(root, "node_modules/.bin", name);
}

/**
 * Runs a script's body, and turns a SetupError into one line and exit code 1.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
