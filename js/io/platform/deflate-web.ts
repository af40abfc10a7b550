// "#deflate" for browsers. deflate-node.ts has the same exports.
import { type Chunks, concatBytes, viewOf } from "../sources/chunks.js";

const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;

/** Browsers unpack only as a stream. */
export const gunzipAtOnce: ((chunks: Chunks, mostBytes: number) => Chunks) | undefined = undefined;

/** Nor do they have a thread pool. */
export const gunzipAhead: ((chunks: Chunks) => Chunks) | undefined = undefined;

/** gzip is raw deflate between a header and a trailer, and the trailer holds the CRC-32 that a zip needs. */
export async function* deflate(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, number> {
  const { readable, writable } = new CompressionStream("gzip");
  const writer = writable.getWriter();
  let parts: Uint8Array[] = [];
  const collecting = readable.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  let start = GZIP_HEADER_BYTES;

  /** What has come so far, without the bytes that may be the trailer. */
  function take(): Uint8Array {
    const bytes = concatBytes(parts);
    const end = bytes.length - GZIP_TRAILER_BYTES;
    if (end < start) return new Uint8Array();
    parts = [bytes.slice(end)];
    const taken = bytes.subarray(start, end);
    start = 0;
    return taken;
  }

  for await (const chunk of chunks) {
    await writer.write(new Uint8Array(chunk));
    yield take();
  }
  await writer.close();
  await collecting;
  yield take();
  return viewOf(concatBytes(parts)).getUint32(0, true);
}
