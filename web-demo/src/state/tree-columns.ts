// The columns that the records of a tree give, with the user's changes.
import { computed } from "@preact/signals";
import type { Column, FieldOverride } from "rowtree";
import { asColumn } from "../job/settings.js";
import { fullTable, takesOutside } from "./inspections.js";
import { settings } from "./session.js";

export const withoutPositions = (path: string): string => path.replace(/\[\d+\]/g, "");

export const foundColumns = computed((): Column[] => fullTable.value.value?.candidates[0]?.columns.map(asColumn) ?? []);

export const allColumns = computed((): Column[] => {
  const listed = settings.value.columns;
  if (!listed) return foundColumns.value;
  // The listed ones take, in their own order, the places that they have among all.
  const found = new Map(foundColumns.value.map((column) => [column.path, column]));
  const paths = new Set(listed.map(({ path }) => path));
  const queue = listed.map((column) => found.get(column.path) ?? column).values();
  return [...foundColumns.value.map((column) => (paths.has(column.path) ? queue.next().value! : column)), ...queue];
});

export const overrides = computed(() => new Map<string, FieldOverride>(Object.entries(settings.value.overrides ?? {})));

function withOverrides(columns: Column[]): Column[] {
  return columns.flatMap((column) => {
    const { heading, path } = column;
    const own = overrides.value.get(path) ?? overrides.value.get(heading);
    const shared = overrides.value.get(withoutPositions(path));
    if ((own ?? shared)?.import === false) return [];
    const sharedName = shared?.name && shared.name + (path.match(/\[\d+\]/g)?.join("") ?? "");
    return { ...column, heading: own?.name ?? sharedName ?? heading };
  });
}

/** The columns from outside the records that the package adds after these. */
export function addedBeside(columns: Column[]): Column[] {
  return foundColumns.value.filter(({ path }) => path.startsWith("/") && !columns.some((each) => each.path === path));
}

/** As they will be written. */
export const keptColumns = computed((): Column[] => {
  const { columns, otherValues } = settings.value;
  if (!columns) return withOverrides(foundColumns.value);
  return takesOutside.value && otherValues === "skip" ? columns : [...columns, ...withOverrides(addedBeside(columns))];
});

/** The first records, as the rows that a mapping gets. */
export const firstRecords = computed(() => {
  const { preview = [], columns = [] } = fullTable.value.value?.candidates[0] ?? {};
  const places = keptColumns.value.map(({ heading, path }) => ({
    heading,
    at: columns.findIndex((each) => each.path === path),
  }));
  return preview.map((row) => Object.fromEntries(places.map(({ heading, at }) => [heading, row[at] ?? ""])));
});
