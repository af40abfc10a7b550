// What the recipes are put together from.
import type { Recipe, RecipeField } from "./types.js";

type Link = string | Record<string, unknown>;

export function required(name: string, description: string, example: string): RecipeField {
  return { name, description, example, required: true };
}

export function optional(name: string, description: string, example: string, byDefault?: string): RecipeField {
  return { name, description, example, required: false, ...(byDefault !== undefined && { default: byDefault }) };
}

export const money = (column: RecipeField): RecipeField => ({ ...column, isMoney: true });

/** Puts `parent/` before each path. */
export function under(parent: string, links: Record<string, Link>): Record<string, Link> {
  return Object.fromEntries(Object.entries(links).map(([path, link]) => [`${parent}/${path}`, link]));
}

export const formula = (text: string): Link => ({ formula: text });
export const countIf = (condition: string): string => `IF(${condition}, 1, 0)`;
export const constant = (value: string): Link => ({ value });
export const param = (name: string): string => `PARAM("${name}")`;

/** Formulas that check. `label` is how a message names the value. */
export const filled = (value: string, label: string): string => `COALESCE(${value}, ERROR("${label} is blank"))`;
export const atMost = (length: number, value: string, label: string): string =>
  `IF(LEN(${value}) > ${length}, ERROR("${label} has more than ${length} characters"), ${value})`;
export const isoDate = (value: string): string => `TEXT(${value}, "yyyy-MM-dd")`;
export const codeOf = (value: string): string => `UPPER(SUBSTITUTE(${value}, " ", ""))`;

export const unlessBlank = (value: string, result: string): string => `IF(ISBLANK(${value}), "", ${result})`;

export type Refusal = [condition: string, message: string];

/** `result`, unless one of the conditions holds. The first that does gives its message. */
export function unless(refusals: Refusal[], result: string): string {
  return refusals.reduceRight((rest, [condition, message]) => `IF(${condition}, ERROR("${message}"), ${rest})`, result);
}

/** A formula that reads columns which only check and are blank, so that none counts as unused. */
export const after = (checks: object, result: string): string =>
  [...Object.keys(checks).map((name) => `[${name}]`), result].join(" & ");

export function oneOf(codes: string[], value: string, label: string): string {
  const cases = codes.map((code) => `"${code}", "${code}"`).join(", ");
  return `SWITCH(${value}, ${cases}, ERROR("${label} must be one of ${codes.join(", ")}"))`;
}

const namesOf = (fields: RecipeField[], isRequired: boolean): string[] =>
  fields.filter((field) => field.required === isRequired).map((field) => field.name);

/** Adds to its options what its columns and params imply. */
export function toXml(recipe: Omit<Recipe, "direction">): Recipe {
  const defaults = recipe.params.flatMap((each) => (each.required ? [] : [[each.name, each.default ?? ""] as const]));
  const implied = {
    params: Object.fromEntries(defaults),
    requiredColumns: namesOf(recipe.columns, true),
    optionalColumns: namesOf(recipe.columns, false),
  };
  const checks = { ...(recipe.options.checks as object | undefined), spelling: implied.optionalColumns };
  return { ...recipe, direction: "toXml", options: { ...implied, ...recipe.options, checks } };
}
