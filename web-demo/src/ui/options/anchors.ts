// Messages name options. Each option that the page can change has an element, to which a message can lead.
import { computed } from "@preact/signals";
import { hasColumns, isMapping, optionsFor } from "../../job/settings.js";
import { format, settings, target } from "../../state/session.js";
import { type Control, groupsFor } from "./controls.js";

export function anchor(option: string): string {
  return `option-${option}`;
}

export const shownGroups = computed(() => {
  const writesWorkbook = target.value === "tables" && settings.value.container === undefined;
  return groupsFor(target.value).filter(({ title }) => !writesWorkbook || title !== "Writing CSV");
});

type Place = [label: string, anchor: string];

const FORMULAS: Record<string, Place> = {
  computed: ["Formulas", "computed"],
  filter: ["Filter", "computed"],
  params: ["Details", "params"],
};

const MAPPING: Record<string, Place> = {
  sample: ["Sample document", "schemas"],
  schemas: ["Schema files", "schemas"],
  mainSchema: ["Main schema", "mainSchema"],
  root: ["Root element", "root"],
  links: ["Links", "links"],
  autoLink: ["Link automatically", "autoLink"],
  keys: ["Group by", "links"],
  when: ["Only when filled", "links"],
  rowElement: ["Row element", "rowElement"],
};

/** Options that are changed in an editor, with the editor's name and anchor. */
const editorPlaces = computed((): Record<string, Place> => {
  if (target.value === "check")
    return {
      schemas: ["Schema files", "schemas"],
      rules: ["Rule files", "schemas"],
      mainSchema: ["Main schema", "mainSchema"],
      dtd: ["DTD file", "dtd"],
    };
  if (format.value === "xml") {
    const tree: Record<string, Place> = {
      nodePath: ["Record", "nodePath"],
      outsideValues: ["Add the values outside the records", "nodePath"],
      contextPaths: ["Context", "nodePath"],
      ignorePaths: ["Ignore", "nodePath"],
      dtd: ["DTD file", "dtd"],
      recipe: ["Ready-made columns", "recipe"],
    };
    if (!hasColumns(target.value)) return optionsFor(target.value).includes("filter") ? { ...tree, ...FORMULAS } : tree;
    return {
      ...tree,
      ...FORMULAS,
      otherValues: ["Values without a column", "columns"],
      pivot: ["Columns", "columns"],
      columns: ["Columns", "columns"],
      overrides: ["Columns", "columns"],
      columnOrder: ["Columns", "columns"],
      select: ["Columns", "columns"],
      explode: ["Rows", "explode"],
      repeated: ["Repeated values", "repeated"],
      ...(isMapping(target.value) && MAPPING),
    };
  }
  if (target.value === "roundTrip") return {};
  if (target.value === "cells") return { sheet: ["Sheet", "sheet"] };
  const columns: Place = [settings.value.hierarchy ? "Record types" : "Columns", "fields"];
  const table = {
    fields: columns,
    overrides: columns,
    columns,
    outputColumns: columns,
    columnOrder: columns,
    select: columns,
    sheet: ["Sheet", "sheet"] satisfies Place,
    ...FORMULAS,
  };
  const tables: Place = ["More tables", "tables"];
  if (target.value === "recipe")
    return {
      ...table,
      tables,
      recipe: ["What to make", "recipe"],
      // A param fails in the link that reads it, whose path would mean nothing here.
      links: ["One of the details", "params"],
      requiredColumns: ["Your columns", "requiredColumns"],
    };
  if (target.value !== "schema") return { ...table, hierarchy: ["Record types", "hierarchy"] };
  return {
    ...table,
    tables,
    ...MAPPING,
    documents: ["Documents", "documents"],
  };
});

export const controls = computed(() => new Map<string, Control>(shownGroups.value.flatMap((group) => group.controls)));

export const places = computed(() => {
  const own = [...controls.value].map(([name, { label }]): [string, Place] => [name, [label, name]]);
  const all = [...Object.entries(editorPlaces.value), ...own];
  return new Map(all.map(([name, [label, where]]) => [name, { label, anchor: where }]));
});

/** Unfolds what hides the option's control, and moves there. */
export function reveal(option: string): void {
  const element = document.getElementById(anchor(option));
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
  element?.animate({ boxShadow: ["0 0 0 8px var(--accent-glow)", "0 0 0 0 transparent"] }, 1500);
}
