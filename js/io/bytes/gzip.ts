import { inflate } from "#platform";
import { RowtreeError } from "../../base/errors.js";
import { type Chunks, type Slices, startsWith } from "../sources/chunks.js";
import { CHUNK_BYTES } from "../sources/source.js";

/** Deflate expands a thousand times at most, and all that one slice gives is held. */
const SLICE_BYTES = 2 ** 15;

export function isGzip(head: Uint8Array): boolean {
  return startsWith(head, [0x1f, 0x8b]);
}

async function* ownedSlices(chunks: Chunks): Slices {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) yield new Uint8Array(chunk.subarray(at, at + SLICE_BYTES));
  }
}

function refuse(failure: unknown): never {
  const cause = "the gzip data is damaged, cut short or joined from several files";
  throw new RowtreeError({ code: "SOURCE_FORMAT", cause }, { cause: failure });
}

/** The stream gives small pieces, and each chunk costs a job the same fixed time, so they are gathered. */
export async function* gunzip(chunks: Chunks): Chunks {
  const gathered = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  for await (const piece of inflate(ownedSlices(chunks), refuse)) {
    if (length + piece.length > gathered.length) {
      yield gathered.subarray(0, length);
      length = 0;
    }
    if (piece.length > gathered.length) {
      yield piece;
    } else {
      gathered.set(piece, length);
      length += piece.length;
    }
  }
  yield gathered.subarray(0, length);
}
