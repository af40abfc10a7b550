// The fixed records of a zip (PKWARE's APPNOTE 4.3), which are runs of little-endian numbers.
import { viewOf } from "../sources/chunks.js";

export const LOCAL_HEADER = 0x04034b50;
export const Method = { stored: 0, deflated: 8, deflated64: 9 } as const;

/** The size of a number in bytes, and its value. */
export type Field = [size: 1 | 2 | 4 | 8, value: number];

export function record(...fields: Field[]): Uint8Array {
  const bytes = new Uint8Array(fields.reduce((sum, [size]) => sum + size, 0));
  const view = viewOf(bytes);
  let at = 0;
  for (const [size, value] of fields) {
    if (size === 8) view.setBigUint64(at, BigInt(value), true);
    else if (size === 4) view.setUint32(at, value, true);
    else if (size === 2) view.setUint16(at, value, true);
    else view.setUint8(at, value);
    at += size;
  }
  return bytes;
}
