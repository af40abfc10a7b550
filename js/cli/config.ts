// --config, and the options that are paths on the command.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, RowtreeError } from "../base/errors.js";
import { systemError } from "../io/node/descriptor.js";
import { fromFile, fromSchemaFiles } from "../node.js";
import { isPlainObject } from "../base/declare.js";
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
  const { dtd, schemas } = options;
  if (dtd !== undefined && typeof dtd !== "string") throw badOption("dtd", "must be a path");
  return {
    ...options,
    ...(dtd !== undefined && { dtd: fromFile(resolve(folder, localPath(dtd, "a DTD"))) }),
    ...(schemas !== undefined && { schemas: fromSchemaFiles(schemas as string, folder) }),
  };
}

/** Flags override the config. Paths in it start at its folder. */
export function gatherOptions(configPath: string | undefined, fromFlags: Options): Options {
  if (configPath === undefined) return withSources(fromFlags, ".");
  const config = readJsonFile(localPath(configPath, "a config"));
  if (!isPlainObject(config)) {
    throw new RowtreeError({ code: "OPTION_CONFIG", cause: "it must hold an object of options", file: configPath });
  }
  const kept = Object.entries(config).filter(([name]) => !Object.hasOwn(fromFlags, name));
  return { ...withSources(Object.fromEntries(kept), dirname(configPath)), ...withSources(fromFlags, ".") };
}
