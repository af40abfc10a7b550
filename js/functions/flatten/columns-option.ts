// The forms that `columns` may take, as the one list that the core reads.
import * as v from "valibot";
import { listOf, mapOf, object, oneOf } from "../../base/declare.js";
import type { Column } from "./types.js";

type Paths = string | string[];

/** A comma inside a condition's quotes separates nothing. */
function splitAtCommas(list: string): string[] {
  const paths = [""];
  for (const [piece] of list.matchAll(/"[^"]*"?|'[^']*'?|[^]/g)) {
    if (piece === ",") paths.push("");
    else paths[paths.length - 1] += piece;
  }
  return paths;
}

/** A heading that starts with @ would be guarded as a formula. */
function headedByPath(paths: string[]): Column[] {
  const trimmed = paths.map((path) => path.trim());
  const taken = new Set(trimmed);
  return trimmed.map((path) => {
    if (!path.startsWith("@")) return { heading: path, path };
    return { heading: taken.has(path.slice(1)) ? `./${path}` : path.slice(1), path };
  });
}

function columnOf(heading: string, paths: Paths, more: string[] = []): Column {
  const [path = "", ...fallbacks] = [paths, more].flat();
  return { heading, path, fallbacks };
}

type Listed = Omit<Column, "path"> & { path: Paths };

function toColumns(given: string | string[] | Listed[] | Record<string, Paths>): Column[] {
  if (typeof given === "string") return headedByPath(splitAtCommas(given));
  if (!Array.isArray(given)) return Object.entries(given).map(([heading, paths]) => columnOf(heading, paths));
  if (given.every((column) => typeof column === "string")) return headedByPath(given);
  return given.map(({ heading, path, fallbacks, holds }) => ({
    ...columnOf(heading, path, fallbacks),
    ...(holds && { holds }),
  }));
}

const paths = v.union([v.string(), v.pipe(listOf(v.string()), v.nonEmpty("may not be empty"))]);

export const columns = v.pipe(
  v.union([
    listOf(
      object({
        heading: v.string(),
        path: paths,
        fallbacks: v.optional(listOf(v.string())),
        holds: v.optional(oneOf(["flag", "xml"])),
        // It changes nothing, and is allowed so that inspectXml's columns can be passed as they are.
        repeats: v.optional(v.boolean()),
      }),
    ),
    listOf(v.string()),
    mapOf(paths),
    // The command would take JSON with a mistake in it for paths.
    v.pipe(v.string(), v.regex(/^\s*[^\s[{]/, "must be paths with commas between them, or { column: path }")),
  ]),
  v.transform(toColumns),
  v.nonEmpty("may not be empty; leave it out to find every column"),
);
