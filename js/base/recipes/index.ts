// Finds a recipe, and lays the user's options over it.
import * as v from "valibot";
import { isPlainObject, nearest, option } from "../declare.js";
import { RowtreeError } from "../errors.js";
import { mergeOptions } from "../merge-options.js";
import { badOption } from "../parse-options.js";
import type { Recipe } from "./types.js";

type Options = Record<string, unknown>;

export const recipeOption = option(
  v.string(),
  "A config for a well-known format, such as sepa-debit. Other options override it.",
);

/** Lists the recipes. With `namespace`, it lists those for a document whose root element is in it. */
export async function listRecipes({ namespace }: { namespace?: string } = {}): Promise<Recipe[]> {
  const { catalogue } = await import("./catalogue.js");
  return structuredClone(
    catalogue.filter((recipe) => namespace === undefined || recipe.namespaces.includes(namespace)),
  );
}

export function isNamed({ name, aliases = [] }: Recipe, given: unknown): boolean {
  return [name, ...aliases].includes(given as string);
}

export async function findRecipe(name: string): Promise<Recipe> {
  const { catalogue } = await import("./catalogue.js");
  const found = catalogue.find((recipe) => isNamed(recipe, name));
  if (found) return structuredClone(found);
  const names = catalogue.map((recipe) => recipe.name);
  const value = nearest(name, names);
  const remedies = value === undefined ? [] : [{ option: "recipe", value, effect: "may be meant" }];
  throw badOption("recipe", `must be one of ${names.join(", ")}, not ${JSON.stringify(name)}`, remedies);
}

/** Whether a run with these options, a recipe's among them, reads PDFs. */
export function takesPdfs({ reconcile }: Options): boolean {
  return reconcile === "invoices";
}

function checkParams({ name, params }: Recipe, given: Options): void {
  const values = (given.params ?? {}) as Options;
  const known = params.map((param) => param.name);
  // The user's own formulas may have params of their own.
  const formulas = JSON.stringify([given.computed, given.filter, given.links, given.when]);
  const stray = Object.keys(values).find((key) => !known.includes(key) && !formulas.includes(`\\"${key}\\"`));
  if (stray !== undefined) {
    throw badOption(
      "params",
      `has ${JSON.stringify(stray)}, but the recipe ${name} takes ${known.join(", ") || "none"}`,
    );
  }
  const missing = params.filter((param) => param.required && values[param.name] === undefined);
  if (missing.length === 0) return;
  const list = missing.map((param) => `${param.name} (${param.description}, such as ${JSON.stringify(param.example)})`);
  throw badOption("params", `lacks what the recipe ${name} needs: ${list.join("; ")}`);
}

/** Formulas are computed in order, and the user's new ones fit their table to a recipe that writes XML. */
function computeNewColumnsFirst(own: Options, options: Options): void {
  if (isPlainObject(own.computed) && isPlainObject(options.computed)) {
    const added = Object.entries(options.computed).filter(([name]) => !Object.hasOwn(own.computed as object, name));
    options.computed = { ...Object.fromEntries(added), ...options.computed };
  }
  if (!isPlainObject(own.tables) || !isPlainObject(options.tables)) return;
  for (const [name, table] of Object.entries(own.tables)) {
    const merged = options.tables[name];
    if (isPlainObject(table) && isPlainObject(merged)) computeNewColumnsFirst(table, merged);
  }
}

/** A declared number loses its currency before a formula sees it, so the recipe is left to read its sums itself. */
function keepMoneyAsText({ columns }: Recipe, options: Options): void {
  const names = columns.filter((column) => column.isMoney).map((column) => column.name.toLowerCase());
  const untyped = (field: unknown, heading?: string): unknown => {
    if (!isPlainObject(field) || field.type === undefined || field.unit !== undefined) return field;
    const name = field.name ?? field.heading ?? heading;
    return typeof name === "string" && names.includes(name.trim().toLowerCase()) ? { ...field, type: "text" } : field;
  };
  const { fields, overrides } = options;
  if (Array.isArray(fields)) options.fields = fields.map((field) => untyped(field));
  if (isPlainObject(overrides)) {
    options.overrides = Object.fromEntries(Object.entries(overrides).map(([key, field]) => [key, untyped(field, key)]));
  }
}

