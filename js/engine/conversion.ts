import { RowtreeError } from "../base/errors.js";
import type { Report } from "../base/report.js";
import { streamOf } from "./streams.js";

export interface ConversionParts {
  /** Throws when called twice. Each chunk is only lent, until the next is asked for. */
  start(): AsyncIterableIterator<Uint8Array>;
  report: Promise<Report>;
  fileName(): string;
  mediaType: string;
  /** The files on disk that it reads. */
  inputPaths?: string[];
}

/** Bytes on their way out. It starts when first read, and can be read once. */
export class Conversion implements AsyncIterable<Uint8Array<ArrayBuffer>> {
  /** Settles when the run ends, and never rejects. */
  readonly report: Promise<Report>;
  readonly mediaType: string;
  /** The files on disk that it reads, which `toFile` refuses to overwrite. */
  readonly inputPaths: readonly string[];
  readonly #parts: ConversionParts;

  constructor(parts: ConversionParts) {
    this.#parts = parts;
    this.report = parts.report;
    this.mediaType = parts.mediaType;
    this.inputPaths = parts.inputPaths ?? [];
  }

  /** A name for the output. A URL's response can change it, so read it after the first chunk. */
  get fileName(): string {
    return this.#parts.fileName();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<Uint8Array<ArrayBuffer>> {
    const lent = this.#parts.start();
    const owned: AsyncIterableIterator<Uint8Array<ArrayBuffer>> = {
      [Symbol.asyncIterator]: () => owned,
      next: () => {
        // One read at a time: a second must not overwrite the lent chunk before the first is copied.
        latest = latest.then(copyNext, copyNext);
        return latest;
      },
      return: async () => {
        await lent.return?.();
        return { done: true, value: undefined };
      },
    };
    const copyNext = async (): Promise<IteratorResult<Uint8Array<ArrayBuffer>>> => {
      const result = await lent.next();
      return result.done ? result : { done: false, value: new Uint8Array(result.value) };
    };
    let latest: ReturnType<typeof copyNext> = Promise.resolve({ done: true, value: undefined });
    return owned;
  }

  /**
   * Hands each chunk to `write` without copying it: the fastest way to a file.
   * The chunk is valid only until `write` returns, or until its promise settles.
   */
  async writeTo(write: (chunk: Uint8Array) => unknown): Promise<void> {
    const lent = this.#parts.start();
    for await (const chunk of lent) {
      try {
        await write(chunk);
      } catch (error) {
        await lent.throw?.(error);
        throw error;
      }
    }
  }

  stream(): ReadableStream<Uint8Array<ArrayBuffer>> {
    return streamOf(this[Symbol.asyncIterator](), (chunk) => [chunk]);
  }

  async blob(): Promise<Blob> {
    const parts: Blob[] = [];
    await this.writeTo((chunk) => parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>])));
    return new Blob(parts, { type: this.mediaType });
  }

  /** The whole output as one string, a byte order mark included. Large outputs need `stream()` or iteration. */
  async text(): Promise<string> {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    let text = "";
    await this.writeTo((chunk) => {
      const piece = decoder.decode(chunk, { stream: true });
      try {
        text += piece;
      } catch (overflow) {
        const cause = "the output is too long for one string; read it with stream(), for await or toFile()";
        throw new RowtreeError({ code: "LIMIT_STRING", cause }, { cause: overflow });
      }
    });
    return text;
  }
}

/** "data/orders.csv.gz" and ".xml" give "orders.xml". */
export function withExtension(inputName: string, extension: string): string {
  const base = inputName.slice(Math.max(inputName.lastIndexOf("/"), inputName.lastIndexOf("\\")) + 1);
  return (base.replace(/\.gz$/i, "").replace(/(?!^)\.[^.]*$/, "") || "output") + extension;
}
