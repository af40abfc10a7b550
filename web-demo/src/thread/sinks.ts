// Where output goes. No sink allocates for each chunk: that garbage alone would add hundreds of megabytes.
import { openFolder } from "../files/temporary.js";
import type { ThreadMessage } from "./messages.js";

export interface Sink {
  /** The chunk is only lent. */
  write(chunk: Uint8Array): Promise<void>;
  finish(): Promise<Blob | undefined>;
}

const MOST_IN_MEMORY = 16 * 2 ** 20;

/** Keeps a small result in memory, and moves one that grows large to a temporary file. */
export class Spill implements Sink {
  readonly #folder: string | undefined;
  readonly #name: string;
  #parts: Blob[] = [];
  #size = 0;
  #file: { handle: FileSystemFileHandle; access: FileSystemSyncAccessHandle } | undefined;

  constructor(folder: string | undefined, name: string) {
    this.#folder = folder;
    this.#name = name;
  }

  get isOnDisk(): boolean {
    return this.#file !== undefined;
  }

  async write(chunk: Uint8Array): Promise<void> {
    this.#size += chunk.length;
    if (this.#folder && !this.#file && this.#size > MOST_IN_MEMORY) await this.#moveToDisk(this.#folder);
    if (this.#file) this.#append(chunk);
    else this.#parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  }

  async finish(): Promise<Blob> {
    this.close();
    return this.#file ? this.#file.handle.getFile() : new Blob(this.#parts);
  }

  close(): void {
    this.#file?.access.close();
  }

  async #moveToDisk(folder: string): Promise<void> {
    const handle = await (await openFolder(folder)).getFileHandle(this.#name, { create: true });
    this.#file = { handle, access: await handle.createSyncAccessHandle() };
    this.#file.access.truncate(0);
    for (const part of this.#parts.splice(0)) this.#append(new Uint8Array(await part.arrayBuffer()));
  }

  #append(chunk: Uint8Array): void {
    // Firefox tells of a full disk only by this count.
    if (this.#file?.access.write(chunk) !== chunk.length) throw new DOMException("", "QuotaExceededError");
  }
}

/** Hands the output to the page, in one buffer that travels there and back. */
export class Relay implements Sink {
  #bytes = new Uint8Array(4 * 2 ** 20);
  #length = 0;

  async write(chunk: Uint8Array): Promise<void> {
    for (let rest = chunk; rest.length > 0;) {
      const piece = rest.subarray(0, this.#bytes.length - this.#length);
      this.#bytes.set(piece, this.#length);
      this.#length += piece.length;
      rest = rest.subarray(piece.length);
      if (this.#length === this.#bytes.length) await this.finish();
    }
  }

  async finish(): Promise<undefined> {
    const { buffer } = this.#bytes;
    self.postMessage({ kind: "chunk", buffer, length: this.#length } satisfies ThreadMessage, { transfer: [buffer] });
    const { data } = await new Promise<MessageEvent<ArrayBuffer>>((resolve) => {
      self.addEventListener("message", resolve, { once: true });
    });
    this.#bytes = new Uint8Array(data);
    this.#length = 0;
  }
}
