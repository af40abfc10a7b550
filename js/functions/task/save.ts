import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Conversion } from "../../engine/conversion.js";
import { leavesOutputFolder } from "./paths.js";
import { systemError } from "../../io/node/descriptor.js";
import { inputGuard, pathInside } from "../../io/node/paths.js";
import { PendingFile } from "../../io/node/pending-file.js";

/** Saves a conversion under its own name, which a download tells only as it starts. Resolves to the path. */
export async function saveInFolder(
  conversion: Conversion,
  folder: () => string,
  create = (path: string): PendingFile => new PendingFile(path),
): Promise<string> {
  let path: string | undefined;
  let file: PendingFile | undefined;
  const open = (): PendingFile => {
    try {
      path = pathInside(folder(), conversion.fileName);
      if (path === undefined) throw leavesOutputFolder();
      inputGuard(conversion.inputPaths)(path);
      mkdirSync(dirname(path), { recursive: true });
      return create(path);
    } catch (cause) {
      throw systemError("OUTPUT_WRITE", "cannot make its folder", cause, path);
    }
  };
  try {
    await conversion.writeTo((chunk) => (file ??= open()).write(chunk));
    (file ??= open()).commit();
    return path as string;
  } finally {
    file?.discard();
  }
}
