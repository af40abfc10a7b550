// Ready-made settings for well-known formats.
import { batch, computed } from "@preact/signals";
import type { Recipe } from "rowtree";
import { listRecipes, writeCsv, writeXlsx } from "rowtree/worker";
import { download } from "../files/download.js";
import { isTable, type Target } from "../job/settings.js";
import { resource } from "./resource.js";
import { allSettings, changeScope, format, settings, setTarget, target } from "./session.js";

const catalogue = resource(() => listRecipes());

export const recipes = computed(() => catalogue.value.value ?? []);
export const recipe = computed(() =>
  recipes.value.find(({ name, aliases = [] }) => [name, ...aliases].some((each) => each === settings.value.recipe)),
);

export function targetFor({ direction, function: call }: Recipe, present: Target): Target {
  if (direction === "toXml") return "recipe";
  return call === "xmlToTables" ? "tables" : isTable(present) ? present : "table";
}

/** These would override the recipe's own, or name columns that it does not have. */
const OF_XML = [
  "nodePath",
  "outsideValues",
  "otherValues",
  "columns",
  "overrides",
  "explode",
  "pivot",
  "repeated",
  "joinWith",
  "contextPaths",
  "ignorePaths",
  "columnOrder",
];
const OF_ONE_RECIPE = { csv: ["params"], xml: [...OF_XML, "computed", "filter", "tables", "namespaces"] };

export function chooseRecipe(next: Recipe | undefined): void {
  const scopeOf = (name: string | undefined): string => `recipe ${name} for ${format.value}`;
  const old = allSettings.value.recipe;
  batch(() => {
    if (next && targetFor(next, target.value) !== target.value) setTarget(targetFor(next, target.value));
    changeScope(OF_ONE_RECIPE[format.value], scopeOf(old), scopeOf(next?.name), {}, { recipe: next?.name });
  });
}

/** The recipe that reads documents with this namespace at their root. */
export function recipeFor(all: Recipe[], namespace: string | undefined): Recipe | undefined {
  return all.find(({ direction, namespaces }) => direction === "fromXml" && namespaces.includes(namespace ?? ""));
}

export function recipeForPdfs(all: Recipe[]): Recipe | undefined {
  return all.find(({ options }) => options.reconcile === "invoices");
}

export async function downloadBlankSheet({ name, columns }: Recipe): Promise<void> {
  const headings = await writeCsv([Object.fromEntries(columns.map((column) => [column.name, ""]))]).blob();
  download(await writeXlsx(headings, { headerRows: 1 }).blob(), `${name}.xlsx`);
}
