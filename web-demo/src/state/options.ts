// The package's options, as they follow from the user's choices and from what was detected.
import { computed } from "@preact/signals";
import type { RecipeField } from "rowtree";
import { type Facts, withFacts } from "../job/facts.js";
import { baseName } from "../job/job.js";
import { withPlacesAsColumns } from "../job/placements.js";
import { isMapping, type NamedTable, optionsFor, orNothing, patched, pick, type Settings } from "../job/settings.js";
import { factsOfTable } from "./answers.js";
import { recipe } from "./recipes.js";
import { resource } from "./resource.js";
import { facts, files, format, isJson, readAs, schemas, settings, shown, stable, target } from "./session.js";

/** Includes and imports come first in a schema. */
const SCHEMA_START_BYTES = 2 ** 16;

/** Of the schemas that no other names, the one that names the most: a set may hold files that nothing uses. */
async function mainOf(all: File[]): Promise<string | undefined> {
  const namesIn = async (file: File): Promise<{ name: string; others: string[] }> => {
    const locations = (await file.slice(0, SCHEMA_START_BYTES).text()).matchAll(/schemaLocation\s*=\s*["']([^"']*)/g);
    return { name: file.name, others: Array.from(locations, ([, location]) => baseName(location)) };
  };
  const found = await Promise.all(all.map(namesIn));
  const named = new Set(found.flatMap(({ others }) => others));
  return found.filter(({ name }) => !named.has(name)).sort((a, b) => b.others.length - a.others.length)[0]?.name;
}

const likelyMain = resource(() => mainOf(schemas.value));

/** Nothing while there is no schema, or it is still being looked for. */
export const mainSchema = computed(() => {
  const names = schemas.value.map(({ name }) => name);
  const { value: likely, isBusy } = likelyMain.value;
  const wanted = [settings.value.mainSchema, ...(isBusy ? [] : [likely, names[0]])];
  return wanted.find((name) => name !== undefined && names.includes(name));
});

/** What was chosen for single numbered columns waits while repeated values are joined. */
function withoutIdleOverrides(chosen: Settings): Settings {
  const applies = ([path]: [string, unknown]): boolean => chosen.repeated === "columns" || !/\[\d+\]/.test(path);
  return patched(chosen, {
    overrides: orNothing(Object.fromEntries(Object.entries(chosen.overrides ?? {}).filter(applies))),
  });
}

function filled<Value>(entries: Record<string, Value> = {}, isFilled: (value: Value) => unknown) {
  return orNothing(Object.fromEntries(Object.entries(entries).filter(([, value]) => isFilled(value))));
}

/** A table counts once it is said how it joins. */
export function isJoined({ on, parent, rowElement }: NamedTable): boolean {
  if (parent === undefined) return rowElement !== undefined;
  return on !== undefined && Object.entries(on).every(([own, parents]) => own !== "" && parents !== "");
}

/** The params of the recipe, and those that the user's formulas ask for. */
export const wantedParams = computed((): RecipeField[] => {
  const { computed: columns = {}, filter = "", links = {}, when = {}, tables = {} } = settings.value;
  const rules = [...Object.values(links), ...Object.values(when)];
  const formulas = rules.flatMap((rule) => (typeof rule === "object" && "formula" in rule ? rule.formula : []));
  const ofTables = Object.values(tables).flatMap((table) => [...Object.values(table.computed ?? {}), table.filter]);
  const text = [...Object.values(columns), filter, ...formulas, ...ofTables].join("\n");
  const own = Array.from(text.matchAll(/\bPARAM\s*\(\s*"([^"]+)"\s*\)/gi), ([, name]) => name!);
  const declared = recipe.value?.params ?? [];
  const others = [...new Set(own)].filter((name) => !declared.some((each) => each.name === name));
  return [...declared, ...others.map((name) => ({ name, description: "", example: "", required: true }))];
});

/** The links that give an item the same value in every file, such as a message's id. */
export function constantsIn({ links = {}, exactCells }: Settings): { path: string; value: string }[] {
  // Those of a round trip are part of its document.
  return Object.entries(exactCells ? {} : links).flatMap(([path, link]) =>
    typeof link === "object" && "value" in link && link.value !== null && !path.endsWith("@xsi:type")
      ? { path, value: String(link.value) }
      : [],
  );
}

export const constants = computed(() => constantsIn(settings.value));

/** Only the tables of one XML document, as it is, can rebuild it. */
const hasNoRoundTrip = computed(
  () => target.value === "tables" && (files.value.length > 1 || isJson.value || settings.value.recipe !== undefined),
);

/** Without what the user has begun, or what no longer has a use. */
export function finished(chosen: Settings): Settings {
  const params = pick(
    chosen.params ?? {},
    wantedParams.value.map(({ name }) => name),
  ) as Settings["params"];
  const isBegun = ({ heading }: { heading: string }): boolean => chosen.computed?.[heading]?.trim() === "";
  return patched(chosen, {
    columnOrder: undefined,
    ...(format.value === "csv" && { columns: orNothing(chosen.columns?.filter((column) => !isBegun(column))) }),
    computed: filled(chosen.computed, (formula) => formula.trim()),
    filter: chosen.filter?.trim() ? chosen.filter : undefined,
    params: filled(params, (value) => String(value).trim()),
    tables: format.value === "csv" ? filled(chosen.tables, isJoined) : chosen.tables,
    sample: schemas.value.length > 0 ? undefined : chosen.sample,
  });
}

/** For all files. */
export const options = stable((): Settings => {
  const chosen = finished({
    ...settings.value,
    ...(readAs.value && { inputFormat: readAs.value }),
    ...(hasNoRoundTrip.value && { includeMapping: false }),
  });
  const plain =
    format.value === "xml" ? withoutIdleOverrides(chosen) : withPlacesAsColumns(chosen, target.value === "records");
  const usesSchema = isMapping(target.value) || target.value === "check";
  return usesSchema ? patched(plain, { mainSchema: mainSchema.value }) : plain;
});

/** Each file's own facts, with those of the further tables that are read beside it. */
export const runFacts = computed((): Facts => {
  const names = Object.keys((format.value === "csv" && options.value.tables) || {});
  if (names.length === 0) return facts.value;
  const ofFiles = files.value.map((file) => {
    const tables = filled(Object.fromEntries(names.map((name) => [name, factsOfTable(name, file)])), orNothing);
    return [file, patched(facts.value.get(file) ?? {}, { tables } as Settings)] as const;
  });
  return new Map(ofFiles);
});

/** For the file that is shown. */
export const shownOptions = stable(() => {
  const own = (shown.value && runFacts.value.get(shown.value.file)) ?? {};
  return withFacts(options.value, pick(own, optionsFor(target.value)));
});

export const shownEncoding = computed(() => shownOptions.value.encoding);
