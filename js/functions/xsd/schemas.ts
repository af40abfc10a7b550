// The options that name a schema set, shared by every job that needs one.
import * as v from "valibot";
import type { Run } from "../../engine/run.js";
import { mapOf, option } from "../../base/declare.js";
import { badOption } from "../../base/parse-options.js";
import { Input, loadText } from "../../io/input/input.js";
import type { Source } from "../../io/sources/source.js";

/** Schema files by relative path. */
export type Schemas = Record<string, Source>;

export const schemaOptions = {
  schemas: option(
    mapOf(v.custom<Source>(() => true)),
    "The XSD files by relative path. Includes and imports resolve among them, never over the network.",
  ),
  mainSchema: option(v.string(), "The schema to start from. By default the first."),
  root: option(v.string(), "The root element, where the schema has several."),
};

/** Files by name as the core takes them: each whole, in UTF-8. */
export async function readFiles(run: Run, files: Record<string, Source>): Promise<Record<string, Uint8Array>> {
  const unread = Object.entries(files);
  const texts: [string, Uint8Array][] = [];
  try {
    for (const [path, source] of unread) texts.push([path, await loadText(run, source, path)]);
  } finally {
    for (const [, source] of unread.slice(texts.length + 1)) new Input(source, "schema").close();
  }
  return Object.fromEntries(texts);
}

export async function readSchemas(run: Run, schemas: Schemas = {}): Promise<Record<string, Uint8Array>> {
  if (Object.keys(schemas).length === 0) throw badOption("schemas", "must name at least one XSD file");
  return readFiles(run, schemas);
}
