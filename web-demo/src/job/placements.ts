// The page keeps a field's place in its record with the field. The package takes the places as `columns`, by name.
import { ATTRIBUTE, orNothing, patched, type Placed, type PlacedField, type Settings } from "./settings.js";

type Column = NonNullable<Settings["columns"]>[number];
type Named = Placed & { import?: boolean };
type Edit = <Entry extends Named>(entry: Entry, name: string, recordType?: string) => Entry;

/** A path needs a valid XML name, which a heading need not be. */
export function xmlNameOf(name: string): string {
  return name.replace(/[^\p{L}\p{Nd}_.-]|[ªµº]/gu, "_").replace(/^(?![\p{L}_])|^(?=xmlns$)/u, "_");
}

const attributePath = (name: string): string => `@${xmlNameOf(name)}`;

function withEachField(settings: Settings, edit: Edit): Settings {
  const { fields, overrides, hierarchy } = settings;
  const editAll = (list: PlacedField[] | undefined, recordType?: string): PlacedField[] | undefined =>
    list?.map((field) => edit(field, field.name, recordType));
  const recordTypes = hierarchy?.recordTypes?.map((type) =>
    patched(type, { fields: editAll(type.fields, type.name ?? type.value) }),
  );
  const edited = Object.entries(overrides ?? {})
    .map(([heading, each]) => [heading, edit(each, each.name ?? heading)] as const)
    .filter(([, each]) => orNothing(each));
  return patched(settings, {
    fields: editAll(fields),
    overrides: orNothing(Object.fromEntries(edited)),
    hierarchy: hierarchy && patched(hierarchy, { recordTypes }),
  });
}

/** As the package takes them. Only a target that `placesFields` gets the `columns`. */
export function withPlacesAsColumns(settings: Settings, placesFields: boolean): Settings {
  const columns: Column[] = [];
  const plain = withEachField(settings, (entry, heading, recordType) => {
    if (entry.path !== undefined && entry.import !== false) {
      const path = entry.path === ATTRIBUTE ? attributePath(heading) : entry.path;
      columns.push({ heading, path, ...(recordType !== undefined && { recordType }) });
    }
    return patched(entry, { path: undefined } as Partial<typeof entry>);
  });
  for (const column of settings.columns ?? [])
    columns.push(column.path === ATTRIBUTE ? { ...column, path: attributePath(column.heading) } : column);
  return placesFields ? patched(plain, { columns: orNothing(columns) }) : plain;
}

/** The reverse. An entry of `columns` that names none of the fields, as for a computed column, stays there. */
export function withColumnsAsPlaces(settings: Settings): Settings {
  const { columns = [], fields, hierarchy, overrides, computed = {} } = settings;
  const taken = new Set<Column>();
  const renamed = new Set(Object.values(overrides ?? {}).map(({ name }) => name));
  const bare =
    fields || hierarchy
      ? []
      : columns.filter(({ heading }) => !renamed.has(heading) && !Object.hasOwn(computed, heading));
  const everyOverride = { ...Object.fromEntries(bare.map(({ heading }) => [heading, {}])), ...overrides };
  const placed = withEachField({ ...settings, overrides: everyOverride }, (entry, name, type) => {
    const column = columns.find(({ heading, recordType = type }) => heading === name && recordType === type);
    if (!column) return entry;
    taken.add(column);
    return { ...entry, path: column.path === attributePath(name) ? ATTRIBUTE : column.path };
  });
  const others = columns
    .filter((column) => !taken.has(column))
    .map((column) => (column.path === attributePath(column.heading) ? { ...column, path: ATTRIBUTE } : column));
  return patched(placed, { columns: orNothing(others) });
}
