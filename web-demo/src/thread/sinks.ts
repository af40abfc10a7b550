// Where output goes. No sink allocates for each chunk: that garbage alone would add hundreds of megabytes.
import { openFolder } from "../files/temporary.js";
import type { ThreadMessage } from "./messages.js";

/** Gathers chunks in one buffer. Those of a zip are a few bytes each, and every hand-over has a fixed cost. */
export abstract class Sink {
  protected buffer: Uint8Array<ArrayBuffer>;
  #length = 0;

  constructor(bufferBytes: number) {
    this.buffer = new Uint8Array(bufferBytes);
  }

  /** The chunk is only lent. */
  async write(chunk: Uint8Array): Promise<void> {
    for (let rest = chunk; rest.length > 0;) {
      const piece = rest.subarray(0, this.buffer.length - this.#length);
      this.buffer.set(piece, this.#length);
      this.#length += piece.length;
      rest = rest.subarray(piece.length);
      if (this.#length === this.buffer.length) await this.flush();
    }
  }

  /** Gives the output, if the sink keeps it. */
  abstract finish(): Promise<Blob | undefined>;

  protected abstract take(bytes: Uint8Array<ArrayBuffer>): Promise<void>;

  protected async flush(): Promise<void> {
    await this.take(this.buffer.subarray(0, this.#length));
    this.#length = 0;
  }
}

const MOST_IN_MEMORY = 16 * 2 ** 20;

/** Keeps a small result in memory, and moves one that grows large to a temporary file. */
export class Spill extends Sink {
  readonly #folder: string | undefined;
  readonly #name: string;
  readonly #parts: Blob[] = [];
  #size = 0;
  #file: { handle: FileSystemFileHandle; access: FileSystemSyncAccessHandle } | undefined;

  constructor(folder: string | undefined, name: string) {
    super(2 ** 20);
    this.#folder = folder;
    this.#name = name;
  }

  get isOnDisk(): boolean {
    return this.#file !== undefined;
  }

  async finish(): Promise<Blob> {
    await this.flush();
    this.close();
    return this.#file ? this.#file.handle.getFile() : new Blob(this.#parts);
  }

  close(): void {
    this.#file?.access.close();
  }

  protected async take(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#size += bytes.length;
    if (this.#folder && !this.#file && this.#size > MOST_IN_MEMORY) await this.#moveToDisk(this.#folder);
    if (this.#file) this.#append(bytes);
    else this.#parts.push(new Blob([bytes]));
  }

  async #moveToDisk(folder: string): Promise<void> {
    const handle = await (await openFolder(folder)).getFileHandle(this.#name, { create: true });
    this.#file = { handle, access: await handle.createSyncAccessHandle() };
    this.#file.access.truncate(0);
    for (const part of this.#parts.splice(0)) this.#append(new Uint8Array(await part.arrayBuffer()));
  }

  #append(bytes: Uint8Array): void {
    // Firefox tells of a full disk only by this count.
    if (this.#file?.access.write(bytes) !== bytes.length) throw new DOMException("", "QuotaExceededError");
  }
}

/** Hands the output to the page, in a buffer that travels there and back. */
export class Relay extends Sink {
  constructor() {
    super(4 * 2 ** 20);
  }

  async finish(): Promise<undefined> {
    await this.flush();
  }

  protected async take({ buffer, length }: Uint8Array<ArrayBuffer>): Promise<void> {
    self.postMessage({ kind: "chunk", buffer, length } satisfies ThreadMessage, { transfer: [buffer] });
    const { data } = await new Promise<MessageEvent<ArrayBuffer>>((resolve) => {
      self.addEventListener("message", resolve, { once: true });
    });
    this.buffer = new Uint8Array(data);
  }
}
