// An open file. Its calls are synchronous: a chunk from the page cache costs less than a trip to the thread pool.
import { closeSync, openSync, readSync, writeSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { messageOf, RowtreeError } from "../../base/errors.js";

/** Closes the files of conversions that were dropped half read. */
const leftOpen = new FinalizationRegistry<number>((fd) => closeSync(fd));

export class Descriptor {
  readonly fd: number;

  constructor(path: string, flags: string, mode?: number) {
    this.fd = openSync(path, flags, mode);
    leftOpen.register(this, this.fd, this);
  }

  /** The part of `buffer` that was filled, or nothing at the end of the file. */
  read(buffer: Uint8Array, offset: number): Uint8Array | undefined {
    const count = readSync(this.fd, buffer, 0, buffer.length, offset);
    return count > 0 ? buffer.subarray(0, count) : undefined;
  }

  /** A copy, which is shorter only at the end of the file. */
  readAt(offset: number, length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    let filled = 0;
    for (let part; filled < length && (part = this.read(bytes.subarray(filled), offset + filled));)
      filled += part.length;
    return bytes.subarray(0, filled);
  }

  write(bytes: Uint8Array): void {
    writeAll(this.fd, bytes);
  }

  /** Safe to call again. */
  close(): void {
    if (leftOpen.unregister(this)) closeSync(this.fd);
  }
}

/** Without `offset`, it writes where the descriptor stands. */
export function writeAll(fd: number, bytes: Uint8Array, offset?: number): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(fd, bytes, written, bytes.length - written, offset === undefined ? null : offset + written);
    } catch (error) {
      // An inherited pipe may be one that does not block when it is full.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Part of a file name that no other process chooses. Files are opened exclusively, so it need not be secret. */
export function uniqueTag(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2)}`;
}

/** "cannot write it: no space left on device", without Node's repetition of the call and the path. */
export function systemError(code: string, action: string, cause: unknown, file?: string): RowtreeError {
  if (cause instanceof RowtreeError) return cause;
  const text = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(cause);
  return new RowtreeError({ code, cause: `${action}: ${text}`, file }, { cause });
}
