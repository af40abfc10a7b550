// The package's options, as they follow from the user's choices and from what was detected.
import { computed } from "@preact/signals";
import { baseName } from "../job/job.js";
import { withPlacesAsColumns } from "../job/placements.js";
import { orNothing, patched, type Settings } from "../job/settings.js";
import { resource } from "./resource.js";
import { encodings, format, schemas, settings, shown, stable, target } from "./session.js";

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

/** For all files. */
export const options = stable((): Settings => {
  if (format.value === "xml") return withoutIdleOverrides(settings.value);
  const plain = withPlacesAsColumns(settings.value, target.value === "records");
  return target.value === "schema" ? patched(plain, { mainSchema: mainSchema.value }) : plain;
});

export const shownEncoding = computed(
  () => (shown.value && encodings.value.get(shown.value.file)) ?? settings.value.encoding,
);

/** For the file that is shown. */
export const shownOptions = stable(() => patched(options.value, { encoding: shownEncoding.value }));
