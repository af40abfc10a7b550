// A config on disk, and the options that are paths in it.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isPlainObject } from "../base/declare.js";
import { messageOf, RowtreeError } from "../base/errors.js";
import { badOption } from "../base/parse-options.js";
import { systemError } from "../io/node/descriptor.js";
import { fromFile } from "../io/node/from-file.js";
import { localPath } from "../io/node/paths.js";
import { fromRuleFiles, fromSchemaFiles } from "./xsd/schema-files.js";

type Options = Record<string, unknown>;

export function readJsonFile(path: string): unknown {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    throw systemError("OPTION_CONFIG", "cannot read it", cause, path);
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new RowtreeError({
      code: "OPTION_CONFIG",
      cause: `it is not JSON in UTF-8: ${messageOf(cause)}`,
      file: path,
    });
  }
}

/** Paths start at `folder`. */
export function withSources(options: Options, folder: string): Options {
  const { dtd, sample, schemas, rules, tables } = options;
  const fileAt = (subject: string, path: unknown) => {
    if (typeof path !== "string") throw badOption(subject, "must be a path");
    return fromFile(resolve(folder, localPath(path, `the file of ${subject}`)));
  };
  const withSource = ([name, table]: [string, unknown]) => {
    const hasSource = isPlainObject(table) && table.source !== undefined;
    return [name, hasSource ? { ...table, source: fileAt(`tables.${name}.source`, table.source) } : table] as const;
  };
  return {
    ...options,
    ...(dtd !== undefined && { dtd: fileAt("dtd", dtd) }),
    ...(sample !== undefined && { sample: fileAt("sample", sample) }),
    ...(schemas !== undefined && { schemas: fromSchemaFiles(schemas as string, folder) }),
    ...(rules !== undefined && { rules: fromRuleFiles(rules as string, folder) }),
    ...(isPlainObject(tables) && { tables: Object.fromEntries(Object.entries(tables).map(withSource)) }),
  };
}

export function readConfig(path: string): Options {
  const config = readJsonFile(localPath(path, "a config"));
  if (isPlainObject(config)) return config;
  throw new RowtreeError({ code: "OPTION_CONFIG", cause: "it must hold an object of options", file: path });
}

/** Gives the option `config` from a JSON file, with the files that it names. Their paths start at its folder. */
export function fromConfigFile(location: string | URL): Record<string, unknown> {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  return withSources(readConfig(path), dirname(path));
}
