import { createReadStream, fstatSync, type Stats, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RowtreeError } from "../../base/errors.js";
import { adaptSource } from "../adapt.js";
import { readIterable } from "../sources/readings.js";
import { CHUNK_BYTES, LazySource, type Reading } from "../sources/source.js";
import { Descriptor, systemError } from "./descriptor.js";

function versionOf(fd: number): string {
  const { ino, size, mtimeNs } = fstatSync(fd, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

/** Opens the file each time, because a zip's members outlive its reading, and nobody closes them all. */
function readAt(path: string, first: Stats, offset: number, length: number): Uint8Array {
  const file = new Descriptor(path, "r");
  try {
    const { ino, size, mtimeMs } = fstatSync(file.fd);
    if (ino === first.ino && size === first.size && mtimeMs === first.mtimeMs)
      return file.readAt(offset, Math.max(Math.min(length, size - offset), 0));
    throw new RowtreeError({ code: "SOURCE_CHANGED", cause: "the file changed while it was read" });
  } finally {
    file.close();
  }
}

function open(path: string): Reading {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error("it is a folder");
  // A pipe or a device can keep a read waiting, and gives its bytes only once.
  if (!stats.isFile()) return readIterable(createReadStream(path, { highWaterMark: CHUNK_BYTES }));
  const file = new Descriptor(path, "r");
  // A large block starts 16 bytes into a page, and on some AMD processors the kernel copies four times slower to there.
  const buffer = Buffer.allocUnsafeSlow(Math.min(Math.max(stats.size, 4096), CHUNK_BYTES) + 48).subarray(48);
  let offset = 0;
  return {
    isRepeatable: true,
    size: stats.size,
    read(room) {
      const chunk = file.read(room?.(buffer.length) ?? buffer, offset);
      offset += chunk?.length ?? 0;
      return chunk;
    },
    readAt: (start, length) => readAt(path, stats, start, length),
    version: () => versionOf(file.fd),
    close: () => file.close(),
  };
}

/** A file as a Source. It is opened when it is read, and again for a second pass. */
export function fromFile(location: string | URL): LazySource {
  const given = typeof location === "string" ? location : fileURLToPath(location);
  const path = resolve(given);
  return new LazySource({
    name: basename(path),
    path,
    size() {
      try {
        const stats = statSync(path);
        return stats.isFile() ? stats.size : undefined;
      } catch {
        // Opening it will say why.
        return undefined;
      }
    },
    open() {
      try {
        return open(path);
      } catch (cause) {
        throw systemError("SOURCE_READ", "cannot read it", cause, given);
      }
    },
  });
}

/** `process.stdin` alone would read a folder as empty, and miss a change to a file. */
export function fromStdin(): LazySource {
  return new LazySource({
    async open(signal) {
      const stats = fstatSync(0);
      if (stats.isDirectory()) throw new Error("standard input is a folder");
      const reading = await adaptSource(process.stdin).open(signal);
      return Object.assign(reading, stats.isFile() && { version: () => versionOf(0) });
    },
  });
}
