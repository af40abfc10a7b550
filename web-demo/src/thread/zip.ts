import { makeZip } from "client-zip";

export interface Entry {
  name: string;
  input: Blob | string;
}

const MOST_IN_PLAIN_END = 0xffff;
const ZIP64_END = 0x06064b50;
const ZIP64_LOCATOR = 0x07064b50;

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** The Zip64 end record and its locator (APPNOTE 4.3.14 and 4.3.15), to go before the plain end record. */
function zip64End(plainEnd: Uint8Array, entries: number): Uint8Array {
  const directoryBytes = BigInt(viewOf(plainEnd).getUint32(12, true));
  const directoryStart = BigInt(viewOf(plainEnd).getUint32(16, true));
  const record = new Uint8Array(76);
  const view = viewOf(record);
  view.setUint32(0, ZIP64_END, true);
  view.setBigUint64(4, 44n, true); // The length of the rest
  view.setUint16(12, 45, true); // Made by, and needs, version 4.5
  view.setUint16(14, 45, true);
  view.setBigUint64(24, BigInt(entries), true);
  view.setBigUint64(32, BigInt(entries), true);
  view.setBigUint64(40, directoryBytes, true);
  view.setBigUint64(48, directoryStart, true);
  view.setUint32(56, ZIP64_LOCATOR, true);
  view.setBigUint64(64, directoryStart + directoryBytes, true);
  view.setUint32(72, 1, true); // Disks
  return record;
}

/**
 * client-zip writes the Zip64 end only past 4 GiB. In a smaller zip it cuts the count of entries to 65,535, and a
 * program that trusts the count would not see the others. Its last chunk is the plain end record.
 */
export async function writeZip(
  entries: AsyncIterable<Entry>,
  write: (chunk: Uint8Array) => Promise<void>,
): Promise<void> {
  let count = 0;
  async function* counted(): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      count++;
      yield entry;
    }
  }
  const reader = makeZip(counted()).getReader();
  let written: Uint8Array = new Uint8Array();
  let held: Uint8Array = new Uint8Array();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    await write(held);
    [written, held] = [held, next.value];
  }
  const hasZip64End = written.length === 76 && viewOf(written).getUint32(0, true) === ZIP64_END;
  if (count >= MOST_IN_PLAIN_END && !hasZip64End) await write(zip64End(held, count));
  await write(held);
}
