// From related tables back to the XML that they were made of, by the mapping that `includeMapping` put beside them.
import { readCsv } from "rowtree/worker";
import type { InputFile } from "../files/input-file.js";
import { MAPPING_FILE } from "../files/packs.js";
import { stem } from "../job/job.js";
import { patched } from "../job/settings.js";
import { attach, files, settings } from "./session.js";

export const MAPPING_SHEET = "rowtree mapping";

/** As the file that a zip of the same tables would hold. */
export async function mappingIn(workbook: InputFile): Promise<File | undefined> {
  const reading = readCsv<Record<string, string>>(workbook, {
    sheet: MAPPING_SHEET,
    headingLine: 1,
    findTable: false,
    hidden: "include",
  });
  const rows = await reading.toArray().catch(() => undefined);
  return (
    rows &&
    new File(
      rows.flatMap((row) => Object.values(row)),
      MAPPING_FILE,
    )
  );
}

/** Of several files, those that the settings name as further tables become these. Gives the others. */
export function takeTablesFromFiles(): InputFile[] {
  const { tables = {}, sample } = settings.value;
  const fileOf = (name: string, source?: string): InputFile | undefined =>
    files.value.find((file) => (source === undefined ? stem(file.name) === name : file.name === source));
  const found = Object.entries(tables).map(([name, table]) => ({ name, table, file: fileOf(name, table.source) }));
  const taken = [...found.flatMap(({ file }) => file ?? []), ...files.value.filter(({ name }) => name === sample)];
  if (taken.length === 0 || taken.length >= files.value.length) return files.value;
  const named = found.map(
    ({ name, table, file }) => [name, patched(table, { source: file?.name ?? table.source })] as const,
  );
  attach(taken, found.length > 0 ? { tables: Object.fromEntries(named) } : {});
  return files.value.filter((file) => !taken.includes(file));
}
