// One member's bytes. zip.js would spend a millisecond on streams for each, so they go to the platform's gunzip
// instead, framed as a gzip file: that also has it check the size and the CRC-32.
import { gunzipAhead, gunzipAtOnce } from "#deflate";
import { messageOf, RowtreeError } from "../../base/errors.js";
import { gunzip } from "../bytes/gzip.js";
import { type Chunks, type Ranges, viewOf } from "../sources/chunks.js";
import { CHUNK_BYTES } from "../sources/source.js";
import { LOCAL_HEADER, Method, record } from "./record.js";

/** A file in a zip, as its directory lists it. */
export interface Member {
  name: string;
  size: number;
  packedSize: number;
  /** Of its local header. */
  offset: number;
  method: number;
  crc32: number;
  isEncrypted: boolean;
}

const LOCAL_HEADER_BYTES = 30;
/** Room for the local header with its name, so that one read is enough for most small members. */
const USUAL_HEADER_BYTES = 512;
const LARGEST_STORED_BLOCK = 0xffff;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, Method.deflated, 0, 0, 0, 0, 0, 0, 0);

function damaged(how: string, cause?: unknown): RowtreeError {
  return new RowtreeError({ code: "ZIP_DAMAGED", cause: `this zip entry is damaged: ${how}` }, { cause });
}

async function* packedChunks(zip: Ranges, { offset, packedSize }: Member): Chunks {
  const first = await zip.readAt(offset, Math.min(USUAL_HEADER_BYTES + packedSize, CHUNK_BYTES));
  const header = viewOf(first);
  if (first.length < LOCAL_HEADER_BYTES || header.getUint32(0, true) !== LOCAL_HEADER)
    throw damaged("it is not where the directory says");
  const start = LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  const end = start + packedSize;
  if (offset + end > zip.size) throw damaged("it is cut short");
  yield first.subarray(start, end);
  for (let at = Math.max(start, first.length); at < end; at += CHUNK_BYTES)
    yield await zip.readAt(offset + at, Math.min(end - at, CHUNK_BYTES));
}

/** Bytes that were not compressed, as deflate's "stored" blocks (RFC 1951, 3.2.4). */
async function* asStoredBlocks(chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += LARGEST_STORED_BLOCK) {
      const block = chunk.subarray(at, at + LARGEST_STORED_BLOCK);
      yield record([1, 0], [2, block.length], [2, ~block.length]);
      yield block;
    }
  }
  yield record([1, 1], [2, 0], [2, ~0]);
}

export async function* unpack(zip: Ranges, member: Member): Chunks {
  const { size, packedSize, method, crc32 } = member;
  let readFailure: unknown;
  async function* framed(): Chunks {
    const packed = packedChunks(zip, member);
    try {
      yield GZIP_HEADER;
      yield* method === Method.stored || packedSize === 0 ? asStoredBlocks(packed) : packed;
      yield record([4, crc32], [4, size]);
    } catch (error) {
      readFailure = error;
      throw error;
    }
  }
  let left = size;
  try {
    const isSmall = Math.max(size, packedSize) <= CHUNK_BYTES;
    const usual = (): Chunks =>
      isSmall && gunzipAtOnce ? gunzipAtOnce(framed(), size) : (gunzipAhead ?? gunzip)(framed());
    const chunks =
      method === Method.deflated64 ? (await import("./deflate64.js")).inflate64(zip, member.offset) : usual();
    for await (const chunk of chunks) {
      left -= chunk.length;
      // The limit on expansion was applied to the listed size.
      if (left < 0) throw new Error("it is larger");
      yield chunk;
    }
    if (left > 0) throw new Error("it is smaller");
  } catch (error) {
    const cause = error instanceof RowtreeError ? error.cause : error;
    throw readFailure ?? damaged(`it does not unpack to its listed size and checksum (${messageOf(cause)})`, cause);
  }
}
