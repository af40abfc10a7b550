// Looking at the start of a stream of lent chunks without losing it.

export type Chunks = AsyncGenerator<Uint8Array, void>;
/** Chunks that are the reader's to keep. */
export type Slices = AsyncGenerator<Uint8Array<ArrayBuffer>, void>;

/** Bytes that can be read at any place, as a zip's must be. */
export interface Ranges {
  readonly size: number;
  /** Not lent. Fewer bytes than asked for only at the end. */
  readAt: (offset: number, length: number) => Uint8Array | Promise<Uint8Array>;
}

/** Where a spool goes once it is too large for memory. */
export interface Overflow {
  append(chunk: Uint8Array): void;
  /** Lent chunks, from the start. */
  replay(): Chunks;
  readAt: Ranges["readAt"];
  close(): void;
}

export function concatBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Reads until `isEnough` or the end. What it returns begins the stream, and `chunks` has the rest. */
export async function readHead(
  chunks: Chunks,
  isEnough: (head: Uint8Array) => boolean,
  start: Uint8Array = new Uint8Array(),
): Promise<Uint8Array> {
  let head = start;
  // It may be lent, and is needed past the next read.
  if (head.length > 0 && !isEnough(head)) head = new Uint8Array(head);
  while (!isEnough(head)) {
    const next = await chunks.next();
    if (next.done) break;
    head = head.length === 0 && isEnough(next.value) ? next.value : concatBytes([head, next.value]);
  }
  return head;
}

export async function* prepend(head: Uint8Array, rest: Chunks): Chunks {
  if (head.length > 0) yield head;
  yield* rest;
}

export function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

export function startsWith(bytes: Uint8Array, prefix: number[]): boolean {
  return bytes[0] === prefix[0] && prefix.every((byte, at) => bytes[at] === byte);
}
