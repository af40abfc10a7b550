import { commonOptions } from "../../base/common-options.js";
import type { Given } from "../../base/declare.js";
import { UNNAMED } from "../../base/errors.js";
import { parseOptions } from "../../base/parse-options.js";
import { findRecipe, recipeOption, takesPdfs } from "../../base/recipes/index.js";
import { Run } from "../../engine/run.js";
import { adaptSource } from "../../io/adapt.js";
import { LazySource, type Source } from "../../io/sources/source.js";

export const findFilesOptions = { recipe: recipeOption, maxExpansion: commonOptions.maxExpansion };

export type FindFilesOptions = Given<typeof findFilesOptions>;

/** Sorts the files of a folder or a zip into those that `convert` would read there, and the others. Zips are opened. */
export async function findFiles(
  sources: readonly Source[],
  given: FindFilesOptions = {},
): Promise<{ files: LazySource[]; others: LazySource[] }> {
  const { recipe, maxExpansion } = parseOptions(findFilesOptions, given);
  const run = new Run(parseOptions(commonOptions, { maxExpansion }));
  run.takesPdfs = recipe !== undefined && takesPdfs((await findRecipe(recipe)).options);
  const all = sources.map((source) => {
    const parts = adaptSource(source);
    return new LazySource({ ...parts, name: parts.name ?? UNNAMED });
  });
  const { files, others } = await (await import("../../engine/found-files.js")).chooseFiles(run, all, "any");
  const noData = new Set(others);
  return { files: files.filter((file) => !noData.has(file)), others };
}
