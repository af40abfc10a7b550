// A table's columns as the user edits them. An edit is kept by heading, in `overrides`, so that the columns of other
// files are written too. Only settings that list `fields` or record types have it in that list.
import { computed, signal } from "@preact/signals";
import type { CsvChange, CsvInspection, Field, FieldType, Hierarchy, RecordType } from "rowtree";
import { inspectCsv } from "rowtree/worker";
import { linksAfterRename, sameName, withColumnRenamed } from "../job/formulas.js";
import { unchecked } from "../job/job.js";
import { problemOf } from "../job/problem.js";
import { MAIN, orNothing, patched, pick, type PlacedField, type PlacedType, type Settings } from "../job/settings.js";
import { replacedAt } from "../lists.js";
import { afterMove } from "./column-order.js";
import { csvInspection, tableOptions, watchScan } from "./inspections.js";
import { joinsAfterRename, type OtherField, otherFields, renameOtherField } from "./other-tables.js";
import { inputGrid } from "./previews.js";
import { allSettings, change, changeScope, format, notice, scansWholeFile, settings, shown } from "./session.js";

export function headingOf(field: Field): string {
  return field.heading ?? field.name;
}

function overrideOf(field: Field): Partial<PlacedField> | undefined {
  return new Map(Object.entries(settings.value.overrides ?? {})).get(headingOf(field));
}

/** With the user's edits. A type that was only detected is left out: the rest of the file may need another. */
function asChosen(found: Field[], stored: PlacedField[] | undefined): PlacedField[] {
  const storedByName = new Map(stored?.map((field) => [field.name, field]));
  return found.map((field) => {
    const chosen = storedByName.get(field.name) ?? overrideOf(field) ?? {};
    const { name = headingOf(field), type, decimalMark, dateFormat, path } = chosen;
    const heading = name === headingOf(field) ? field.heading : headingOf(field);
    return patched<PlacedField>(field, { name, heading, type, decimalMark, dateFormat, path, import: chosen.import });
  });
}

/** The stored definition, brought up to date with an inspection. */
function definitionFrom(inspection: CsvInspection | undefined): Settings {
  const found = inspection?.definition;
  const { fields, hierarchy } = settings.value;
  if (!hierarchy) return found?.fields ? { fields: asChosen(found.fields, fields), overrides: undefined } : {};
  const recordTypes = found?.hierarchy?.recordTypes?.map((type) => {
    const stored = hierarchy.recordTypes?.find(({ value }) => value === type.value);
    return patched(type, { fields: type.fields && asChosen(type.fields, stored?.fields) });
  });
  return recordTypes ? { hierarchy: { ...hierarchy, recordTypes } } : {};
}

export const foundDefinition = computed(() => definitionFrom(csvInspection.value.value));

export const fields = computed(() => settings.value.fields ?? foundDefinition.value.fields ?? []);

export const recordTypes = computed(
  (): PlacedType[] => settings.value.hierarchy?.recordTypes ?? foundDefinition.value.hierarchy?.recordTypes ?? [],
);

export function nameOf(type: RecordType): string {
  return type.name ?? type.value;
}

function withRecordTypes(types: PlacedType[]): Settings {
  return { hierarchy: { ...settings.value.hierarchy!, recordTypes: types } };
}

/** `typeIndex` is that of a record type, in a hierarchy. */
export interface FieldPlace {
  index: number;
  typeIndex?: number;
}

function fieldsAt({ typeIndex }: FieldPlace): PlacedField[] {
  return typeIndex === undefined ? fields.value : (recordTypes.value[typeIndex]?.fields ?? []);
}

/** Places are written in the order of the overrides, which must be that of the columns, not of the edits. */
function inColumnOrder(overrides: NonNullable<Settings["overrides"]>): Settings["overrides"] {
  const ranks = new Map(fields.value.map((field, at) => [headingOf(field), at]));
  const rankOf = ([heading]: [string, unknown]): number => ranks.get(heading) ?? ranks.size;
  return orNothing(Object.fromEntries(Object.entries(overrides).sort((a, b) => rankOf(a) - rankOf(b))));
}

