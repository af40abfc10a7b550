// Outputs that are written side by side, put one after another as a zip needs them.
import { Spool } from "../bytes/spool.js";
import { type Chunks, concatBytes } from "../sources/chunks.js";
import { CHUNK_BYTES } from "../sources/source.js";

/** Part of a named output. Its bytes are lent. */
export interface Piece {
  name: string;
  bytes: Uint8Array;
  isLast: boolean;
}

export interface Output {
  name: string;
  /** Lent. They must be read to their end before the next output is asked for. */
  chunks: Chunks;
}

/** An output whose turn has not come. */
interface Waiting {
  name: string;
  extents: [offset: number, length: number][];
  isComplete: boolean;
}

/** Small extents are joined, because they would be compressed one by one. */
async function* replay(spool: Spool, { extents }: Waiting): Chunks {
  let parts: Uint8Array[] = [];
  let gathered = 0;
  for (const [at, [offset, length]] of extents.entries()) {
    parts.push(await spool.readAt(offset, length));
    gathered += length;
    if (gathered < CHUNK_BYTES / 4 && at < extents.length - 1) continue;
    yield parts.length > 1 ? concatBytes(parts) : (parts[0] as Uint8Array);
    [parts, gathered] = [[], 0];
  }
}

/** In the order of their first pieces. The one whose turn it is passes straight through, and the others share a spool. */
export async function* inTurn(pieces: AsyncIterable<Piece>): AsyncGenerator<Output, void> {
  const source = pieces[Symbol.asyncIterator]();
  const spool = new Spool();
  const queue: Waiting[] = [];
  const open = new Map<string, Waiting>();

  function hold({ name, bytes, isLast }: Piece): void {
    let output = open.get(name);
    if (!output) queue.push((output = { name, extents: [], isComplete: false }));
    output.extents.push([spool.size, bytes.length]);
    spool.append(bytes);
    output.isComplete = isLast;
    if (isLast) open.delete(name);
    else open.set(name, output);
  }

  async function* rest(name: string): Chunks {
    open.delete(name);
    for (let next = await source.next(); !next.done; next = await source.next()) {
      if (next.value.name !== name) {
        hold(next.value);
        continue;
      }
      yield next.value.bytes;
      if (next.value.isLast) return;
    }
  }

  async function* fresh({ name, bytes, isLast }: Piece): Chunks {
    yield bytes;
    if (!isLast) yield* rest(name);
  }

  async function* resumed(output: Waiting): Chunks {
    yield* replay(spool, output);
    if (!output.isComplete) yield* rest(output.name);
  }

  try {
    for (;;) {
      // The queue may grow meanwhile.
      for (const output of queue) yield { name: output.name, chunks: resumed(output) };
      queue.length = 0;
      const next = await source.next();
      if (next.done) return;
      yield { name: next.value.name, chunks: fresh(next.value) };
    }
  } finally {
    spool.close();
    await source.return?.();
  }
}
