// "#platform" for browsers and their workers. node.ts has the same exports.
import { readBlob } from "../sources/readings.js";
import type { Overflow } from "../sources/chunks.js";

export { fetchWasm as loadWasm } from "./fetch-wasm.js";

/** A message, because timers are slowed to one a second in a background tab. */
export function nextTurn(): Promise<void> {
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
  return {
    append: (chunk) => void parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>])),
    async *replay() {
      const reading = readBlob(new Blob(parts));
      for (let chunk = await reading.read(); chunk; chunk = await reading.read()) yield chunk;
    },
    close: () => void (parts = []),
  };
}

export function decodeUtf16(bytes: Uint8Array): string {
  return new TextDecoder("utf-16le", { ignoreBOM: true }).decode(bytes);
}

export function decodeAscii(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
