import { DiskFile } from "../files/disk-file.js";

const MOST_IN_MEMORY = 16 * 2 ** 20;

/** Keeps a small result in memory, and moves one that grows large to a temporary file in `folder`, if there is one. */
export class Spill {
  readonly #folder: string | undefined;
  readonly #name: string;
  readonly #parts: Blob[] = [];
  #size = 0;
  #file: DiskFile | undefined;

  constructor(folder: string | undefined, name: string) {
    this.#folder = folder;
    this.#name = name;
  }

  get isOnDisk(): boolean {
    return this.#file !== undefined;
  }

  /** The chunk is only lent. */
  async write(chunk: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#size += chunk.length;
    if (this.#folder && this.#size > MOST_IN_MEMORY) this.#file ??= new DiskFile(this.#folder, this.#name);
    if (!this.#file) return void this.#parts.push(new Blob([chunk]));
    if (this.#parts.length > 0)
      await this.#file.write(new Uint8Array(await new Blob(this.#parts.splice(0)).arrayBuffer()));
    await this.#file.write(chunk);
  }

  async finish(): Promise<Blob> {
    return this.#file ? this.#file.finish() : new Blob(this.#parts);
  }

  /** An open file would keep its folder from being removed. */
  discard(): void {
    this.#file?.discard();
  }
}
