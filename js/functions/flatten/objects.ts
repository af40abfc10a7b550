// Makes nested objects from the core's frames. cpp/from_xml/objects/object_writer.h describes their words.
import { partsOfFrame } from "../table/frames.js";
import { assign } from "../table/record-objects.js";
import type { CsvRecord, CsvValue } from "../table/types.js";
import type { XmlObject, XmlValue } from "./types.js";

function readObjects(keys: string[], words: Int32Array, ascii: string, wide: string, records: XmlObject[]): void {
  // Bundlers make a module's constants variables, which this loop would then load for every value.
  const TAG_BITS = 3;
  const TAG_MASK = 7;
  const Tag = { blank: 0, ascii: 1, wide: 2, numberAsAscii: 3, integer: 4, boolean: 5, scaled: 6, nesting: 7 } as const;
  const POWERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7];
  const Placing = { alone: 0, firstItem: 1, nextItem: 2, whole: 3 } as const;
  const above: XmlObject[] = [];
  let depth = 0;
  let current: XmlObject = {};
  let inAscii = 0;
  let inWide = 0;
  for (let at = 0; at < words.length;) {
    const word = words[at++]!;
    const tag = word & TAG_MASK;
    const number = word >>> TAG_BITS;
    let value: XmlValue;
    if (tag === Tag.ascii) value = ascii.slice(inAscii, (inAscii += number));
    else if (word === Tag.nesting) {
      above[depth++] = current;
      current = {};
      continue;
    } else if (tag === Tag.nesting) {
      value = current;
      current = above[--depth]!;
    } else if (tag === Tag.wide) value = wide.slice(inWide, (inWide += number));
    else if (tag === Tag.scaled) value = words[at++]! / POWERS[number]!;
    else if (tag === Tag.numberAsAscii) value = Number(ascii.slice(inAscii, (inAscii += number)));
    else value = tag === Tag.blank ? null : tag === Tag.integer ? number : number === 1;

    const placing = words[at]! & 3;
    const member = words[at++]! >>> 2;
    if (placing === Placing.whole) {
      if (tag === Tag.nesting) records[records.length] = value as XmlObject;
      // An engine compares keys by identity, so each is taken from an object that has it.
      else keys[member] = Object.keys({ [value as string]: 0 })[0]!;
      continue;
    }
    const key = keys[member]!;
    if (placing === Placing.nextItem) {
      (current[key] as XmlValue[]).push(value);
      continue;
    }
    if (placing === Placing.firstItem) value = [value];
    if (key !== "__proto__") assign(current as CsvRecord, member, key, value as CsvValue);
    else Object.defineProperty(current, key, { value, enumerable: true, writable: true, configurable: true });
  }
}

/** Batches of records, from the chunks of the job "read-nested". */
export async function* decodeObjects(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<XmlObject[], void> {
  const keys: string[] = [];
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const { words, ascii, wide, end } = partsOfFrame(chunk, at);
      const records: XmlObject[] = [];
      readObjects(keys, words, ascii, wide, records);
      at = end;
      if (records.length > 0) yield records;
    }
  }
}
