/** Leaves room for a number and the extension within the 255 bytes that file systems allow. */
const MOST_CHARACTERS = 60;
const WINDOWS_DEVICE = /^(?=(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?:\.|$))/i;

const keyOf = (name: string): string => name.toUpperCase().toLowerCase();

/** Names for the files of one folder or zip: harmless in a path or a shell, and distinct whatever the letter case. */
export class FileNames {
  readonly #nextNumbers = new Map<string, number>();

  /** `wanted` is any text, such as a document's id. `extension` is added as it is. */
  take(wanted: string, extension: string): string {
    const safe = wanted.normalize().replace(/[^\p{L}\p{M}\p{N}._-]|^[.-]|^$/gu, "_");
    const stem = Array.from(safe.slice(0, 2 * MOST_CHARACTERS))
      .slice(0, MOST_CHARACTERS)
      .join("")
      .replace(WINDOWS_DEVICE, "_");
    let name = stem + extension;
    const stemKey = keyOf(name);
    let number = this.#nextNumbers.get(stemKey) ?? 2;
    while (this.#nextNumbers.has(keyOf(name))) name = `${stem}_${number++}${extension}`;
    this.#nextNumbers.set(keyOf(name), 2).set(stemKey, number);
    return name;
  }
}

/** The name, without an extension, of the file that holds this table. */
export const fileStemOf = (table: string): string => new FileNames().take(table, "");
