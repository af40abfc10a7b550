// Links from a schema's items to columns, constants and totals.
import { computed, signal } from "@preact/signals";
import type { Condition, Link, XsdItem } from "rowtree";
import { problemOf } from "../job/problem.js";
import { orNothing, patched } from "../job/settings.js";
import { counted } from "../words.js";
import { fields } from "./fields.js";
import { addedPaths, checkLinks, linkState, querySchema, schemaTop, shapeSource } from "./mapping.js";
import { mainSchema, options } from "./options.js";
import { resource } from "./resource.js";
import { change, changeScope, format, isShelved, notice, settings } from "./session.js";
import { keptColumns } from "./tree-columns.js";

export const links = computed(() => new Map(Object.entries(settings.value.links ?? {})));
/** With the computed ones, and those of other tables. */
export const columnNames = computed(() => {
  const own =
    format.value === "xml"
      ? keptColumns.value.map(({ heading }) => heading)
      : fields.value.filter((field) => field.import !== false).map(({ name }) => name);
  const joined = options.value.tables && linkState.value.value?.columns;
  return [...new Set([...(joined ?? own), ...Object.keys(options.value.computed ?? {})])];
});
/** A link may put its table's name before a column that is listed without. */
export const linkedColumns = computed(() => {
  const prefixes = ["", ...["main", ...Object.keys(settings.value.tables ?? {})].map((table) => `${table}.`)];
  const named = new Set([...links.value.values()].map(columnOf));
  return new Set(columnNames.value.filter((name) => prefixes.some((prefix) => named.has(prefix + name))));
});
export const openItems = computed(() => linkState.value.value?.open ?? []);
export const listsOnlyUnlinked = signal(false);
export const listedColumns = computed(() =>
  columnNames.value.filter((name) => !listsOnlyUnlinked.value || !linkedColumns.value.has(name)),
);
export const draggedColumn = signal<string>();
/** What "Link automatically" last did. */
export const autoLinkOutcome = signal("");

export function columnOf(link: Link): string | undefined {
  if (typeof link === "string") return link;
  if ("column" in link) return link.column;
  return "sum" in link ? link.sum : undefined;
}

export function setLink(path: string, link: Link | undefined, isTyped = false): void {
  autoLinkOutcome.value = "";
  change({ links: orNothing(patched(settings.value.links ?? {}, { [path]: link })) }, isTyped ? path : undefined);
}

/** Paths start below the root. */
const OF_ONE_ROOT = ["links", "keys", "when", "rowElement", "cdata"];

/** The links that lead to an item under the new root too go along. */
export async function chooseRoot(changes: { root: string | undefined; mainSchema?: string }): Promise<void> {
  const oldRoot = schemaTop.value.value?.root;
  if (!oldRoot) return change(changes);
  const scopeOf = (main: string | undefined, root: string | undefined): string => `${root} in ${main}`;
  const main = changes.mainSchema ?? mainSchema.value;
  const query = { mainSchema: main, root: changes.root };
  const newRoot = (await querySchema(query).catch(() => undefined))?.root ?? undefined;
  const fitting: [string, Link][] = [];
  for (const [path, link] of newRoot && !isShelved(scopeOf(main, newRoot)) ? links.value : []) {
    const found = await querySchema({ ...query, path, maxItems: 1 }).catch(() => undefined);
    if (found?.item?.value) fitting.push([path, link]);
  }
  const otherwise = { links: orNothing(Object.fromEntries(fitting)) };
  changeScope(OF_ONE_ROOT, scopeOf(mainSchema.value, oldRoot), scopeOf(main, newRoot), otherwise, changes);
}

export function repeats({ maxOccurs }: XsdItem): boolean {
  return maxOccurs === null || maxOccurs > 1;
}

function repeatingIn(items: XsdItem[] = []): string[] {
  return items.flatMap((item) => [
    ...(item.kind === "element" && repeats(item) ? [item.path] : []),
    ...repeatingIn(item.items),
  ]);
}

/** Where no schema says what may repeat, any element can stand for a row. */
export const allElements = resource((stop) =>
  schemaTop.value.value?.root && shapeSource.value !== "schema"
    ? querySchema({ depth: 2 }, stop).then(({ items }) =>
        items.filter(({ kind }) => kind === "element").map(({ path }) => path),
      )
    : undefined,
);

const upperRepeating = resource((stop) =>
  schemaTop.value.value?.root ? querySchema({ depth: 12 }, stop).then(({ items }) => repeatingIn(items)) : undefined,
);

/** Those that rows fill come first, since a large schema is listed only in its upper levels. */
export const repeatingElements = computed(() => {
  const byDepth = [...(upperRepeating.value.value ?? [])].sort((a, b) => a.split("/").length - b.split("/").length);
  return [...new Set([...(linkState.value.value?.rowElementChoices ?? []), ...byDepth])];
});

export function removeAllLinks(): void {
  autoLinkOutcome.value = "";
  change({ links: undefined, autoLink: undefined, rowElement: undefined, keys: undefined, when: undefined });
}

export async function linkAutomatically(): Promise<void> {
  try {
    const { suggested = {} } = (await checkLinks({ autoLink: true })) ?? {};
    const count = Object.keys(suggested).length;
    change({ links: { ...suggested, ...settings.value.links } });
    autoLinkOutcome.value = count > 0 ? `Added ${counted(count, "link")}.` : "No other column fits exactly one item.";
  } catch (error) {
    notice.value = { ...problemOf(error), isError: true };
  }
}

/** Sets or removes one path's entry in `keys` or `when`. */
export function setRule(option: "keys" | "when", path: string, columns: Condition | string[] | undefined): void {
  const rules = patched<Record<string, unknown>>(settings.value[option] ?? {}, { [path]: columns });
  change({ [option]: orNothing(rules) });
}

export const search = signal("");
/** The item that the tree is to open its way to, and put the focus on. */
export const wantedPath = signal<string>();

export function goToItem(path: string): void {
  search.value = "";
  wantedPath.value = path;
}

/** Paths such as `Line[2]` that the tree lists although they have no link yet. */
export const addedInstances = signal<string[]>([]);

export function addPath(typed: string): void {
  const path = typed
    .split("/")
    .map((step) => step.trim())
    .filter(Boolean)
    .join("/");
  if (!path) return;
  addedPaths.value = [...addedPaths.value, path];
  search.value = "";
}

export function addInstance(path: string): void {
  const taken = [...links.value.keys(), ...addedInstances.value];
  let number = 2;
  while (taken.some((each) => each.startsWith(`${path}[${number}]`))) number++;
  addedInstances.value = [...addedInstances.value, `${path}[${number}]`];
  goToItem(`${path}[${number}]`);
}
