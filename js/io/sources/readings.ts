// Readings of the platform's own kinds of data.
import { isPlainObject } from "../../base/declare.js";
import { CHUNK_BYTES, type Reading } from "./source.js";

type Next = () => Promise<{ done?: boolean; value?: unknown }> | { done?: boolean; value?: unknown };

export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = Object.prototype.toString.call(value).endsWith("ArrayBuffer]");
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

const encoder = new TextEncoder();

/** Chunks of bytes or of text, in any mix. */
function readChunks(next: Next, close: () => unknown, isRepeatable: boolean): Reading {
  const text = { loneSurrogates: 0 };
  let waiting = "";

  /** Encodes a slice of the waiting text, but never half of a surrogate pair whose other half may follow. */
  function encodeSome(isLast: boolean): Uint8Array {
    let end = Math.min(waiting.length, CHUNK_BYTES);
    if (!isLast && /[\uD800-\uDBFF]/.test(waiting.charAt(end - 1))) end--;
    const slice = waiting.slice(0, end).replace(/\p{Surrogate}/gu, () => (text.loneSurrogates++, ""));
    waiting = waiting.slice(end);
    return encoder.encode(slice);
  }

  const reading: Reading = {
    isRepeatable,
    close,
    async read() {
      // Only the first half of a surrogate pair waits for the next chunk.
      if (waiting.length > 1 || /[^\uD800-\uDBFF]/.test(waiting)) return encodeSome(false);
      const { done, value } = await next();
      if (done) return waiting ? encodeSome(true) : undefined;
      if (typeof value === "string") {
        if (value) reading.text = text;
        waiting += value;
        return encodeSome(false);
      }
      const bytes = asBytes(value);
      if (!bytes) throw new TypeError(`a chunk must be bytes or a string, not ${typeof value}`);
      if (waiting) encodeSome(true);
      return bytes;
    },
  };
  return reading;
}

export function readWhole(content: string | Uint8Array): Reading {
  const only = [content].values();
  const reading = readChunks(
    () => only.next(),
    () => {},
    true,
  );
  if (typeof content !== "string") reading.readAt = (offset, length) => content.subarray(offset, offset + length);
  return reading;
}

export function readStream(stream: ReadableStream<unknown>): Reading {
  const reader = stream.getReader();
  return readChunks(
    () => reader.read(),
    () => reader.cancel(),
    false,
  );
}

export function readIterable(iterable: AsyncIterable<unknown>): Reading {
  const iterator = iterable[Symbol.asyncIterator]();
  let isDone = false;
  const next: Next = async () => {
    const result = await iterator.next();
    isDone = result.done === true;
    return result;
  };
  const close = (): unknown => {
    if (isDone) return undefined;
    // A Node stream's iterator takes `return` only after its pending read.
    destroy(iterable);
    return iterator.return?.();
  };
  return readChunks(next, close, false);
}

const ignore = (): void => {};

/**
 * A Node stream that fails while nobody listens ends the process, and one may wait long for its turn. It keeps its
 * error for whoever reads it. Streams are looked for in arrays and objects too, as deep as any option holds one.
 */
export function holdErrors(value: unknown, depth = 4): void {
  if (typeof value !== "object" || value === null) return;
  if (Symbol.asyncIterator in value) (value as Partial<NodeJS.EventEmitter>).on?.("error", ignore);
  else if (depth > 0 && (Array.isArray(value) || isPlainObject(value)))
    for (const part of Object.values(value)) holdErrors(part, depth - 1);
}

/** Ends a Node stream. */
export function destroy(iterable: object): void {
  if ("destroy" in iterable && typeof iterable.destroy === "function") iterable.destroy();
}

/** jsdom's Blob has no `arrayBuffer`. */
function contentOf(blob: Blob): Promise<ArrayBuffer> {
  if (typeof blob.arrayBuffer === "function") return blob.arrayBuffer();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as ArrayBuffer));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsArrayBuffer(blob);
  });
}

export async function readSlice(blob: Blob, offset: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await contentOf(blob.slice(offset, offset + length)));
}

export const SLICE_BYTES = 4 * CHUNK_BYTES;

/** Reads a Blob from `offset` on, one slice ahead. */
export function readSlices(blob: Blob, offset = 0): Reading {
  const fetchNext = (): Promise<ArrayBuffer> | undefined => {
    const pending = offset < blob.size ? contentOf(blob.slice(offset, (offset += SLICE_BYTES))) : undefined;
    pending?.catch(() => {});
    return pending;
  };
  let ahead = fetchNext();
  return {
    isRepeatable: true,
    contentType: blob.type,
    readAt: (start, length) => readSlice(blob, start, length),
    close() {},
    async read() {
      const buffer = await ahead;
      ahead = fetchNext();
      return buffer && new Uint8Array(buffer);
    },
  };
}

/** Closing may wait on a stalled stream, and its failure changes nothing. */
export function quietly(close: () => unknown): void {
  new Promise((resolve) => resolve(close())).catch(() => {});
}
