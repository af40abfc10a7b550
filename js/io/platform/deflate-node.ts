// "#deflate" for Node, whose zlib takes half the time of its CompressionStream. deflate-web.ts has the same exports.
import { constants, crc32, deflateRawSync, gunzipSync } from "node:zlib";
import { type Chunks, concatBytes } from "../sources/chunks.js";

const LAST_BLOCK = Uint8Array.of(3, 0);

/** For a small file, which a stream would cost ten times its unpacking. `chunks` are not lent. */
export async function* gunzipAtOnce(chunks: Chunks, mostBytes: number): Chunks {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const room = mostBytes + constants.Z_MIN_CHUNK;
  yield gunzipSync(concatBytes(parts), { chunkSize: room, maxOutputLength: room });
}

/** Gives a raw deflate stream, and returns the CRC-32 of what went in. */
export async function* deflate(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, number> {
  let checksum = 0;
  for await (const chunk of chunks) {
    if (chunk.length === 0) continue;
    checksum = crc32(chunk, checksum);
    // Flushed blocks can be joined, so a lent chunk needs no copy. The usual level takes 2.5 times as long to save 12%.
    yield deflateRawSync(chunk, { level: 1, finishFlush: constants.Z_SYNC_FLUSH });
  }
  yield LAST_BLOCK;
  return checksum;
}
