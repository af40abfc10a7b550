// The columns that a formula names.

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
