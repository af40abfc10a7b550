// Options of every job that reads XML.
import * as v from "valibot";
import type { Run } from "../engine/run.js";
import { loadText } from "../io/input/input.js";
import type { Source } from "../io/sources/source.js";
import { listOf, mapOf, option } from "../base/declare.js";

/** An array of paths, or one string with commas between them. */
export const pathList = v.union([v.string(), listOf(v.string())]);

const source = v.custom<Source>(
  (value) => typeof value === "string" || (typeof value === "object" && value !== null),
  (issue) => `must be a source, such as a string or a File, not ${issue.received}`,
);

export const xmlOptions = {
  namespaces: option(mapOf(v.string()), "Prefixes for use in paths, as { prefix: uri }."),
  dtd: option(source, "The external DTD, for its entities and attribute defaults. None is ever opened otherwise."),
  repair: option(
    v.boolean(),
    "Read the ill-formed XML that exporters write, such as a bare & or several roots.",
    false,
  ),
};

/** As cpp/formats/xml/reader_options.h takes them. */
async function htmlEntities(): Promise<string> {
  const { characterEntities } = await import("character-entities");
  return Object.entries(characterEntities)
    .map(([name, text]) => `${name};${text}\0`)
    .join("");
}

/** The options as the core takes them: with `dtd` as its text, and with what `repair` needs. */
export async function withDtdText(run: Run, options: { dtd?: Source | undefined; repair?: boolean }): Promise<object> {
  if (options.dtd === undefined && !options.repair) return options;
  return {
    ...options,
    dtd: options.dtd === undefined ? undefined : await loadText(run, options.dtd, "dtd"),
    htmlEntities: options.repair ? await htmlEntities() : undefined,
  };
}
