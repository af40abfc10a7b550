// Without a schema, the order of the links is that of the elements. So a link that is added to a recipe comes last.
import { findRecipe } from "../../base/recipes/index.js";
import type { Run } from "../../engine/run.js";

/** Each path, and each of its ancestors. */
function withAncestors(path: string): string[] {
  const steps = path.replaceAll("[1]", "").split("/");
  return steps.map((_, at) => steps.slice(0, at + 1).join("/"));
}

const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
const isElement = (path: string): boolean => !path.includes("@") && path !== ".";

/** Raises a loss for each new element that has siblings in the recipe, among which only the schema knows its place. */
export async function checkAddedLinks(run: Run, name: string, links: object): Promise<void> {
  const recipe = await findRecipe(name);
  if (recipe.takesAnyOrder) return;
  const own = new Set(
    [recipe, ...(recipe.variants ?? [])]
      .flatMap(({ options }) => Object.keys(options.links ?? {}))
      .flatMap(withAncestors)
      .filter(isElement),
  );
  const parents = new Set([...own].map(parentOf));
  for (const path of new Set(Object.keys(links).flatMap(withAncestors).filter(isElement))) {
    if (own.has(path) || !parents.has(parentOf(path))) continue;
    await run.log({
      level: "warning",
      code: "GENERATE_LINK_UNPLACED",
      cause: `the recipe ${name} has no ${path}, so it comes last in its parent, where the schema may not allow it`,
      remedies: [{ option: "schemas", effect: "names the format's XSD, which gives it its place" }],
    });
  }
}