function withField(place: FieldPlace, changes: Partial<PlacedField>): Settings {
  const old = fieldsAt(place)[place.index]!;
  const next = replacedAt(fieldsAt(place), place.index, patched(old, changes));
  const { typeIndex } = place;
  if (typeIndex !== undefined) {
    const types = recordTypes.value;
    return withRecordTypes(replacedAt(types, typeIndex, { ...types[typeIndex]!, fields: next }));
  }
  if (settings.value.fields) return { fields: next };
  const override = patched(overrideOf(old) ?? {}, { ...changes, heading: undefined });
  const kept = orNothing(override.name === headingOf(old) ? patched(override, { name: undefined }) : override);
  return { overrides: inColumnOrder(patched(settings.value.overrides ?? {}, { [headingOf(old)]: kept })) };
}

export function changeField(place: FieldPlace, changes: Partial<PlacedField>): void {
  change(withField(place, changes));
}

/** The formulas, the filter, the links and the places of computed columns, once a column has another name. */
export function formulasAfterRename(from: string, to: string): Settings {
  const { computed: formulas, filter } = settings.value;
  const { columnOrder, columns } = allSettings.value;
  const renamed = Object.entries(formulas ?? {}).map(
    ([name, text]) => [name, withColumnRenamed(text, from, to)] as const,
  );
  return patched(
    {},
    {
      computed: formulas && Object.fromEntries(renamed),
      filter: filter && withColumnRenamed(filter, from, to),
      ...linksAfterRename(allSettings.value, from, to),
      columnOrder: columnOrder?.map((name) => (name === from ? to : name)),
      columns:
        format.value === "csv"
          ? columns?.map((each) => (each.heading === from ? { ...each, heading: to } : each))
          : undefined,
    },
  );
}

/** It keeps its column, and formulas follow it. */
export function renameField(place: FieldPlace, name: string): void {
  const old = fieldsAt(place)[place.index]!;
  const rows = inputGrid.value.value?.rows ?? [];
  const hasHeading =
    old.heading !== undefined ||
    rows.some((row) => row.some((cell) => sameName(cell, old.name))) ||
    (place.typeIndex === undefined && !/^Field\d+$/.test(old.name) && tableOptions.value.headerRows !== 0);
  // Where another record type keeps the name, a formula may well mean that one.
  const namesakes = recordTypes.value.filter((type) => type.fields?.some((each) => sameName(each.name, old.name)));
  change({
    ...withField(place, { name, heading: hasHeading && headingOf(old) !== name ? headingOf(old) : undefined }),
    ...(namesakes.length < 2 && formulasAfterRename(old.name, name)),
    ...joinsAfterRename(MAIN, old.name, name),
  });
}

/** The headings for which something was chosen, and that this file lacks. */
export const absentHeadings = computed(() => {
  const { value: inspection, isBusy } = csvInspection.value;
  const present = inspection?.definition.fields?.map(headingOf);
  if (!present || isBusy) return [];
  return Object.keys(settings.value.overrides ?? {}).filter(
    (heading) => !present.some((each) => sameName(each, heading)),
  );
});

/** Gives what was chosen for an absent column to another, under the old name, or forgets it. */
export function passOnChoices(heading: string, heir: string | undefined): void {
  const { overrides = {} } = settings.value;
  const inherited = heir === undefined ? {} : { [heir]: { name: heading, ...overrides[heading] } };
  change({ overrides: inColumnOrder(patched(overrides, { [heading]: undefined, ...inherited })) });
}

/** An order can be kept only in a list of the fields. */
export function moveField(name: string, by: number): void {
  const placed = fields.value.map((field, at) => ({ position: at + 1, ...field }));
  const { own, columnOrder } = afterMove(placed, (field) => field.name, name, by);
  change({ fields: own, columnOrder, overrides: undefined });
}

/** Where a computed column goes in its record. */
export function placeComputed(heading: string, path: string | undefined): void {
  const others = settings.value.columns?.filter((column) => column.heading !== heading) ?? [];
  const names = Object.keys(settings.value.computed ?? {});
  const all = path === undefined ? others : [...others, { heading, path }];
  change({ columns: orNothing(all.sort((a, b) => names.indexOf(a.heading) - names.indexOf(b.heading))) });
}

