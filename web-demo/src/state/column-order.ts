// Where computed columns stand among the others. The package puts them last, unless `select` names every column.
import { computed } from "@preact/signals";
import { sameName } from "../job/formulas.js";
import { patched, type Settings } from "../job/settings.js";
import { moved } from "../lists.js";
import { format, settings } from "./session.js";
import { keptColumns } from "./tree-columns.js";

/** The options that add a last column, with its name. */
const ADDED = { includeLine: "SYS.LINE", includeInputFile: "SYS.INPUTFILE" };

/** It counts only beside a list of the file's own columns. */
const chosenOrder = computed(() => {
  const { columnOrder, fields, columns } = settings.value;
  return (format.value === "csv" ? fields : columns) && columnOrder;
});

function byRank<Item>(items: Item[], nameOf: (item: Item) => string, order: string[]): Item[] {
  const rankOf = (item: Item): number => (order.includes(nameOf(item)) ? order.indexOf(nameOf(item)) : order.length);
  return [...items].sort((a, b) => rankOf(a) - rankOf(b));
}

/** A formula that bears the name of a column replaces that, and so adds none. */
function addedByFormulas(own: string[], formulas = settings.value.computed): string[] {
  return Object.keys(formulas ?? {}).filter((name) => !own.some((each) => sameName(each, name)));
}

/** The file's own columns, and among them the computed ones, which are given by name. */
export function withComputed<Own extends object>(own: Own[], nameOf: (column: Own) => string): (Own | string)[] {
  const all = [...own, ...addedByFormulas(own.map(nameOf))];
  const anyName = (column: Own | string): string => (typeof column === "string" ? column : nameOf(column));
  return chosenOrder.value ? byRank(all, anyName, chosenOrder.value) : all;
}

export function afterMove<Own extends object>(own: Own[], nameOf: (column: Own) => string, name: string, by: number) {
  const anyName = (column: Own | string): string => (typeof column === "string" ? column : nameOf(column));
  const before = withComputed(own, nameOf);
  const after = moved(before, before.map(anyName).indexOf(name), by);
  const next = after.filter((column) => typeof column !== "string");
  const usual = [...next.map(nameOf), ...addedByFormulas(own.map(nameOf))];
  const order = after.map(anyName);
  return { own: next, columnOrder: order.every((each, at) => each === usual[at]) ? undefined : order };
}

export function withColumnsInOrder(options: Settings): Settings {
  const order = chosenOrder.value;
  if (!order) return options;
  const isTable = format.value === "csv";
  const own = isTable
    ? options.fields!.filter((field) => field.import !== false).map(({ name }) => name)
    : keptColumns.value.map(({ heading }) => heading);
  const added = Object.entries(ADDED).flatMap(([option, name]) => (options[option] ? name : []));
  const first = options.includeRecordName && !own.includes("name()") ? ["name()"] : [];
  return patched(options, {
    select: [...first, ...byRank([...own, ...addedByFormulas(own, options.computed ?? {})], String, order), ...added],
    ...(isTable && { columns: options.columns && byRank(options.columns, ({ heading }) => heading, order) }),
  });
}

/** The reverse, for loaded settings. Nothing if their `select` leaves a column out. */
export function orderIn({ select, fields, columns, computed: formulas = {} }: Settings): string[] | undefined {
  const own =
    fields?.filter((field) => field.import !== false).map(({ name }) => name) ?? columns?.map(({ heading }) => heading);
  return own && [...own, ...Object.keys(formulas)].every((name) => select?.includes(name)) ? select : undefined;
}
