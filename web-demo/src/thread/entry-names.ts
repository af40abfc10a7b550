/** Names in a zip come from users' cells. Each must be one plain file name, unlike the others on any file system. */
export class EntryNames {
  /** For each name given out, the next number to try after it. */
  readonly #taken = new Map<string, number>();

  take(wanted: string, extension: string): string {
    const base = Array.from(wanted.replace(/^\.|[\p{Cc}/\\:*?"<>|]/gu, "_"))
      .slice(0, 100)
      .join("");
    const keyOf = (name: string): string => name.normalize().toLowerCase();
    let name = base;
    let number = this.#taken.get(keyOf(base)) ?? 2;
    while (this.#taken.has(keyOf(name))) name = `${base} (${number++})`;
    this.#taken.set(keyOf(name), 2).set(keyOf(base), number);
    return name + extension;
  }
}