/** The options that `given` amounts to, for the function that takes those in `accepted`. */
export async function withRecipe(given: Options, accepted: object): Promise<Options> {
  const recipe = await findRecipe(given.recipe as string);
  if (Object.keys(recipe.options).some((name) => !(name in accepted))) {
    throw badOption("recipe", `is ${recipe.name}, which is for ${recipe.function} or convert`);
  }
  checkParams(recipe, given);
  const variant = recipe.variants?.find(({ param, value }) => (given.params as Options | undefined)?.[param] === value);
  const options = mergeOptions({ ...recipe.options, ...variant?.options }, given);
  if (recipe.direction === "toXml") computeNewColumnsFirst(recipe.options, options);
  // What the format lets a document leave out stays optional.
  if (Array.isArray(given.optionalColumns) && Array.isArray(recipe.options.optionalColumns))
    options.optionalColumns = [recipe.options.optionalColumns, given.optionalColumns].flat();
  keepMoneyAsText(recipe, options);
  if ("layout" in accepted && recipe.direction === "toXml") options.layout ??= "mapped";
  if (Array.isArray(options.requiredColumns)) {
    const made = Object.keys(given.computed ?? {}).map((heading) => heading.trim().toLowerCase());
    options.requiredColumns = (options.requiredColumns as string[]).filter(
      (each) => !made.includes(each.toLowerCase()),
    );
  }
  return options;
}

/** A recipe's own formula that fails for every row has met a bad param. Its user has never seen that formula. */
export function inUsersWords(error: unknown, given: Options): unknown {
  if (!(error instanceof RowtreeError)) return error;
  const details = error.toJSON();
  const [, option = "", key = ""] = /^(links|computed)\W+(.*?)["\]]*$/.exec(details.subject ?? "") ?? [];
  const cause = details.cause.replace(/^fails for every row: /, "");
  if (!option || cause === details.cause || Object.hasOwn(given[option] ?? {}, key)) return error;
  return new RowtreeError({ code: details.code, cause, remedies: [{ option: "params", effect: "sets it" }] });
}

/** By a recipe's column in lower case, the user's column that is renamed or copied to it. */
function sourcesOf({ fields, overrides, computed }: Options): Map<string, string> {
  const sources = new Map<string, string>();
  const add = (name: unknown, heading: unknown): void => {
    if (typeof name !== "string" || typeof heading !== "string" || name.toLowerCase() === heading.toLowerCase()) return;
    sources.set(name.toLowerCase(), sources.get(heading.toLowerCase()) ?? heading);
  };
  for (const field of Array.isArray(fields) ? fields : []) if (isPlainObject(field)) add(field.name, field.heading);
  for (const [heading, field] of Object.entries(overrides ?? {})) if (isPlainObject(field)) add(field.name, heading);
  for (const [name, text] of Object.entries(computed ?? {})) add(name, /^\s*\[([^\]]+)]\s*$/.exec(String(text))?.[1]);
  return sources;
}

/** Makes a message about a cell name the user's column, where the recipe knows it by another name. */
export async function withOwnColumns(given: Options): Promise<((cause: string, code: string) => string) | undefined> {
  const { columns, direction } = await findRecipe(given.recipe as string);
  const sources = sourcesOf(given);
  if (direction !== "toXml" || sources.size === 0) return undefined;
  const names = columns.map(({ name }) => name).sort((one, other) => other.length - one.length);
  // Other quoted text is a value, and a param may have the name of a column.
  const mentions = new RegExp(`column "([^"]*)"|"[^"]*"|param \\w+|\\b(${names.join("|")})\\b`, "g");
  return (cause, code) => {
    if (!/^(FORMULA_BAD_VALUE|CHECK_FAILED|GENERATE_)/.test(code)) return cause;
    const named = new Set<string>();
    return cause.replace(mentions, (mention, quoted: string | undefined, bare: string | undefined) => {
      const own = sources.get((quoted ?? bare ?? "").toLowerCase());
      if (own === undefined || (bare && named.has(own))) return mention;
      named.add(own);
      return bare ? `${bare} (column "${own}")` : `column "${own}"`;
    });
  };
}
