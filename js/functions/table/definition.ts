// What the core found in a file, as options to save.
import type { Detected } from "../../base/report.js";
import { csvOptions } from "../csv-options.js";
import { type InspectCsvOptions, tableOptions } from "./options.js";
import type { FieldShape, RecordTypeShape, TableShape } from "./shape.js";
import type { CsvDefinition, Field, RecordType } from "./types.js";

/** `overrides` is not among them: it becomes part of the fields. */
function isSaved(option: string): boolean {
  if (option === "overrides") return false;
  return option in csvOptions || option in tableOptions || option === "encoding" || option.startsWith("max");
}

/** The stored fields of the type at `index`, if there are any. */
export function storedFields(given: InspectCsvOptions, index: number): readonly Field[] | undefined {
  return given.hierarchy ? given.hierarchy.recordTypes?.[index]?.fields : given.fields;
}

/** The fields that stand for columns: the stored ones in their order, then the new ones in the file's. */
export function columnFields({ fields }: RecordTypeShape): (FieldShape & { column: number })[] {
  const rank = (field: FieldShape): number => field.listedAt ?? 2 ** 31 + (field.column ?? 0);
  return fields
    .filter((field): field is FieldShape & { column: number } => field.column !== undefined)
    .sort((a, b) => rank(a) - rank(b));
}

function fieldsOf(shape: TableShape, index: number, given: InspectCsvOptions): Field[] {
  const type = shape.types[index]!;
  const leftOut = new Set(type.fields.slice(type.imported));
  const found = columnFields(type);
  const fields = found.map((field): Field => {
    const { name, key, decimalMark, dateFormat, unit, required, nullValues } = field;
    const stored = storedFields(given, index)?.[field.listedAt ?? -1];
    const heading = stored ? (stored.heading ?? stored.name) : field.heading;
    const isNumber = field.type === "integer" || field.type === "decimal";
    return {
      ...stored,
      name,
      ...(shape.hasHeadings && given.matchBy !== "position" && heading !== name && { heading }),
      position: field.column + 1,
      type: field.type,
      ...(leftOut.has(field) && { import: false }),
      ...(key > 0 && { key }),
      ...(unit !== undefined && { unit }),
      ...(required && { required }),
      ...(nullValues && String(nullValues) !== String(given.nullValues) && { nullValues }),
      // A later file may not have the values that settle these.
      ...(isNumber && decimalMark !== given.decimalMark && { decimalMark }),
      ...(field.type.startsWith("date") && dateFormat !== given.dateFormat && { dateFormat }),
    };
  });
  // A later file may have them again.
  for (const [at, stored] of (storedFields(given, index) ?? []).entries()) {
    if (stored.optional && !found.some(({ listedAt }) => listedAt === at)) fields.splice(at, 0, stored);
  }
  return fields;
}

function recordTypesOf(shape: TableShape, given: InspectCsvOptions): RecordType[] {
  return shape.types.map(({ value, name, parent, fields }, index) => ({
    value,
    name,
    ...(parent !== undefined && { parent: shape.types[parent]!.name }),
    ...(fields.some((field) => field.column !== undefined) && { fields: fieldsOf(shape, index, given) }),
  }));
}

export function definitionOf(
  shape: TableShape,
  given: InspectCsvOptions,
  { delimiter, quote, trim }: Detected,
): CsvDefinition {
  const kept = Object.entries(given).filter(([option, value]) => isSaved(option) && value !== undefined);
  const fields = given.hierarchy ? [] : fieldsOf(shape, 0, given);
  return {
    version: 1,
    ...(delimiter !== undefined && { delimiter }),
    ...(quote !== undefined && { quote }),
    ...(trim !== undefined && { trim }),
    types: "text",
    ...Object.fromEntries(kept),
    ...(fields.length > 0 && { fields }),
    ...(given.hierarchy && { hierarchy: { ...given.hierarchy, recordTypes: recordTypesOf(shape, given) } }),
  };
}
