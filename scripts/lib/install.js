// Installs what is missing: conda-forge programs in a cache, and Debian packages.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run, say, SetupError, which } from "./shell.js";

const cache = process.env.ROWTREE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "rowtree");

/**
 * The folder of a conda-forge package, in an environment of its own.
 * @param {string} name
 * @param {string} version
 */
export function ensureCondaPackage(name, version) {
  const folder = join(cache, `${name}-${version}`);
  const finished = join(folder, ".installed");
  if (existsSync(finished)) return folder;
  const manager = ["micromamba", "mamba", "conda"].map((program) => which(program)).find(Boolean);
  if (!manager) {
    throw new SetupError(`${name} ${version} is needed. Put it on PATH, or install micromamba, and this will fetch it`);
  }
  say(`installing ${name} ${version} into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  run(manager, ["create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge", `${name}=${version}`]);
  writeFileSync(finished, "");
  return folder;
}

/**
 * A folder in the cache with npm packages that are too large to be the project's own.
 * @param {string} name
 * @param {string} manifest the text of its package.json
 */
export function ensureNpmTools(name, manifest) {
  const folder = join(cache, name);
  const finished = join(folder, ".installed");
  if (existsSync(finished) && readFileSync(finished, "utf8") === manifest) return folder;
  say(`installing the ${name} into ${folder}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), manifest);
  run("npm", ["install", "--prefix", folder, "--no-audit", "--no-fund"]);
  writeFileSync(finished, manifest);
  return folder;
}

/** @param {string} name */
export const hasHeader = (name) =>
  ["/usr", "/usr/local", "/opt/homebrew"].some((prefix) => existsSync(join(prefix, "include", name)));

/**
 * Installs Debian packages where that needs no password. Elsewhere it names what is missing.
 * @param {Record<string, () => unknown>} checks for each package, whether what it provides is there
 */
export function ensureSystemPackages(checks) {
  const missing = Object.keys(checks).filter((name) => !checks[name]());
  if (missing.length === 0) return;
  const [program, ...prefix] = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "-n", "apt-get"];
  try {
    if (!which("apt-get")) throw new SetupError("no apt-get");
    say(`installing ${missing.join(", ")}`);
    run(program, [...prefix, "update"]);
    run(program, [...prefix, "install", "-y", "--no-install-recommends", ...missing], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  } catch (error) {
    throw new SetupError(`please install these (Debian's names): ${missing.join(" ")}`, { cause: error });
  }
}
