// The first part of a file: all that detection and the previews read, whatever its size.
import type { Problem } from "../job/problem.js";
import type { Format } from "../job/settings.js";

const START_BYTES = 2 ** 17;

export interface Start {
  /** Under the file's own name. Unless it is the whole file, it ends at a line's end where it has one. */
  file: File;
  isWhole: boolean;
  bytes: Uint8Array;
}

/** A reader of the content, unpacked if it is gzip. */
export async function readerOf(file: Blob): Promise<ReadableStreamDefaultReader<Uint8Array>> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  return (isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).getReader();
}

/** For showing the text: unlike a conversion, it replaces bad bytes. */
export function decoderFor(bytes: Uint8Array, encoding: string | undefined): TextDecoder {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const marked = { "\xFF\xFE": "utf-16le", "\xFE\xFF": "utf-16be", "\xEF\xBB": "utf-8" }[start.slice(0, 2)];
  try {
    return new TextDecoder(marked ?? encoding ?? /^<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(start)?.[1]);
  } catch {
    return new TextDecoder();
  }
}

export function textOf({ bytes }: Start, encoding?: string): string {
  return decoderFor(bytes, encoding).decode(bytes);
}

/** Text in another encoding is hardly ever valid UTF-8 too, unless it is all ASCII. */
export function isMisreadUtf8({ bytes }: Start, encoding: string | undefined): boolean {
  if (encoding === undefined || decoderFor(bytes, encoding).encoding === "utf-8") return false;
  const text = new TextDecoder().decode(bytes);
  return text.length < bytes.length && !text.includes("\uFFFD");
}

/** After the last line break outside quotes, or else any line break, or else the last ASCII character. */
function cutPoint(bytes: Uint8Array): number {
  let isQuoted = false;
  let rowEnd = 0;
  let lineEnd = 0;
  for (let at = 0; at < bytes.length - 1; at++) {
    const byte = bytes[at];
    if (byte === 0x22) isQuoted = !isQuoted;
    if (byte !== 0x0a && (byte !== 0x0d || bytes[at + 1] === 0x0a)) continue;
    lineEnd = at + 1;
    if (!isQuoted) rowEnd = lineEnd;
  }
  const end = [rowEnd, lineEnd].find((at) => at > bytes.length / 2) ?? bytes.findLastIndex((byte) => byte < 0x80) + 1;
  const isInsideUtf16 = end % 2 === 1 && bytes[end] === 0;
  return isInsideUtf16 ? end + 1 : end;
}

export async function readStart(file: File): Promise<Start> {
  const reader = await readerOf(file);
  const room = new Uint8Array(START_BYTES + 1);
  let length = 0;
  while (length < room.length) {
    const { value } = await reader.read();
    if (!value) return { file, isWhole: true, bytes: room.subarray(0, length) };
    room.set(value.subarray(0, room.length - length), length);
    length += value.length;
  }
  await reader.cancel();
  const bytes = room.subarray(0, cutPoint(room));
  return { file: new File([bytes], file.name), isWhole: false, bytes };
}

/** Whether the fault lies only in where the start was cut off. */
export function isCausedByCut(start: Start, { code, line }: Problem): boolean {
  if (start.isWhole) return false;
  if (code === "CSV_UNCLOSED_QUOTE" || code === "XML_TRUNCATED") return true;
  const lineCount = textOf(start)
    .trimEnd()
    .split(/\r\n?|\n/).length;
  return line !== undefined && line >= lineCount && code !== "SOURCE_ENCODING";
}

export function detectFormat(start: Start): Format {
  const text = textOf(start).trimStart();
  if (text.startsWith("<?xml")) return "xml";
  if (/\.(csv|tsv)(\.gz)?$/i.test(start.file.name)) return "csv";
  return text.startsWith("<") || /\.xml(\.gz)?$/i.test(start.file.name) ? "xml" : "csv";
}
