// Where a path really leads.
import { existsSync, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { RowtreeError } from "../../base/errors.js";
import { optionError } from "../../base/parse-options.js";

const MOST_LINKS = 40;
const OPEN_FILE = /^\/(?:dev|proc\/(\d+))\/fd\/(\d+)$/;

/** A URL that was taken for a file's name would be shown in the error, with its password and its query. */
export function localPath(given: string, what: string): string {
  if (/^[a-z][\w+.-]+:\/\//i.test(given)) throw optionError(`${what} must be a local path, not a URL`);
  return given;
}

/** `given` with every link followed, even one whose target is missing, but not past the name of an open file. */
export function finalPath(given: string, linksLeft = MOST_LINKS): string {
  if (linksLeft === 0) throw new Error("its symbolic links form a loop");
  const parent = dirname(given);
  if (parent === given) return resolve(given);
  const folder = existsSync(parent) ? realpathSync.native(parent) : finalPath(parent, linksLeft);
  const path = join(folder, basename(given));
  if (OPEN_FILE.test(path) || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return finalPath(isAbsolute(target) ? target : folder + sep + target, linksLeft - 1);
}

/** For a final path that names an open file, as /dev/stdout does: its descriptor, or "foreign" in another process. */
export function descriptorAt(path: string): number | "foreign" | undefined {
  const [, pid, fd] = OPEN_FILE.exec(path) ?? [];
  if (fd === undefined) return undefined;
  return pid === undefined || pid === readlinkSync("/proc/self") ? Number(fd) : "foreign";
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** Where `path` leads from `folder`. Nothing if that is outside it, whether by its spelling or by a link. */
export function pathInside(folder: string, path: string): string | undefined {
  const target = resolve(folder, path);
  return holds(resolve(folder), target) && holds(finalPath(folder), finalPath(target)) ? target : undefined;
}

/** The same for a regular file or a folder under any of its names. A number is a descriptor. */
export function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() || stats.isDirectory() ? `${stats.dev} ${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

function inodeOf(file: string | number): number {
  try {
    return (typeof file === "number" ? fstatSync(file) : statSync(file)).ino;
  } catch {
    return NaN;
  }
}

/** Gives a check that throws for an output that is one of the inputs. */
export function inputGuard(inputs: readonly (string | number)[]): (output: string | number) => void {
  // There may be 100,000 inputs, so only their numbers are kept, and only one with the output's is looked at again.
  let numbers: Float64Array | undefined;
  return (output) => {
    const target = identityOf(output);
    if (target === undefined) return;
    const number = inodeOf(output);
    numbers ??= Float64Array.from(inputs, inodeOf);
    if (!numbers.some((each, at) => each === number && identityOf(inputs[at]!) === target)) return;
    const file = typeof output === "string" ? output : "standard output";
    throw new RowtreeError({ code: "OPTION_OUTPUT_IS_INPUT", cause: "it is an input, so it cannot be written", file });
  };
}
