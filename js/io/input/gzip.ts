import { messageOf, RowtreeError } from "../../base/errors.js";
import { type Chunks, startsWith } from "../sources/chunks.js";
import { CHUNK_BYTES } from "../sources/source.js";

/** Deflate expands a thousand times at most, and DecompressionStream holds all that one write gives. */
const SLICE_BYTES = 2 ** 14;

export function isGzip(head: Uint8Array): boolean {
  return startsWith(head, 0x1f, 0x8b);
}

async function* ownedSlices(chunks: Chunks): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) yield new Uint8Array(chunk.subarray(at, at + SLICE_BYTES));
  }
}

function refuse(failure: unknown): never {
  const detail = messageOf((Object(failure) as Error).cause ?? failure);
  const cause = `the gzip data is damaged, cut short or joined from several files (${detail})`;
  throw new RowtreeError({ code: "SOURCE_FORMAT", cause }, { cause: failure });
}

/** Writes more only when nothing is left to read: the stream's own backpressure lets hundreds of megabytes pile up. */
async function* inflate(chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  const slices = ownedSlices(chunks);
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

/** The stream gives small pieces, and each chunk costs a job the same fixed time, so they are gathered. */
export async function* gunzip(chunks: Chunks): Chunks {
  const gathered = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  for await (const piece of inflate(chunks)) {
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
