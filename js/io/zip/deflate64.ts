// Deflate64, which Windows Explorer writes for large files. No platform unpacks it, so zip.js's own code is loaded.
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Chunks, Ranges } from "../sources/chunks.js";

const directories = new WeakMap<Ranges, Promise<Map<number, FileEntry>>>();

async function entriesByOffset(zip: Ranges): Promise<Map<number, FileEntry>> {
  const readUint8Array = async (at: number, length: number): Promise<Uint8Array> => zip.readAt(at, length);
  const reader = Object.assign(new Reader(zip), { size: zip.size, readUint8Array });
  const entries = await new ZipReader(reader, { filenameValidation: "tolerant" }).getEntries();
  return new Map(entries.flatMap((entry) => (entry.directory ? [] : [[entry.offset, entry] as const])));
}

/** The bytes of the entry whose local header lies at `offset`. Their checksum is tested at the end. */
export async function* inflate64(zip: Ranges, offset: number): Chunks {
  if (!directories.has(zip)) directories.set(zip, entriesByOffset(zip));
  const entry = (await directories.get(zip)!).get(offset)!;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writing = entry.getData(writable, { useWebWorkers: false, checkCrc32: true });
  const reader = readable.getReader();
  // A failure before the first byte leaves the stream open.
  writing.catch(() => reader.cancel().catch(() => {}));
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await writing;
  } finally {
    await reader.cancel().catch(() => {});
  }
}
