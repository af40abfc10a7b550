// What callers may give as input, and the one protocol that all of it is read through.
import type { NewEntry } from "../../base/report.js";
import type { Ranges } from "./chunks.js";

export type SourceData =
  | string
  | ArrayBufferLike
  | ArrayBufferView
  | Blob
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string>
  | Request
  | Response
  | URL
  | LazySource;

/** A string is content. Only a `URL` and `fromUrl` fetch. */
export type Source = SourceData | { name: string; data: SourceData; contentType?: string; encoding?: string };

/** Lends the memory that the next chunk would be copied to. */
export type Room = (count: number) => Uint8Array | undefined;

/** One reading of a source, from its start. */
export interface Reading {
  /** The next chunk, lent until the next call, or nothing at the end. `room` may be filled only before returning. */
  read(room?: Room): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  /** Called once, perhaps while a read is pending. */
  close(): unknown;
  /** These overrule what the source knew before it was opened. */
  name?: string;
  size?: number;
  contentType?: string;
  /** The source's own, which overrules the option. */
  encoding?: string;
  /** Opening the source again gives the same bytes. Else they are spooled if a job needs them twice. */
  isRepeatable: boolean;
  /** Its bytes are row frames (js/io/rows), and no file. */
  holdsFrames?: boolean;
  /** Its bytes are JSON in UTF-8 that was made from objects. */
  holdsJson?: boolean;
  /** For a source of known size. It still works after `close`. Without it, a zip is spooled. */
  readAt?: Ranges["readAt"];
  /** Changes when the content does. */
  version?(): string;
  /** Set by the time of the first chunk, if the source is text that was encoded here as UTF-8. */
  text?: { loneSurrogates: number };
}

export interface LazySourceParts {
  name?: string;
  /** Where it came from, without secrets, if that says more than its name. */
  origin?: string;
  /** Its path, if it is a file on disk. */
  path?: string;
  /** It is a folder of these files, and has no bytes of its own. */
  files?: LazySource[];
  /** For the log of the run that opens it, such as what its folder held beside it. */
  notice?: NewEntry;
  /** All that a reading would give, if it is in memory and the reading would say nothing more of it. */
  content?: string | Uint8Array;
  /** The same for a file, if it has no more bytes than this and can be read without waiting. `version` is a reading's. */
  readSmall?(mostBytes: number): { bytes: Uint8Array; version: string } | undefined;
  size?(): number | undefined;
  open(signal: AbortSignal): Reading | Promise<Reading>;
  /** Frees a source that was never opened. */
  discard?(): unknown;
}

/** A source that is opened only when it is read. `fromFile` and `fromUrl` give one. */
export class LazySource {
  readonly parts: LazySourceParts;

  constructor(parts: LazySourceParts) {
    this.parts = parts;
  }

  get name(): string | undefined {
    return this.parts.name;
  }

  /** In bytes, if that is known without opening it. */
  get size(): number | undefined {
    return this.parts.size?.();
  }

  /** Its bytes as they are, like those of a Blob. */
  stream(): ReadableStream<Uint8Array<ArrayBuffer>> {
    const stopping = new AbortController();
    let reading: Reading | undefined;
    const close = async (): Promise<void> => {
      const open = reading;
      reading = undefined;
      await open?.close();
    };
    const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
      try {
        reading ??= await this.parts.open(stopping.signal);
        const chunk = stopping.signal.aborted ? undefined : await reading.read();
        if (chunk) return controller.enqueue(new Uint8Array(chunk));
        controller.close();
      } catch (error) {
        controller.error(error);
      }
      await close();
    };
    return new ReadableStream({ pull, cancel: () => (stopping.abort(), close()) }, { highWaterMark: 0 });
  }
}

/** The most that the core is fed at once: with its output, this stays in the processor's cache. */
export const CHUNK_BYTES = 2 ** 20;
