// "#platform" for browsers and their workers. node.ts has the same exports.
import { readBlob, readSlice } from "../sources/readings.js";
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

/** Browsers keep large Blobs on disk. */
export function createOverflow(): Overflow {
  let parts: Blob[] = [];
  const whole = (): Blob => (parts.length === 1 ? parts : (parts = [new Blob(parts)]))[0] as Blob;
  return {
    append: (chunk) => void parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>])),
    async *replay() {
      const reading = readBlob(whole());
      for (let chunk = await reading.read(); chunk; chunk = await reading.read()) yield chunk;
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
