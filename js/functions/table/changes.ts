// How a file differs from the fields and record types that were stored for it.
import { nearest } from "../../base/declare.js";
import { columnFields, storedFields } from "./definition.js";
import type { InspectCsvOptions } from "./options.js";
import type { FieldShape, RecordTypeShape, TableShape } from "./shape.js";
import type { CsvChange, Field } from "./types.js";

/** Any other difference may be chance: whole numbers in a decimal column, say. */
function isRetyped({ type, sampledType, example, isInDoubt }: FieldShape, keepsText: boolean): boolean {
  if (example === undefined || isInDoubt || type === sampledType) return false;
  if (type === "text") return !keepsText;
  return sampledType === "text" || (type === "integer" && sampledType === "decimal");
}

const lettersOf = (name: string): string => name.replaceAll(/[^\p{L}\p{N}]/gu, "");

/** The one of `headings` that is nearest to a name of the field, punctuation aside. */
function nearestHeading({ name, heading = name, aliases = [] }: Field, headings: string[]): string | undefined {
  const plain = headings.map(lettersOf);
  const found = [heading, name, ...aliases].map((each) => nearest(lettersOf(each), plain)).find(Boolean);
  return found === undefined ? undefined : headings[plain.indexOf(found)];
}

function fieldChanges(type: RecordTypeShape, stored: readonly Field[], keepsText: boolean): CsvChange[] {
  const changes: CsvChange[] = [];
  const add = (
    kind: CsvChange["kind"],
    field: string,
    what: string,
    values: Pick<CsvChange, "from" | "to" | "suggestion">,
  ): void => {
    const message = `${JSON.stringify(field)}${type.name && ` of ${JSON.stringify(type.name)}`} ${what}`;
    changes.push({ kind, ...(type.name && { recordType: type.name }), field, ...values, message });
  };
  const fields = columnFields(type);
  const found = new Set(fields.map((field) => field.listedAt));
  const unread = fields.filter(({ listedAt }) => listedAt === undefined).map(({ heading }) => heading);
  for (const [index, field] of stored.entries()) {
    if (found.has(index)) continue;
    const suggestion = nearestHeading(field, unread);
    if (field.optional && suggestion === undefined) continue;
    const hint = suggestion === undefined ? "" : `; the nearest column is ${JSON.stringify(suggestion)}`;
    const values = { ...(field.position && { from: field.position }), ...(suggestion !== undefined && { suggestion }) };
    add("removed", field.name, `is no longer in the file${hint}`, values);
  }
  for (const field of fields) {
    const { name, listedAt, sampledType } = field;
    const to = field.column + 1;
    if (listedAt === undefined) {
      add("added", name, `is new, at position ${to}`, { to });
      continue;
    }
    const from = stored[listedAt]?.position ?? to;
    if (from !== to) add("moved", name, `moved from position ${from} to ${to}`, { from, to });
    if (isRetyped(field, keepsText)) {
      const what = `looks like ${sampledType}; it stays ${field.type} until its type is changed`;
      add("retyped", name, what, { from: field.type, to: sampledType });
    }
  }
  return changes;
}

export function changesOf({ types }: TableShape, given: InspectCsvOptions): CsvChange[] {
  const storedTypes = given.hierarchy?.recordTypes?.length ?? 0;
  return types.flatMap((type, index): CsvChange[] => {
    const label = `the record type ${JSON.stringify(type.name)}`;
    if (storedTypes > 0 && index >= storedTypes) {
      return [{ kind: "added", recordType: type.name, message: `${label} is new` }];
    }
    if (storedTypes > 0 && !type.isSeen) {
      const message = `${label} has no rows in the file; the config keeps it`;
      return [{ kind: "removed", recordType: type.name, message }];
    }
    const stored = storedFields(given, index);
    return stored ? fieldChanges(type, stored, given.types === "text") : [];
  });
}
