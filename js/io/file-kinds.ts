// Which files of a folder or a zip a job means, and in what order.
import { counted, type NewEntry } from "../base/report.js";

const EXTENSIONS = {
  csv: /\.([ct]sv(\.gz)?|xls[xm]?|ods)$/i,
  xml: /\.xml(\.gz)?$/i,
  any: /\.(([ct]sv|xml|jsonl?|ndjson)(\.gz)?|xls[xm]?|ods)$/i,
};
/** What systems leave beside people's files: hidden ones, resource forks, thumbnails, and Office's locks. */
const CLUTTER = /(^|\/)(\.[^./]|__MACOSX\/|~\$|(Thumbs\.db|desktop\.ini)$)/;

export type FileKind = keyof typeof EXTENSIONS;

/** By name, with 9 before 10, and without clutter. */
export function inOrder<File extends { name: string }>(files: File[]): File[] {
  return files
    .filter(({ name }) => !CLUTTER.test(name))
    .map((file) => ({
      file,
      key: `${file.name.toLowerCase().replace(/\d+/g, (n) => n.padStart(20, "0"))}\0${file.name}`,
    }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ file }) => file);
}

export function listSome(files: { name: string }[]): string {
  const more = files.length > 3 ? ` and ${files.length - 3} more` : "";
  return (
    files
      .slice(0, 3)
      .map(({ name }) => JSON.stringify(name))
      .join(", ") + more
  );
}

/** The files with that kind's usual extensions or, if there are none, all: .txt and .gpx files are of use too. */
export function ofKind<File extends { name: string }>(
  files: File[],
  kind: FileKind,
): { chosen: File[]; warning?: NewEntry } {
  const chosen = files.filter(({ name }) => EXTENSIONS[kind].test(name));
  if (chosen.length === 0 || chosen.length === files.length) return { chosen: files };
  const others = files.filter(({ name }) => !EXTENSIONS[kind].test(name));
  const named = { csv: "CSV or xlsx", xml: "XML", any: "tables, XML or JSON" }[kind];
  const cause = `left out ${counted(others.length, "file")} not named as ${named}: ${listSome(others)}`;
  return { chosen, warning: { level: "warning", code: "FILES_LEFT_OUT", cause } };
}
