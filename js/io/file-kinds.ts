// What the names of the files in a folder or a zip say, and their order.

const EXTENSIONS = {
  csv: /\.([ct]sv(\.gz)?|xls[xm]?|ods)$/i,
  xml: /\.xml(\.gz)?$/i,
  any: /\.(([ct]sv|xml|jsonl?|ndjson)(\.gz)?|xls[xm]?|ods)$/i,
};
/** What systems leave beside people's files: hidden ones, resource forks, thumbnails, and Office's locks. */
const CLUTTER = /(^|\/)(\.[^./]|__MACOSX\/|~\$|(Thumbs\.db|desktop\.ini)$)/;

export type FileKind = keyof typeof EXTENSIONS;

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** By name, with 9 before 10, and without clutter. */
export function inOrder<File extends { name: string }>(files: File[]): File[] {
  return files
    .filter(({ name }) => !CLUTTER.test(name))
    .map((file) => ({
      file,
      key: file.name
        .toLowerCase()
        .replace(/0*(\d+)/g, (_, digits: string) => `0${String.fromCharCode(digits.length)}${digits}`),
    }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.file.name, b.file.name))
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

export function hasExtensionOf(kind: FileKind, name: string): boolean {
  return EXTENSIONS[kind].test(name);
}

/** Those that are named as tables or, if there are none, all. */
export function likelyTables<File extends { name: string }>(files: File[]): File[] {
  const named = files.filter(({ name }) => hasExtensionOf("csv", name));
  return named.length > 0 ? named : files;
}
