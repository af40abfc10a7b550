// "#deflate" for Node, whose zlib takes half the time of its CompressionStream. deflate-web.ts has the same exports.
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { constants, crc32, createGunzip, deflateRaw, deflateRawSync, gunzipSync } from "node:zlib";
import { type Chunks, concatBytes } from "../sources/chunks.js";
import { CHUNK_BYTES } from "../sources/source.js";

const LAST_BLOCK = Uint8Array.of(3, 0);
/** Flushed blocks can be joined, so chunks are packed one by one. The usual level takes 2.5 times as long to save 12%. */
const FLUSHED = { level: 1, flush: constants.Z_SYNC_FLUSH, finishFlush: constants.Z_SYNC_FLUSH };
/** A smaller chunk is packed sooner than the thread pool would answer. */
const LEAST_BYTES_ASIDE = 2 ** 16;
const MOST_CHUNKS_ASIDE = 1;

/** For a small file, which a stream would cost ten times its unpacking. `chunks` are not lent. */
export async function* gunzipAtOnce(chunks: Chunks, mostBytes: number): Chunks {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const room = mostBytes + constants.Z_MIN_CHUNK;
  yield gunzipSync(concatBytes(parts), { chunkSize: room, maxOutputLength: room });
}

/** For a large file. The thread pool unpacks each chunk while the one before it is read. `chunks` are not lent. */
export async function* gunzipAhead(chunks: Chunks): Chunks {
  // A failure on either side reaches the reader through the stream.
  yield* pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES / 2 }), () => {}) as AsyncIterable<Uint8Array>;
}

/** It gives its failure when it is awaited, and not before. */
function deflateAside(chunk: Uint8Array): Promise<Uint8Array> {
  const packing = promisify(deflateRaw)(chunk, { ...FLUSHED, chunkSize: chunk.length >>> 2 });
  packing.catch(() => {});
  return packing;
}

/** Gives a raw deflate stream, and returns the CRC-32 of what went in. The thread pool packs large chunks. */
export async function* deflate(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, number> {
  let checksum = 0;
  const packing: (Uint8Array | Promise<Uint8Array>)[] = [];
  // The chunks are lent. Their copies take turns in a few buffers, since each new one would cost its page faults.
  const rooms: Uint8Array[] = [];
  const copyOf = (chunk: Uint8Array): Uint8Array => {
    const spare = rooms.length > MOST_CHUNKS_ASIDE ? rooms.shift() : undefined;
    const room = spare && spare.length >= chunk.length ? spare : new Uint8Array(2 * chunk.length);
    rooms.push(room);
    room.set(chunk);
    return room.subarray(0, chunk.length);
  };
  for await (const chunk of chunks) {
    if (chunk.length === 0) continue;
    checksum = crc32(chunk, checksum);
    packing.push(chunk.length < LEAST_BYTES_ASIDE ? deflateRawSync(chunk, FLUSHED) : deflateAside(copyOf(chunk)));
    if (packing.length > MOST_CHUNKS_ASIDE) yield await packing.shift()!;
  }
  for (const packed of packing) yield await packed;
  yield LAST_BLOCK;
  return checksum;
}
