// The further tables of a mapping, as the package finds them.
import { computed } from "@preact/signals";
import type { CsvInspection } from "rowtree";
import { inspectCsv, optionsOf } from "rowtree/worker";
import { unchecked } from "../job/job.js";
import { problemOf } from "../job/problem.js";
import { sameName } from "../job/formulas.js";
import { type NamedTable, omit, orNothing, patched, pick, type Settings } from "../job/settings.js";
import { factsOfTable, placeOfTable } from "./answers.js";
import { FORMULAS } from "./inspections.js";
import { type Loaded, resource } from "./resource.js";
import { change, format, settings, shown, stable } from "./session.js";

const readings = stable(() => {
  const tables = Object.entries((format.value === "csv" && settings.value.tables) || {});
  return tables.map(([name, table]) => {
    const reading = pick({ ...table, ...factsOfTable(name, shown.value?.file) } as Settings, optionsOf("inspectCsv"));
    return { name, source: table.source, reading: omit(reading, FORMULAS) };
  });
});

const places = computed(() => readings.value.map(({ name }) => placeOfTable(name, shown.value?.file)));

export const otherTables = resource(async (signal) => {
  const pending = readings.value.map(async ({ name, reading }, at): Promise<[string, Loaded<CsvInspection>]> => {
    const { file, sheet = 1 } = places.value[at] ?? {};
    const inspecting = file && inspectCsv(file, unchecked({ sheet, ...reading, signal }));
    return [
      name,
      (await inspecting?.then(
        (value) => ({ value }),
        (error: unknown) => ({ problem: problemOf(error) }),
      )) ?? {},
    ];
  });
  return new Map(await Promise.all(pending));
});

export interface OtherField {
  table: string;
  name: string;
  heading: string;
  example: string | undefined;
}

export const otherFields = computed(() =>
  [...(otherTables.value.value ?? [])].flatMap(([table, { value }]) =>
    (value?.definition.fields ?? []).map(({ name, heading = name }): OtherField => {
      return { table, name, heading, example: value!.columns.find((column) => column.name === name)?.example };
    }),
  ),
);

export function withTable(name: string, table: NamedTable | undefined): Settings {
  return { tables: orNothing(patched(settings.value.tables ?? {}, { [name]: table })) };
}

export function pairsOf({ on = {} }: NamedTable): [own: string, parents: string][] {
  return typeof on === "string" || Array.isArray(on)
    ? [on].flat().map((column) => [column, column])
    : Object.entries(on);
}

/** The joins, once a column of `renamed`, which may be the first table, has another name. */
export function joinsAfterRename(renamed: string, from: string, to: string): Settings {
  const follow = (table: string | undefined, column: string): string =>
    table === renamed && sameName(column, from) ? to : column;
  const tables = Object.entries((format.value === "csv" && settings.value.tables) || {}).map(([name, table]) => {
    const pairs = pairsOf(table).map(([own, parents]) => [follow(name, own), follow(table.parent, parents)] as const);
    return [name, patched(table, { on: table.on && Object.fromEntries(pairs) })] as const;
  });
  return tables.length > 0 ? { tables: Object.fromEntries(tables) } : {};
}

export function renameOtherField({ table, name, heading }: OtherField, to: string): void {
  const tables = joinsAfterRename(table, name, to).tables!;
  const { overrides = {} } = tables[table]!;
  const own = orNothing(patched(overrides[heading] ?? {}, { name: to === heading ? undefined : to }));
  const next = patched(tables[table]!, { overrides: orNothing(patched(overrides, { [heading]: own })) });
  change({ tables: { ...tables, [table]: next } });
}
