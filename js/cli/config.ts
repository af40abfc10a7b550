// --config, and the flags that are paths.
import { dirname } from "node:path";
import { mergeOptions } from "../base/merge-options.js";
import { readConfig, withSources } from "../functions/config-file.js";

type Options = Record<string, unknown>;

/** Flags override the config. Paths in it start at its folder. */
export function gatherOptions(configPath: string | undefined, fromFlags: Options): Options {
  if (configPath === undefined) return withSources(fromFlags, ".");
  // A list of schemas or rules replaces another, though each becomes an object of files.
  const replaced = ["schemas", "rules"].filter((name) => name in fromFlags).map((name) => [name, undefined] as const);
  const stored = withSources({ ...readConfig(configPath), ...Object.fromEntries(replaced) }, dirname(configPath));
  return mergeOptions(stored, withSources(fromFlags, "."));
}
