// The columns that a formula or a link names.
import type { Condition, Link, Mapping } from "rowtree";

/** Quoted text, which may hold brackets, or a column. */
const TEXT_OR_COLUMN = /"[^"]*"|\[((?:\]\]|[^\]])*)\]/g;

export const sameName = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

export function referenceTo(column: string): string {
  return `[${column.replaceAll("]", "]]")}]`;
}

export function columnsIn(formula: string): string[] {
  return [...formula.matchAll(TEXT_OR_COLUMN)].flatMap(([, name]) => name?.replaceAll("]]", "]") ?? []);
}

export function withColumnRenamed(formula: string, from: string, to: string): string {
  return formula.replace(TEXT_OR_COLUMN, (token) =>
    columnsIn(token).some((name) => sameName(name, from)) ? referenceTo(to) : token,
  );
}

/** The parts of a mapping that name columns, once one has another name. */
export function linksAfterRename({ links, keys, when }: Mapping, from: string, to: string): Mapping {
  const column = (name: string): string => (sameName(name, from) ? to : name);
  const follow = (rule: Link): Link => {
    if (typeof rule === "string") return column(rule);
    if ("formula" in rule) return { formula: withColumnRenamed(rule.formula, from, to) };
    if ("column" in rule) return { ...rule, column: column(rule.column) };
    if ("sum" in rule) return { sum: column(rule.sum) };
    return "xml" in rule ? { xml: column(rule.xml) } : rule;
  };
  const each = <Value>(entries: Record<string, Value> | undefined, edit: (value: Value) => Value) =>
    entries && Object.fromEntries(Object.entries(entries).map(([path, value]) => [path, edit(value)]));
  return {
    links: each(links, follow),
    when: each(when, (rule) => follow(rule) as Condition),
    keys: each(keys, (key) => [key].flat().map(column)),
  };
}
