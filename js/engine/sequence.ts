import { Conversion } from "./conversion.js";
import type { Report } from "../base/report.js";
import { streamOf } from "./streams.js";

export interface SequenceParts<Value> {
  /** Only one of these two may be called, once. No batch is empty. */
  batches(): AsyncIterableIterator<Value[]>;
  jsonLines(): AsyncIterableIterator<Uint8Array>;
  report: Promise<Report>;
  /** For the JSON Lines. */
  fileName(): string;
  inputPaths?: string[];
  signal?: AbortSignal | undefined;
}

/** Values on their way out. It starts when first read, and can be read once. */
export class Sequence<Value> implements AsyncIterable<Value> {
  readonly #parts: SequenceParts<Value>;

  constructor(parts: SequenceParts<Value>) {
    this.#parts = parts;
  }

  /** Settles when the run ends, and never rejects. */
  get report(): Promise<Report> {
    return this.#parts.report;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Value, void> {
    const { signal } = this.#parts;
    for await (const batch of this.batches()) {
      for (const value of batch) {
        signal?.throwIfAborted();
        yield value;
      }
    }
  }

  /** Arrays of values, each from a bounded amount of output: faster than one value at a time. */
  batches(): AsyncIterableIterator<Value[]> {
    return this.#parts.batches();
  }

  stream(): ReadableStream<Value> {
    return streamOf(this.batches(), (batch) => batch);
  }

  async toArray(): Promise<Value[]> {
    const all: Value[] = [];
    for await (const batch of this.batches()) for (const value of batch) all.push(value);
    return all;
  }

  /** The values as JSON Lines, written by the core without making them first. */
  jsonLines(): Conversion {
    const parts = this.#parts;
    return new Conversion({
      start: () => parts.jsonLines(),
      report: parts.report,
      fileName: () => parts.fileName(),
      mediaType: "application/jsonl",
      inputPaths: parts.inputPaths,
    });
  }
}
