import { resolve } from "node:path";
import { fromFile } from "../node/from-file.js";
import type { Source } from "../sources/source.js";

/** `given` is a path, a list of paths or { name: path }. Paths start at `folder`. */
export function loadSchemaFiles(given: unknown, folder: string): Record<string, Source> {
  return Object.fromEntries([given].flat().map((path) => [String(path), fromFile(resolve(folder, String(path)))]));
}
