// A folder as a source. It is read as a zip of its files would be.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { LazySource } from "../sources/source.js";
import { systemError } from "./descriptor.js";
import { fileAt } from "./from-file.js";

/** Its type is spelled out, so that the package's declarations need no types of Node. */
export function statsOf(path: string): { isDirectory(): boolean; isFile(): boolean } | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it as a file will say why.
    return undefined;
  }
}

interface Listed {
  name: string;
  isRegular?: boolean;
}

/** Paths below `folder`, written with `/`. Links are followed, but each folder is listed once. */
export function* filesBelow(folder: string, depth: number, prefix = "", listed = new Set<string>()): Generator<Listed> {
  let entries;
  try {
    const real = realpathSync(join(folder, prefix));
    if (listed.has(real)) return;
    listed.add(real);
    entries = readdirSync(join(folder, prefix), { withFileTypes: true });
  } catch (cause) {
    throw systemError("SOURCE_READ", "cannot list it", cause, join(folder, prefix));
  }
  // A folder goes by its own name rather than by a link's.
  for (const entry of entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()))) {
    const name = prefix + entry.name;
    if (entry.isDirectory() || (entry.isSymbolicLink() && statsOf(join(folder, name))?.isDirectory())) {
      if (depth > 1 && !entry.name.startsWith(".")) yield* filesBelow(folder, depth - 1, `${name}/`, listed);
    } else if (entry.isFile() || entry.isSymbolicLink()) {
      yield { name, isRegular: entry.isFile() };
    }
  }
}

/** It is named by its path inside the folder, whose own is absolute. */
export function fileIn(folder: string, { name, isRegular = false }: Listed): LazySource {
  return fileAt(folder + (folder.endsWith(sep) ? "" : sep) + name, name, isRegular);
}

/** Makes one source of all the files in a folder and its subfolders. */
export function fromFolder(location: string | URL): LazySource {
  const given = typeof location === "string" ? location : fileURLToPath(location);
  const path = resolve(given);
  let files: LazySource[] = [];
  let failure: unknown;
  try {
    files = Array.from(filesBelow(path, Infinity), (file) => fileIn(path, file));
  } catch (error) {
    failure = error;
  }
  return new LazySource({
    name: basename(path),
    path,
    files,
    open() {
      if (failure) throw failure;
      return { isRepeatable: true, read: () => undefined, close() {} };
    },
  });
}
