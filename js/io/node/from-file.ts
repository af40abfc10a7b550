import { closeSync, createReadStream, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RowtreeError } from "../../base/errors.js";
import { holdErrors, readIterable } from "../sources/readings.js";
import { CHUNK_BYTES, LazySource, type LazySourceParts, type Reading } from "../sources/source.js";
import { Descriptor, systemError } from "./descriptor.js";

function versionOf({ ino, size, mtimeMs }: Stats): string {
  // A template would keep each of its pieces as a string of its own.
  return [ino, size, mtimeMs].join();
}

/** Opens the file each time, because a zip's members outlive its reading, and nobody closes them all. */
function readAt(path: string, first: Stats, offset: number, length: number): Uint8Array {
  const file = new Descriptor(path, "r");
  try {
    if (versionOf(fstatSync(file.fd)) === versionOf(first))
      return file.readAt(offset, Math.max(Math.min(length, first.size - offset), 0));
    throw new RowtreeError({ code: "SOURCE_CHANGED", cause: "the file changed while it was read" });
  } finally {
    file.close();
  }
}

/** Of the file that was closed last. One for each of many files would pile up faster than they are collected. */
let spareBuffer: Uint8Array | undefined;

function open(path: string): Reading {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error("it is a folder");
  // A pipe or a device can keep a read waiting, and gives its bytes only once.
  if (!stats.isFile()) return readIterable(createReadStream(path, { highWaterMark: CHUNK_BYTES }));
  const file = new Descriptor(path, "r");
  // A large block starts 16 bytes into a page, and on some AMD processors the kernel copies four times slower to there.
  const buffer = spareBuffer ?? Buffer.allocUnsafeSlow(CHUNK_BYTES + 48).subarray(48);
  spareBuffer = undefined;
  const chunkBytes = Math.min(Math.max(stats.size, 4096), CHUNK_BYTES);
  let offset = 0;
  return {
    isRepeatable: true,
    size: stats.size,
    read(room) {
      const chunk = file.read(room?.(chunkBytes) ?? buffer, offset);
      offset += chunk?.length ?? 0;
      return chunk;
    },
    readAt: (start, length) => readAt(path, stats, start, length),
    version: () => versionOf(fstatSync(file.fd)),
    close() {
      file.close();
      spareBuffer = buffer;
    },
  };
}

interface FileParts extends LazySourceParts {
  path: string;
  /** The path as it was given, for messages. */
  shownPath: string | undefined;
  /** It is known to be no pipe or device. */
  isRegular: boolean;
}

/** Nothing for what is no regular file. Opening it will say why, if that is an error. */
function statsOfFile(path: string): Stats | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** A run may have 100,000 files, so they share these. */
const FILE_METHODS: Pick<FileParts, "size" | "open" | "readSmall"> & ThisType<FileParts> = {
  size() {
    return statsOfFile(this.path)?.size;
  },
  open() {
    try {
      return open(this.path);
    } catch (cause) {
      throw systemError("SOURCE_READ", "cannot read it", cause, this.shownPath ?? relative(".", this.path));
    }
  },
  readSmall(mostBytes) {
    // Opening a pipe would wait for its writer.
    this.isRegular ||= statsOfFile(this.path) !== undefined;
    if (!this.isRegular) return undefined;
    let fd: number | undefined;
    try {
      const stats = fstatSync((fd = openSync(this.path, "r")));
      if (stats.size > mostBytes) return undefined;
      // One byte more shows a file that has grown, or whose size says nothing, as in /proc.
      const buffer = Buffer.allocUnsafe(stats.size + 1);
      const count = readSync(fd, buffer, 0, buffer.length, 0);
      return count === stats.size ? { bytes: buffer.subarray(0, count), version: versionOf(stats) } : undefined;
    } catch {
      return undefined;
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  },
};

/** Makes a source of a file. It is opened when it is read, and again for a second pass. */
export function fromFile(location: string | URL): LazySource {
  const shownPath = typeof location === "string" ? location : fileURLToPath(location);
  const path = resolve(shownPath);
  return fileAt(path, basename(path), false, shownPath);
}

/** `path` is absolute. */
export function fileAt(path: string, name: string, isRegular: boolean, shownPath?: string): LazySource {
  const { size, open: openFile, readSmall } = FILE_METHODS;
  const parts: FileParts = { name, path, shownPath, isRegular, size, open: openFile, readSmall };
  return new LazySource(parts);
}

let wasStdinRead = false;

/** `process.stdin` alone would read a folder as empty, and miss a change to a file. */
export function fromStdin(): LazySource {
  return new LazySource({
    open() {
      const stats = fstatSync(0);
      if (stats.isDirectory()) throw new Error("standard input is a folder");
      if (wasStdinRead) throw new Error("standard input has already been read");
      wasStdinRead = true;
      holdErrors(process.stdin);
      const reading = readIterable(process.stdin);
      return Object.assign(reading, stats.isFile() && { version: () => versionOf(fstatSync(0)) });
    },
  });
}
