import { openFolder } from "../files/temporary.js";

const MOST_IN_MEMORY = 16 * 2 ** 20;

interface OpenFile {
  handle: FileSystemFileHandle;
  writable: FileSystemWritableFileStream;
}

/** Keeps a small result in memory, and moves one that grows large to a temporary file in `folder`, if there is one. */
export class Spill {
  readonly #folder: string | undefined;
  readonly #name: string;
  readonly #parts: Blob[] = [];
  #size = 0;
  #file: Promise<OpenFile> | undefined;

  constructor(folder: string | undefined, name: string) {
    this.#folder = folder;
    this.#name = name;
  }

  get isOnDisk(): boolean {
    return this.#file !== undefined;
  }

  /** The chunk is only lent. A copy of each on its way to the disk would add hundreds of megabytes of garbage. */
  async write(chunk: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#size += chunk.length;
    if (this.#folder && this.#size > MOST_IN_MEMORY) this.#file ??= this.#open(this.#folder);
    if (!this.#file) return void this.#parts.push(new Blob([chunk]));
    const { writable } = await this.#file;
    if (this.#parts.length > 0) await writable.write(new Blob(this.#parts.splice(0)));
    await writable.write(chunk);
  }

  async finish(): Promise<Blob> {
    if (!this.#file) return new Blob(this.#parts);
    const { handle, writable } = await this.#file;
    await writable.close();
    return handle.getFile();
  }

  /** An open file would keep its folder from being removed. */
  async discard(): Promise<void> {
    await this.#file?.then(({ writable }) => writable.abort()).catch(() => {});
  }

  async #open(folder: string): Promise<OpenFile> {
    const handle = await (await openFolder(folder)).getFileHandle(this.#name, { create: true });
    return { handle, writable: await handle.createWritable() };
  }
}
