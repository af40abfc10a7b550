// "#platform" for browsers and their workers. node.ts has the same exports.
import { quietly, readSlice, readSlices, SLICE_BYTES } from "../sources/readings.js";
import { CHUNK_BYTES, type Reading } from "../sources/source.js";
import type { Chunks, Overflow, Slices } from "../sources/chunks.js";

export { fetchWasm as loadWasm } from "./fetch-wasm.js";

/** A message, because timers are slowed to one a second in a background tab. */
export function nextTurn(): Promise<void> {
  // workerd may have none.
  if (typeof MessageChannel === "undefined") return new Promise((resolve) => setTimeout(resolve));
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

/**
 * A browser lets 100 MB of used slices pile up, so a large Blob's stream fills one buffer again and again. Slices take
 * over for the end, since only they notice that a file has changed, and where the stream fails, as it does in Safari.
 */
export function readBlob(blob: Blob): Reading {
  if (blob.size <= SLICE_BYTES) return readSlices(blob);
  let reader: ReadableStreamBYOBReader | undefined;
  let slices: Reading | undefined;
  let buffer = new ArrayBuffer(CHUNK_BYTES);
  let offset = 0;
  const readRest = () => (slices ??= readSlices(blob, offset)).read();
  async function fill(): Promise<Uint8Array> {
    reader ??= blob.stream().getReader({ mode: "byob" });
    for (let length = 0; length < CHUNK_BYTES;) {
      const { done, value } = await reader.read(new Uint8Array(buffer, length));
      if (done) throw new Error("the stream ended early");
      buffer = value.buffer;
      length += value.length;
    }
    offset += CHUNK_BYTES;
    return new Uint8Array(buffer);
  }
  return {
    isRepeatable: true,
    contentType: blob.type,
    readAt: (start, length) => readSlice(blob, start, length),
    close: () => reader?.cancel(),
    read: () => (slices || blob.size - offset <= SLICE_BYTES ? readRest() : fill().catch(readRest)),
  };
}

/** Browsers keep large Blobs on disk. */
export function createOverflow(): Overflow {
  let parts: Blob[] = [];
  const whole = (): Blob => (parts.length === 1 ? parts : (parts = [new Blob(parts)]))[0] as Blob;
  return {
    append: (chunk) => void parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>])),
    async *replay() {
      const reading = readBlob(whole());
      try {
        for (let chunk = await reading.read(); chunk; chunk = await reading.read()) yield chunk;
      } finally {
        quietly(() => reading.close());
      }
    },
    readAt: (offset, length) => readSlice(whole(), offset, length),
    close: () => void (parts = []),
  };
}

/** Writes more only when nothing is left to read: the stream's own backpressure lets hundreds of megabytes pile up. */
export async function* inflate(slices: Slices, refuse: (failure: unknown) => never): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  /** Settles when the stream can take another slice. After the last there is only output to wait for. */
  let writing: Promise<void> | undefined = Promise.resolve();
  let output = reader.read();
  try {
    for (;;) {
      // Where both have settled, the first wins.
      const result = await (writing ? Promise.race([output, writing]) : output).catch(refuse);
      if (!result) {
        const next = await slices.next();
        writing = next.done ? undefined : writer.write(next.value);
        // A failure to close fails the read too.
        if (next.done) writer.close().catch(() => {});
      } else {
        if (result.done && !(await slices.next()).done) refuse(new Error("more bytes follow its end"));
        if (result.done) return;
        yield result.value;
        output = reader.read();
      }
    }
  } finally {
    output.catch(() => {});
    reader.cancel().catch(() => {});
  }
}

export function loadTextDecoder(): Promise<typeof TextDecoder> {
  return Promise.resolve(TextDecoder);
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function decodeUtf16(bytes: Uint8Array): string {
  return new TextDecoder("utf-16le", { ignoreBOM: true }).decode(bytes);
}

export function decodeAscii(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
