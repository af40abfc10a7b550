// Links from a schema's items to columns, constants and totals.
import { computed, signal } from "@preact/signals";
import type { Link } from "rowtree";
import { problemOf } from "../job/problem.js";
import { patched } from "../job/settings.js";
import { counted } from "../words.js";
import { fields } from "./fields.js";
import { checkLinks, linkState } from "./inspections.js";
import { change, notice, settings } from "./session.js";

export const links = computed(() => new Map(Object.entries(settings.value.links ?? {})));
export const columnNames = computed(() =>
  fields.value.filter((field) => field.import !== false).map(({ name }) => name),
);
export const linkedColumns = computed(() => new Set([...links.value.values()].flatMap((link) => columnOf(link) ?? [])));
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
  return "sum" in link ? link.sum : undefined;
}

export function setLink(path: string, link: Link | undefined): void {
  autoLinkOutcome.value = "";
  change({ links: patched(settings.value.links ?? {}, { [path]: link }) });
}

export function removeAllLinks(): void {
  autoLinkOutcome.value = "";
  change({ links: undefined, autoLink: undefined, rowElement: undefined, keys: undefined, when: undefined });
}

export async function linkAutomatically(): Promise<void> {
  try {
    const { suggested = {} } = (await checkLinks(true)) ?? {};
    const count = Object.keys(suggested).length;
    change({ links: { ...suggested, ...settings.value.links } });
    autoLinkOutcome.value = count > 0 ? `Added ${counted(count, "link")}.` : "No other column fits exactly one item.";
  } catch (error) {
    notice.value = { ...problemOf(error), isError: true };
  }
}

/** Sets or removes one path's entry in `keys` or `when`. */
export function setRule(option: "keys" | "when", path: string, columns: string | string[] | undefined): void {
  const rules = patched(settings.value[option] ?? {}, { [path]: columns });
  change({ [option]: Object.keys(rules).length > 0 ? rules : undefined });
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

export function addInstance(path: string): void {
  const taken = [...links.value.keys(), ...addedInstances.value];
  let number = 2;
  while (taken.some((each) => each.startsWith(`${path}[${number}]`))) number++;
  addedInstances.value = [...addedInstances.value, `${path}[${number}]`];
  goToItem(`${path}[${number}]`);
}
