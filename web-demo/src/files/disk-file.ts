// A temporary file that a worker writes, while the conversion goes on.
import script from "script:./disk-worker.ts";
import type { DiskReply, DiskRequest } from "./disk-worker.js";
import { openFolder } from "./temporary.js";

const BUFFER_BYTES = 2 ** 22;
const scriptUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** Two buffers take turns: one is filled while the other is written. */
export class DiskFile {
  readonly #worker = new Worker(scriptUrl);
  readonly #folder: string;
  readonly #name: string;
  #filling = new Uint8Array(BUFFER_BYTES);
  #length = 0;
  #pending: Promise<DiskReply>;

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#name = name;
    this.#pending = this.#ask({ kind: "open", folder, name });
  }

  async write(chunk: Uint8Array): Promise<void> {
    for (let at = 0; at < chunk.length;) {
      const piece = chunk.subarray(at, at + BUFFER_BYTES - this.#length);
      this.#filling.set(piece, this.#length);
      this.#length += piece.length;
      at += piece.length;
      if (this.#length === BUFFER_BYTES) await this.#flush();
    }
  }

  async finish(): Promise<File> {
    await this.#flush();
    await this.#settle();
    this.#pending = this.#ask({ kind: "close" });
    await this.#settle();
    this.discard();
    return (await (await openFolder(this.#folder)).getFileHandle(this.#name)).getFile();
  }

  /** The file's lock ends with its worker. */
  discard(): void {
    this.#worker.terminate();
  }

  #ask(request: DiskRequest): Promise<DiskReply> {
    return new Promise((resolve) => {
      const failure = { name: "Error", message: "the browser could not write a temporary file" };
      this.#worker.onmessage = ({ data }: MessageEvent<DiskReply>) => resolve(data);
      this.#worker.onerror = () => resolve({ failure });
      this.#worker.postMessage(request, request.kind === "write" ? [request.buffer] : []);
    });
  }

  async #settle(): Promise<ArrayBuffer | undefined> {
    const { buffer, failure } = await this.#pending;
    if (failure) throw new DOMException(failure.message, failure.name);
    return buffer;
  }

  async #flush(): Promise<void> {
    const free = (await this.#settle()) ?? new ArrayBuffer(BUFFER_BYTES);
    this.#pending = this.#ask({ kind: "write", buffer: this.#filling.buffer, length: this.#length });
    this.#filling = new Uint8Array(free);
    this.#length = 0;
  }
}
