// A table's columns as the user edits them. The first edit stores the whole list as `fields`, which is also what lets
// a later file's columns be compared with these.
import { computed } from "@preact/signals";
import type { Column, CsvChange, Field, FieldType, Hierarchy, RecordType } from "rowtree";
import { patched, type Settings } from "../job/settings.js";
import { replacedAt } from "../lists.js";
import { csvInspection } from "./inspections.js";
import { change, settings } from "./session.js";

export function headingOf(field: Field): string {
  return field.heading ?? field.name;
}

/** A type that was only detected is not stored: the rest of the file, or the next one, may need another. */
function asChosen(found: Field[], stored: Field[] | undefined): Field[] {
  const types = new Map(stored?.map((field) => [field.name, field.type]));
  const overrides = new Map(Object.entries(settings.value.overrides ?? {}));
  return found.map((field) => {
    const type = types.get(field.name) ?? overrides.get(headingOf(field))?.type;
    return type ? field : patched(field, { type, decimalMark: undefined, dateFormat: undefined });
  });
}

/** The stored definition, brought up to date with the file that is shown. */
export const foundDefinition = computed((): Settings => {
  const found = csvInspection.value.value?.definition;
  const { fields, hierarchy } = settings.value;
  if (!hierarchy) return found?.fields ? { fields: asChosen(found.fields, fields), overrides: undefined } : {};
  const recordTypes = found?.hierarchy?.recordTypes?.map((type) => {
    const stored = hierarchy.recordTypes?.find(({ value }) => value === type.value);
    return patched(type, { fields: type.fields && asChosen(type.fields, stored?.fields) });
  });
  return recordTypes ? { hierarchy: { ...hierarchy, recordTypes } } : {};
});

export const fields = computed(() => settings.value.fields ?? foundDefinition.value.fields ?? []);

export const recordTypes = computed(
  () => settings.value.hierarchy?.recordTypes ?? foundDefinition.value.hierarchy?.recordTypes ?? [],
);

export function nameOf(type: RecordType): string {
  return type.name ?? type.value;
}

/** Where the field goes in a record: its entry in `columns`, or else an element of its name. */
export function pathOf({ name }: Field): string | undefined {
  return settings.value.columns?.find(({ heading }) => heading === name)?.path;
}

/** A path needs a valid XML name, which a heading need not be. */
export function attributePath(name: string): string {
  return `@${name.replace(/[^\p{L}\p{Nd}_.-]|[ªµº]/gu, "_").replace(/^(?![\p{L}_])|^(?=xmlns$)/u, "_")}`;
}

/** Stores a definition, and of `columns` what still names one of its fields. */
function store(definition: Settings, columns = settings.value.columns): void {
  const all = definition.fields ?? definition.hierarchy?.recordTypes?.flatMap((type) => type.fields ?? []) ?? [];
  const names = new Set(all.filter((field) => field.import !== false).map(({ name }) => name));
  const kept = columns?.filter(({ heading }) => names.has(heading));
  change({ ...definition, ...(columns && { columns: kept?.length ? kept : undefined }) });
}

function withRecordTypes(types: RecordType[]): Settings {
  return { hierarchy: { ...settings.value.hierarchy!, recordTypes: types } };
}

/** `typeIndex` is that of a record type, in a hierarchy. */
export interface FieldPlace {
  index: number;
  typeIndex?: number;
}

function fieldsAt({ typeIndex }: FieldPlace): Field[] {
  return typeIndex === undefined ? fields.value : (recordTypes.value[typeIndex]?.fields ?? []);
}

function withField(place: FieldPlace, field: Field): Settings {
  const next = replacedAt(fieldsAt(place), place.index, field);
  if (place.typeIndex === undefined) return { fields: next, overrides: undefined };
  const types = recordTypes.value;
  return withRecordTypes(replacedAt(types, place.typeIndex, { ...types[place.typeIndex]!, fields: next }));
}

function columnsWith(heading: string, path: string | undefined): Column[] {
  const others = settings.value.columns?.filter((column) => column.heading !== heading) ?? [];
  return path === undefined ? others : [...others, { heading, path }];
}

export function changeField(place: FieldPlace, changes: Partial<Field>): void {
  store(withField(place, patched(fieldsAt(place)[place.index]!, changes)));
}

/** It keeps its column and its place in the record. */
export function renameField(place: FieldPlace, name: string): void {
  const old = fieldsAt(place)[place.index]!;
  const path = pathOf(old) === attributePath(old.name) ? attributePath(name) : pathOf(old);
  const hasHeadings = (settings.value.headerRows ?? (settings.value.hierarchy ? 0 : 1)) > 0;
  const heading = hasHeadings && headingOf(old) !== name ? headingOf(old) : undefined;
  store(withField(place, patched(old, { name, heading })), path === undefined ? undefined : columnsWith(name, path));
}

export function placeField({ name }: Field, path: string | undefined): void {
  const columns = columnsWith(name, path);
  change({ columns: columns.length > 0 ? columns : undefined });
}

/** Children follow a parent that is renamed. */
export function changeRecordType(index: number, changes: Partial<RecordType>): void {
  const old = recordTypes.value[index]!;
  const next = patched(old, changes);
  const all = recordTypes.value.map((type) => (type.parent === nameOf(old) ? { ...type, parent: nameOf(next) } : type));
  change(withRecordTypes(replacedAt(all, index, next)));
}

/** The fields of a flat table and those of a hierarchy have nothing in common. */
export function setHierarchy(hierarchy: Hierarchy | undefined): void {
  change({ hierarchy, fields: undefined, overrides: undefined, columns: undefined, keepEmptyRows: undefined });
}

export function adoptFoundColumns(): void {
  store(foundDefinition.value);
}

export function adoptType({ recordType, field, to }: CsvChange): void {
  const typeIndex = recordType === undefined ? undefined : recordTypes.value.map(nameOf).indexOf(recordType);
  const index = fieldsAt({ index: 0, typeIndex }).findIndex(({ name }) => name === field);
  changeField({ index, typeIndex }, { type: to as FieldType });
}
