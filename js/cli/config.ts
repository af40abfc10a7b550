// --config, and the options that are paths on the command.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, RowtreeError } from "../base/errors.js";
import { systemError } from "../io/node/descriptor.js";
import { fromFile, fromRuleFiles, fromSchemaFiles } from "../node.js";
import { isPlainObject } from "../base/declare.js";
import { mergeOptions } from "../base/merge-options.js";
import { badOption } from "../base/parse-options.js";
import { localPath } from "../io/node/paths.js";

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

function withSources(options: Options, folder: string): Options {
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

/** Flags override the config. Paths in it start at its folder. */
export function gatherOptions(configPath: string | undefined, fromFlags: Options): Options {
  if (configPath === undefined) return withSources(fromFlags, ".");
  const config = readJsonFile(localPath(configPath, "a config"));
  if (!isPlainObject(config)) {
    throw new RowtreeError({ code: "OPTION_CONFIG", cause: "it must hold an object of options", file: configPath });
  }
  // A list of schemas or rules replaces another, though each becomes an object of files.
  const replaced = ["schemas", "rules"].filter((name) => name in fromFlags).map((name) => [name, undefined] as const);
  const stored = withSources({ ...config, ...Object.fromEntries(replaced) }, dirname(configPath));
  return mergeOptions(stored, withSources(fromFlags, "."));
}