export function removeComputed(heading: string): void {
  const { computed: formulas = {}, columns } = allSettings.value;
  change({
    computed: orNothing(patched(formulas, { [heading]: undefined })),
    ...(format.value === "csv" && { columns: orNothing(columns?.filter((column) => column.heading !== heading)) }),
  });
}

/** Gives a column of any table, or none, the name that a recipe reads. Those that had the name give it up. */
export function matchColumn(name: string, column: number | OtherField | undefined): void {
  const freed = (heading: string): string => (sameName(heading, name) ? `${heading} (not used)` : heading);
  const holder = fields.value.findIndex((field) => sameName(field.name, name));
  if (holder >= 0) renameField({ index: holder }, freed(headingOf(fields.value[holder]!)));
  for (const other of otherFields.value)
    if (other !== column && sameName(other.name, name)) renameOtherField(other, freed(other.heading));
  if (typeof column === "number") renameField({ index: column }, name);
  else if (column) renameOtherField(column, name);
}

/** Children follow a parent that is renamed. */
export function changeRecordType(index: number, changes: Partial<RecordType>): void {
  const old = recordTypes.value[index]!;
  const next = patched(old, changes);
  const all = recordTypes.value.map((type) => (type.parent === nameOf(old) ? { ...type, parent: nameOf(next) } : type));
  change(withRecordTypes(replacedAt(all, index, next)));
}

const PLACE_OF_TABLE = ["headerRows", "headingLine", "dataStartLine"];
/** A flat table and a hierarchy have none of these in common, nor have hierarchies whose types lie in other columns. */
const OF_ONE_SHAPE = ["hierarchy", "fields", "overrides", "columns", "columnOrder", "keepEmptyRows", ...PLACE_OF_TABLE];

const scopeOf = (hierarchy: Hierarchy | undefined): string => `types in ${hierarchy?.recordTypeField ?? "no column"}`;
let lastHierarchy: Hierarchy = { style: "ordered", recordTypeField: 1 };

export function setHierarchy(hierarchy: Hierarchy | undefined): void {
  lastHierarchy = hierarchy ?? settings.value.hierarchy ?? lastHierarchy;
  const fresh = patched(pick(settings.value, PLACE_OF_TABLE), { hierarchy });
  changeScope(OF_ONE_SHAPE, scopeOf(settings.value.hierarchy), scopeOf(hierarchy), fresh);
}

export function setNested(isNested: boolean): void {
  setHierarchy(isNested ? { style: lastHierarchy.style, recordTypeField: lastHierarchy.recordTypeField } : undefined);
}

export function adoptFoundColumns(): void {
  change(foundDefinition.value);
}

function placeOf({ recordType, field }: CsvChange): FieldPlace {
  const typeIndex = recordType === undefined ? undefined : recordTypes.value.map(nameOf).indexOf(recordType);
  return { index: fieldsAt({ index: 0, typeIndex }).findIndex(({ name }) => name === field), typeIndex };
}

export function adoptType(found: CsvChange): void {
  changeField(placeOf(found), { type: found.to as FieldType });
}

export function adoptSuggestion(found: CsvChange): void {
  changeField(placeOf(found), { heading: found.suggestion });
}

/** Set while the whole file is searched for record types. */
export const typeSearch = signal<AbortController>();

/** Once: the types that it finds are then part of the settings. */
export async function findAllRecordTypes(): Promise<void> {
  const { signal: stop } = (typeSearch.value = new AbortController());
  const { file } = shown.value!;
  try {
    const found = await inspectCsv(file, unchecked({ ...tableOptions.value, onProgress: watchScan, signal: stop }));
    if (shown.value?.file !== file) return;
    change(definitionFrom(found));
    scansWholeFile.value = true;
  } catch (error) {
    if (!stop.aborted) notice.value = { ...problemOf(error), isError: true };
  } finally {
    typeSearch.value = undefined;
  }
}
