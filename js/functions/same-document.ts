// Whether two XML documents are the same, apart from indentation and comments. Related tables hold all of a document,
// so each is made into those, and their checksums are compared. Neither is held in memory.
import type { Report } from "../base/report.js";
import type { Source } from "../io/sources/source.js";
import { rewrite } from "./convert/converter.js";
import { xmlToTables } from "./convert/index.js";
import { intoFiles } from "./convert/outputs.js";

export interface Fingerprint {
  /** By the path of a table's record. */
  tables: Map<string, string>;
  mapping: Report["mapping"];
}

/** `reading` has the options by which the document is read. */
export async function fingerprintOf(source: Source, reading: object): Promise<Fingerprint> {
  const sums = new Map<string, number>();
  const conversion = xmlToTables(source, { ...reading, escapeFormulas: false });
  const add = (name: string, bytes: Uint8Array): void => {
    // FNV-1a.
    let sum = sums.get(name) ?? 0x811c9dc5;
    for (const byte of bytes) sum = Math.imul(sum ^ byte, 0x01000193);
    sums.set(name, sum);
  };
  rewrite(
    conversion,
    intoFiles((name) => ({ write: (bytes) => add(name, bytes) })),
  );
  await conversion.text();
  const { tables = [], mapping } = await conversion.report;
  return { tables: new Map(tables.map(({ name, nodePath }) => [nodePath, `${name} ${sums.get(name)}`])), mapping };
}

/** The order of the links is that of the elements. */
function shapeOf({ mapping }: Fingerprint): string {
  const paths = Object.keys(mapping?.links ?? {}).filter((path) => !path.includes("@"));
  return JSON.stringify([mapping?.root, paths, mapping?.keepEmpty, mapping?.prolog]);
}

/** The path of an element in which they differ, or nothing. */
export function differenceOf(original: Fingerprint, copy: Fingerprint): string | undefined {
  const paths = [...original.tables.keys(), ...copy.tables.keys()];
  const differing = paths.find((path) => original.tables.get(path) !== copy.tables.get(path));
  return differing ?? (shapeOf(original) === shapeOf(copy) ? undefined : paths[0]);
}
