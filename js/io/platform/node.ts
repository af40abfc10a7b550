// "#platform" for Node. web.ts has the same exports.
import { readFileSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fetchWasm } from "./fetch-wasm.js";
import { Descriptor, systemError, uniqueTag } from "../node/descriptor.js";
import { CHUNK_BYTES } from "../sources/source.js";
import type { Chunks, Overflow, Slices } from "../sources/chunks.js";

// Node's streams of a Blob take twice as long as its slices.
export { readSlices as readBlob } from "../sources/readings.js";

export async function loadWasm(url: string | URL): Promise<BufferSource> {
  if (/^(https?|data|blob):/.test(String(url))) return fetchWasm(url);
  return readFileSync(String(url).startsWith("file:") ? new URL(url) : url);
}

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Node's own departs from the WHATWG standard, and garbles Korean and Hong Kong characters. */
export async function loadTextDecoder(): Promise<typeof TextDecoder> {
  return (await import("@exodus/bytes/encoding.js")).TextDecoder;
}

function spooling<Value>(action: () => Value): Value {
  try {
    return action();
  } catch (cause) {
    throw systemError("SOURCE_SPOOL", `cannot keep a copy of the stream in ${tmpdir()} for the second pass`, cause);
  }
}

/** A private file that has no name from the start, so that not even a kill leaves it behind. */
export function createOverflow(): Overflow {
  const path = join(tmpdir(), `rowtree-${uniqueTag()}`);
  const file = spooling(() => new Descriptor(path, "wx+", 0o600));
  spooling(() => unlinkSync(path));
  return {
    append: (chunk) => spooling(() => file.write(chunk)),
    async *replay() {
      const buffer = new Uint8Array(CHUNK_BYTES);
      for (let offset = 0, chunk; (chunk = file.read(buffer, offset)); offset += chunk.length) yield chunk;
    },
    readAt: (offset, length) => file.readAt(offset, length),
    close: () => file.close(),
  };
}

/** zlib ends without a word at a zero byte after a member. Unlike DecompressionStream, it tells how far it read. */
export async function* inflate(slices: Slices, refuse: (failure: unknown) => never): Chunks {
  const gunzip = (await import("node:zlib")).createGunzip({ chunkSize: 2 ** 19 });
  const pieces: Uint8Array[] = [];
  let settle: (failure?: Error | null) => void = () => {};
  gunzip.on("data", (piece: Uint8Array) => pieces.push(piece)).on("error", (failure) => settle(failure));
  const step = (start: () => void): Promise<unknown> => new Promise((resolve) => ((settle = resolve), start()));
  let hasEnded = false;
  try {
    for await (const slice of slices) {
      const before = gunzip.bytesWritten;
      const writing = hasEnded ? undefined : step(() => gunzip.write(slice, settle));
      yield* pieces.splice(0);
      const failure = await writing;
      if (failure) refuse(failure);
      const unread = slice.subarray(gunzip.bytesWritten - before);
      if (unread.some((byte) => byte !== 0)) refuse(new Error("more bytes follow its end"));
      hasEnded ||= unread.length > 0;
    }
    const failure = !gunzip.readableEnded && (await step(() => gunzip.on("end", settle).end()));
    if (failure) refuse(failure);
    yield* pieces;
  } finally {
    gunzip.destroy();
  }
}

/** A short text goes into a pool, where a TextEncoder would allocate a buffer for it. */
export function encodeUtf8(text: string): Uint8Array {
  return Buffer.from(text);
}

/** Four times as fast as a TextDecoder, which goes through ICU. */
export function decodeUtf16(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf16le");
}

/** A plain copy, where a TextDecoder would check the bytes first. */
export function decodeAscii(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}
