// The first part of a file: all that detection and the previews read, whatever its size.
import type { SourceFormat } from "rowtree";
import { detectFormat } from "rowtree/worker";
import type { Problem } from "../job/problem.js";
import type { Syntax } from "../job/settings.js";
import { dataOf, headOf, type InputFile } from "./input-file.js";

const START_BYTES = 2 ** 17;
/** The package settles how a column spells its dates and numbers on its first 10,000 rows. A preview needs them all. */
const SAMPLE_LINES = 10_100;
const MOST_BYTES = 2 ** 23;

export interface Start {
  /** Under the file's own name. Unless it is the whole file, it ends at a line's end where it has one. */
  file: InputFile;
  isWhole: boolean;
  /** Any sheet counts as CSV. */
  syntax: Syntax;
  /** A gzip stream that breaks off. The package says what is wrong with it. */
  isDamaged?: boolean;
  /** A workbook, or what is no text at all. It is read in place, and has no text to show. */
  isPacked?: boolean;
  /** It counts as the XML that it may hold. */
  isPdf?: boolean;
  /** What is shown as text. */
  bytes: Uint8Array;
  lineCount: number;
}

/** A reader of the content, unpacked if it is gzip. */
export async function readerOf(file: InputFile): Promise<ReadableStreamDefaultReader<Uint8Array>> {
  const [first, second] = await headOf(file, 2);
  const isGzip = first === 0x1f && second === 0x8b;
  const stream = dataOf(file).stream();
  return (isGzip ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).getReader();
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

export function textOf({ bytes }: Pick<Start, "bytes">, encoding?: string): string {
  return decoderFor(bytes, encoding).decode(bytes);
}

/** Text in another encoding is hardly ever valid UTF-8 too, unless it is all ASCII. */
export function isMisreadUtf8({ bytes }: Start, encoding: string | undefined): boolean {
  if (encoding === undefined || decoderFor(bytes, encoding).encoding === "utf-8") return false;
  const text = new TextDecoder().decode(bytes);
  return text.length < bytes.length && !text.slice(0, -1).includes("\uFFFD");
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

function countLines(bytes: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === 0x0a || (bytes[at] === 0x0d && bytes[at + 1] !== 0x0a)) count++;
  return count;
}

async function isZip(file: InputFile): Promise<boolean> {
  return ["PK\x03\x04", "PK\x05\x06"].includes(String.fromCharCode(...(await headOf(file, 4))));
}

/** The conversion says what is wrong with a file whose first bytes cannot be read. */
async function formatIn(file: InputFile): Promise<SourceFormat> {
  return detectFormat(file).catch(async () => ((await isZip(file)) ? "zip" : "csv"));
}

export async function readStart(file: InputFile): Promise<Start> {
  const syntax = await formatIn(file);
  if (syntax !== "csv" && syntax !== "xml" && syntax !== "json") {
    const kind = syntax === "pdf" ? ({ syntax: "xml", isPdf: true } as const) : ({ syntax: "csv" } as const);
    return { file, ...kind, isWhole: true, isPacked: true, bytes: await headOf(file, 2), lineCount: 0 };
  }
  const reader = await readerOf(file);
  let room = new Uint8Array(START_BYTES + 1);
  let length = 0;
  for (let rest: Uint8Array = new Uint8Array(); ;) {
    if (length === room.length) {
      if (syntax !== "csv" || length > MOST_BYTES || countLines(room) > SAMPLE_LINES) break;
      const larger = new Uint8Array(2 * length);
      larger.set(room);
      room = larger;
    }
    const next = rest.length > 0 ? { value: rest } : await reader.read().catch(() => undefined);
    if (!next?.value) {
      const bytes = room.slice(0, Math.min(length, START_BYTES));
      return { file, syntax, isWhole: true, isDamaged: !next, bytes, lineCount: countLines(room.subarray(0, length)) };
    }
    const piece = next.value.subarray(0, room.length - length);
    room.set(piece, length);
    length += piece.length;
    rest = next.value.subarray(piece.length);
  }
  await reader.cancel();
  const part = room.subarray(0, cutPoint(room));
  const bytes = room.slice(0, cutPoint(room.subarray(0, START_BYTES)));
  return { file: new File([part], file.name), syntax, isWhole: false, bytes, lineCount: countLines(part) };
}

/** Whether the fault lies only in where the start was cut off. */
export function isCausedByCut(
  start: Start,
  { code, line, remedies }: Problem,
  sampleRows: number | "all" = 0,
): boolean {
  if (start.isWhole) return false;
  if (/^(CSV_UNCLOSED_QUOTE|CSV_NOTES_AT_END|XML_TRUNCATED|JSON_TRUNCATED)$/.test(code ?? "")) return true;
  const lacksSample = sampleRows === "all" || start.lineCount < Math.max(sampleRows, SAMPLE_LINES);
  if (lacksSample && /^(dateFormat|decimalMark)$/.test(remedies?.[0]?.option ?? "")) return true;
  return line !== undefined && line >= start.lineCount && code !== "SOURCE_ENCODING";
}
