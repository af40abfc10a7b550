// Writes a zip as a stream, so a member's sizes follow its bytes. Its header must say beforehand whether they are
// Zip64 (APPNOTE 4.3.9.2), so a member is held back until it has ended or has proved large. Spreadsheets refuse Zip64
// headers, so a workbook has none. zip.js must choose before it knows any size, and takes 1.5 ms for each member.
import { deflate } from "#deflate";
import { RowtreeError } from "../../base/errors.js";
import { Spool } from "../bytes/spool.js";
import { type Chunks, concatBytes } from "../sources/chunks.js";
import { inTurn, type Piece } from "./in-turn.js";
import { type Field, LOCAL_HEADER, Method, record } from "./record.js";

const DATA_DESCRIPTOR = 0x08074b50;
const DIRECTORY_HEADER = 0x02014b50;
const ZIP64_END = 0x06064b50;
const ZIP64_LOCATOR = 0x07064b50;
const END = 0x06054b50;
const ZIP64_EXTRA = 1;
const Version = { plain: 20, zip64: 45 } as const;
/** Info-ZIP reads the names of MS-DOS, the usual maker, in a code page even when they are marked as UTF-8. */
const MADE_ON_UNIX = 3 << 8;
const REGULAR_FILE = 0o100644 * 2 ** 16;
const HAS_DESCRIPTOR_AND_UTF8_NAME = 0x0808;
/** 1 January 1980, so that the same input gives the same zip. */
const DOS_MOMENT = 0x0021_0000;
const MOST_16 = 0xffff;
const MOST_32 = 0xffff_ffff;
/** Headers and small members are gathered up to this size, to spare the reader a write for each. */
const GATHERED_BYTES = 2 ** 16;

const LARGE_BYTES = 2 ** 24;

const KIND: Field[] = [
  [2, HAS_DESCRIPTOR_AND_UTF8_NAME],
  [2, Method.deflated],
  [4, DOS_MOMENT],
];

interface Written {
  name: Uint8Array;
  offset: number;
  size: number;
  packedSize: number;
  crc32: number;
  isZip64: boolean;
}

function localHeader({ name, isZip64 }: Written): Uint8Array {
  const version = isZip64 ? Version.zip64 : Version.plain;
  const size: Field = [4, isZip64 ? MOST_32 : 0];
  const extra = isZip64 ? record([2, ZIP64_EXTRA], [2, 16], [8, 0], [8, 0]) : record();
  const fields = record(
    [4, LOCAL_HEADER],
    [2, version],
    ...KIND,
    [4, 0],
    size,
    size,
    [2, name.length],
    [2, extra.length],
  );
  return concatBytes([fields, name, extra]);
}

function dataDescriptor({ crc32, packedSize, size, isZip64 }: Written): Uint8Array {
  const width = isZip64 ? 8 : 4;
  return record([4, DATA_DESCRIPTOR], [4, crc32], [width, packedSize], [width, size]);
}

function directoryEntry({ name, offset, size, packedSize, crc32, isZip64 }: Written): Uint8Array {
  const isLarge = isZip64 || offset >= MOST_32;
  const version = isLarge ? Version.zip64 : Version.plain;
  const plain = (value: number): Field => [4, isLarge ? MOST_32 : value];
  const extra = isLarge ? record([2, ZIP64_EXTRA], [2, 24], [8, size], [8, packedSize], [8, offset]) : record();
  const versions: Field[] = [
    [2, MADE_ON_UNIX | version],
    [2, version],
  ];
  return concatBytes([
    record([4, DIRECTORY_HEADER], ...versions, ...KIND, [4, crc32], plain(packedSize), plain(size)),
    // No comment, the first disk, and no internal attributes.
    record([2, name.length], [2, extra.length], [2, 0], [2, 0], [2, 0], [4, REGULAR_FILE], plain(offset)),
    name,
    extra,
  ]);
}

function* endRecords(count: number, start: number, size: number): Generator<Uint8Array> {
  if (count >= MOST_16 || Math.max(start, size) >= MOST_32) {
    yield record([4, ZIP64_END], [8, 44], [2, Version.zip64], [2, Version.zip64], [4, 0], [4, 0]);
    yield record([8, count], [8, count], [8, size], [8, start]);
    yield record([4, ZIP64_LOCATOR], [4, 0], [8, start + size], [4, 1]);
  }
  const members: Field = [2, Math.min(count, MOST_16)];
  yield record([4, END], [4, 0], members, members, [4, Math.min(size, MOST_32)], [4, Math.min(start, MOST_32)], [2, 0]);
}

async function* packMember(member: Written, chunks: Chunks, isWorkbook: boolean): Chunks {
  async function* counted(): Chunks {
    for await (const chunk of chunks) {
      member.size += chunk.length;
      if (isWorkbook && member.size >= MOST_32)
        throw new RowtreeError({
          code: "XLSX_TOO_LARGE",
          cause: "a sheet would be larger than 4 GiB; CSV has no such limit",
        });
      yield chunk;
    }
  }
  const packed = deflate(counted());
  const held: Uint8Array[] = [];
  let next = await packed.next();
  for (; !isWorkbook && !next.done && member.size < LARGE_BYTES; next = await packed.next()) {
    member.packedSize += next.value.length;
    held.push(next.value);
  }
  member.isZip64 = !isWorkbook && !next.done;
  yield localHeader(member);
  yield* held.splice(0);
  for (; !next.done; next = await packed.next()) {
    member.packedSize += next.value.length;
    yield next.value;
  }
  member.crc32 = next.value;
  yield dataDescriptor(member);
}

/** Each output becomes a member of its name, which the caller has made safe and distinct. The chunks are lent. */
export async function* writeZip(pieces: AsyncIterable<Piece>, isWorkbook = false): Chunks {
  const encoder = new TextEncoder();
  const directory = new Spool();
  let parts: Uint8Array[] = [];
  let [count, offset, sent] = [0, 0, 0];
  try {
    for await (const { name, chunks } of inTurn(pieces)) {
      const member = { name: encoder.encode(name), offset, size: 0, packedSize: 0, crc32: 0, isZip64: false };
      for await (const part of packMember(member, chunks, isWorkbook)) {
        parts.push(part);
        offset += part.length;
        if (offset - sent < GATHERED_BYTES) continue;
        yield concatBytes(parts);
        [parts, sent] = [[], offset];
      }
      directory.append(directoryEntry(member));
      count++;
    }
    if (parts.length > 0) yield concatBytes(parts);
    for await (const entries of directory.replay()) if (entries.length > 0) yield entries;
    yield concatBytes([...endRecords(count, offset, directory.size)]);
  } finally {
    directory.close();
  }
}
