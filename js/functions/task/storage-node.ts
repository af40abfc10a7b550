// "#storage" for Node: a task's files. storage-web.ts has the same exports.
import { mkdtempSync, openAsBlob, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Conversion } from "../../engine/conversion.js";
import { RowtreeError } from "../../base/errors.js";
import { fromFile } from "../../io/node/from-file.js";
import { pathInside } from "../../io/node/paths.js";
import { saveInFolder } from "./save.js";
import { badOption } from "../../base/parse-options.js";
import type { Source } from "../../io/sources/source.js";
import { leavesTaskFolder } from "./paths.js";

export function openTaskFile(path: string, baseDir: string | undefined): Source {
  if (baseDir === undefined)
    throw badOption("baseDir", "is missing from the task's context, and a file:// path needs it");
  const found = pathInside(baseDir, path);
  if (found === undefined) throw leavesTaskFolder(path);
  return fromFile(found);
}

/** A file's Blob opens it by name for each read, so it cannot be unlinked early as a spool is. */
const temporaryFolders = new Set<string>();
const unreachable = new FinalizationRegistry(remove);

function remove(folder: string): void {
  temporaryFolders.delete(folder);
  if (temporaryFolders.size === 0) process.off("exit", removeAll);
  rmSync(folder, { recursive: true, force: true });
}

function removeAll(): void {
  for (const folder of temporaryFolders) remove(folder);
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "rowtree-task-"));
  if (temporaryFolders.size === 0) process.on("exit", removeAll);
  temporaryFolders.add(folder);
  return folder;
}

async function asFile(path: string, type: string): Promise<File> {
  const file = new File([await openAsBlob(path)], basename(path), { type });
  if (file.size === statSync(path).size) return file;
  // Node keeps such a size in 32 bits, and would read the file short.
  const cause = "Node cannot make a File of 4 GiB or more; use csvToXml with toFile";
  throw new RowtreeError({ code: "LIMIT_FILE_BYTES", cause, file: path });
}

export async function storeAsFile(conversion: Conversion, outputDir: string | undefined): Promise<File> {
  let temporary: string | undefined;
  try {
    const path = await saveInFolder(conversion, () => outputDir ?? (temporary = temporaryFolder()));
    const file = await asFile(path, conversion.mediaType);
    if (temporary) unreachable.register(file, temporary);
    return file;
  } catch (error) {
    if (temporary) remove(temporary);
    throw error;
  }
}
