// Which element of an XML document is the record, and what of it and around it is kept.
import { computed } from "@preact/signals";
import type { Column } from "rowtree";
import { fullTable, recordPath } from "./inspections.js";
import { change, settings } from "./session.js";

type PathList = "contextPaths" | "ignorePaths";

export function isBelow(path: string, ancestor: string): boolean {
  return path.startsWith(`${ancestor}/`);
}

function orNothing<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}

export const allColumns = computed((): Column[] => {
  const found = fullTable.value.value?.candidates[0]?.columns.map(({ heading, path }) => ({ heading, path })) ?? [];
  const paths = new Set(found.map(({ path }) => path));
  return [...found, ...(settings.value.columns ?? []).filter(({ path }) => !paths.has(path))];
});

export const keptColumns = computed(() => settings.value.columns ?? allColumns.value);

/** Numbered columns no longer repeat, but their paths show what did: `a[1]/b[2]` stands for `a` and `a/b`. */
export const repeatedPaths = computed(() => {
  const { columns = [], repeatedPaths: joined = [] } = fullTable.value.value?.candidates[0] ?? {};
  const numbered = columns.flatMap(({ path }) =>
    Array.from(path.matchAll(/\[/g), ({ index }) => path.slice(0, index).replace(/\[\d+\]/g, "")),
  );
  return [...joined, ...numbered.filter((path) => !path.startsWith("/"))];
});

export function chooseRecord(nodePath: string | undefined): void {
  change({ nodePath, columns: undefined, explode: undefined, contextPaths: undefined, ignorePaths: undefined });
}

/** The chosen columns lose those of an element that goes. */
export function setListed(list: PathList, path: string, isListed: boolean): void {
  const others = settings.value[list]?.filter((each) => each !== path) ?? [];
  const goes = isListed === (list === "ignorePaths");
  const stem = list === "ignorePaths" ? path.slice((recordPath.value ?? "").length + 1) : path;
  const stays = (each: string): boolean => !goes || (each !== stem && !isBelow(each, stem));
  const { columns, explode } = settings.value;
  change({
    [list]: orNothing(isListed ? [...others, path] : others),
    columns: orNothing(columns?.filter((column) => stays(column.path))),
    explode: explode !== undefined && stays(explode) ? explode : undefined,
  });
}

/** With every column as it was found, none is stored, so that those first met later in the file are written too. */
function storeColumns(columns: Column[]): void {
  const found = fullTable.value.value?.candidates[0];
  const isAsFound = (column: Column, at: number): boolean =>
    column.heading === found?.columns[at]?.heading && column.path === found.columns[at].path;
  if (columns.length === found?.columns.length && columns.every(isAsFound)) return change({ columns: undefined });
  const namespaces = { ...found?.namespaces, ...settings.value.namespaces };
  change({ columns, namespaces: Object.keys(namespaces).length > 0 ? namespaces : undefined });
}

export function keepColumn(column: Column, isKept: boolean): void {
  const others = keptColumns.value.filter(({ path }) => path !== column.path);
  const ranks = new Map(allColumns.value.map(({ path }, at) => [path, at]));
  const at = others.findLastIndex(({ path }) => ranks.get(path)! < ranks.get(column.path)!) + 1;
  storeColumns(isKept ? [...others.slice(0, at), column, ...others.slice(at)] : others);
}

export function renameColumn(path: string, heading: string): void {
  storeColumns(keptColumns.value.map((column) => (column.path === path ? { heading, path } : column)));
}
