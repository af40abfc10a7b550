// How a result reaches its file: in few writes, and compressed if the name ends in .gz.
import type { PendingFile } from "./pending-file.js";

export interface Writer {
  /** The bytes are lent until it has settled. */
  write: (bytes: Uint8Array) => unknown;
  end: () => unknown;
}

const GATHERED_BYTES = 2 ** 16;

/** Each of many small inputs gives a small chunk, and a write costs more than converting that. */
function gathering(file: PendingFile): Writer {
  const gathered = Buffer.allocUnsafe(GATHERED_BYTES);
  let length = 0;
  const end = (): void => {
    file.write(gathered.subarray(0, length));
    length = 0;
  };
  const write = (bytes: Uint8Array): void => {
    if (length + bytes.length > GATHERED_BYTES) end();
    if (bytes.length > GATHERED_BYTES) return file.write(bytes);
    gathered.set(bytes, length);
    length += bytes.length;
  };
  return { write, end };
}

/** Writes to `file`, which was opened as `path`. */
export async function writerTo(file: PendingFile, path: string): Promise<Writer> {
  if (!/\.gz$/i.test(path)) return file.isStream ? { write: (bytes) => file.write(bytes), end() {} } : gathering(file);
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
