// What every script needs: the project's root, messages on stderr, and running programs.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** A failure that its message explains in full, so no stack is shown. */
export class SetupError extends Error {}

/** @param {string} message */
export function say(message) {
  console.error(`rowtree: ${message}`);
}

/** @param {string} path */
function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : {};
}

let hasNpmPackages = false;

export function ensureNpmPackages() {
  if (hasNpmPackages) return;
  const { packages } = readJson("package-lock.json");
  const names = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
  const folders = names.map((name) => `node_modules/${name}`);
  if (!folders.every((folder) => readJson(`${folder}/package.json`).version === packages[folder].version)) {
    say("installing npm packages");
    // The libraries that find programs are not there yet, so a shell finds this one.
    const command = "npm install --no-save --ignore-scripts --include=dev --no-audit --no-fund";
    if (spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] }).status !== 0)
      throw new SetupError(`this failed: ${command}`);
  }
  hasNpmPackages = true;
}

/**
 * An npm package, loaded only when it is needed: on a new machine the scripts start before any is installed.
 * @param {string} name
 */
export function library(name) {
  ensureNpmPackages();
  return createRequire(import.meta.url)(name);
}

/** @type {typeof spawnSync} */
const spawn = (...args) => library("cross-spawn").sync(...args);

/**
 * Runs a program in the project's root, with its output on stderr. Tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(program, args, options) {
  return spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/**
 * Runs a program that must succeed. What it prints is shown only if it fails or warns.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env) {
  const { status, stdout, stderr, error } = spawn(program, args, {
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
 * @returns {string | undefined}
 */
export function which(name) {
  return library("which").sync(name, { nothrow: true }) ?? undefined;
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
