// An output whose name ends in .gz is compressed.
import type { PendingFile } from "./pending-file.js";

export interface Writer {
  /** The bytes are lent until it has settled. */
  write: (bytes: Uint8Array) => unknown;
  end: () => unknown;
}

/** Writes to `file`, which was opened as `path`. */
export async function writerTo(file: PendingFile, path: string): Promise<Writer> {
  if (!/\.gz$/i.test(path)) return { write: (bytes) => file.write(bytes), end() {} };
  const gzip = (await import("node:zlib")).createGzip({ chunkSize: 2 ** 18 });
  const pieces: Uint8Array[] = [];
  gzip.on("data", (piece: Uint8Array) => pieces.push(piece));
  const after = async (step: (done: () => void) => void): Promise<void> => {
    await new Promise<void>((done) => step(done));
    for (const piece of pieces.splice(0)) file.write(piece);
  };
  return {
    write: (bytes) => after((done) => gzip.write(bytes, done)),
    end: () => after((done) => gzip.on("end", done).end()),
  };
}
