// Makes records from the core's frames. cpp/formats/objects/frame_writer.h describes the format.
import { decodeAscii, decodeUtf16 } from "#platform";
import { assign, templateOf } from "./record-objects.js";
import type { TableShape } from "./shape.js";
import type { CsvRecord, CsvValue } from "./types.js";

const HEAD_WORDS = 3;

interface Form {
  /** A record of blanks, unless the table is very wide. A copy has every member as its own, so "__proto__" is only data. */
  template: CsvRecord | undefined;
  /** For each column, its blank if no template has that. */
  blanks: (CsvValue | undefined)[];
  keys: string[];
  name: string;
  parent: Form | undefined;
  childNames: string[];
  /** The type's latest record, which takes the children that follow. */
  latest: CsvRecord | undefined;
}

function formsOf({ types }: TableShape): Form[] {
  const forms = types.map(({ name, fields, imported }, index): Form => {
    const own = fields.slice(0, imported);
    const childNames = types.filter((type) => type.parent === index).map((type) => type.name);
    const members = own.map((field): [string, CsvValue] => [field.name, field.type === "text" ? "" : null]);
    const template = templateOf([...members, ...childNames.map((child): [string, CsvValue] => [child, null])]);
    const blanks = members.map(([key, blank]) => (template && Object.hasOwn(template, key) ? undefined : blank));
    // An engine compares keys by identity, so each is taken from an object that has it.
    const keys = own.map((field) => Object.keys({ [field.name]: 0 })[0]!);
    return { template, blanks, keys, name, parent: undefined, childNames, latest: undefined };
  });
  for (const [index, { parent }] of types.entries()) if (parent !== undefined) forms[index]!.parent = forms[parent];
  return forms;
}

function readRecords(forms: Form[], words: Int32Array, ascii: string, wide: string, tops: CsvRecord[]): void {
  // Bundlers make a module's constants variables, which this loop would then load for every value.
  const TAG_BITS = 3;
  const TAG_MASK = 7;
  const Tag = { blank: 0, ascii: 1, wide: 2, numberAsAscii: 3, integer: 4, boolean: 5, scaled: 6 } as const;
  // Both sides of the division are exact, so it rounds as Number would.
  const POWERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7];
  let inAscii = 0;
  let inWide = 0;
  for (let at = 0; at < words.length;) {
    const form = forms[words[at++]!]!;
    const count = words[at++]!;
    const { template, blanks, keys } = form;
    // An object without a prototype is a hash table from the start.
    const record = template ? { ...template } : (Object.create(null) as CsvRecord);
    for (let column = 0; column < count; column++) {
      const word = words[at++]!;
      const tag = word & TAG_MASK;
      const number = word >>> TAG_BITS;
      let value: CsvValue | undefined;
      if (tag === Tag.ascii) value = ascii.slice(inAscii, (inAscii += number));
      else if (tag === Tag.blank) {
        value = blanks[column];
        if (value === undefined) continue;
      } else if (tag === Tag.wide) value = wide.slice(inWide, (inWide += number));
      else if (tag === Tag.scaled) value = words[at++]! / POWERS[number]!;
      else if (tag === Tag.numberAsAscii) value = Number(ascii.slice(inAscii, (inAscii += number)));
      else value = tag === Tag.integer ? number : number === 1;
      assign(record, column, keys[column]!, value);
    }
    for (let column = count; column < keys.length; column++)
      if (blanks[column] !== undefined) record[keys[column]!] = blanks[column]!;
    if (form.childNames.length > 0) {
      for (const name of form.childNames) record[name] = [];
      form.latest = record;
    }
    if (!template) Object.setPrototypeOf(record, Object.prototype);
    const siblings = form.parent ? (form.parent.latest![form.name] as CsvRecord[]) : tops;
    // V8 would throw its optimised code away when `push` meets a new array.
    siblings[siblings.length] = record;
  }
}

const padded = (size: number): number => 4 * Math.ceil(size / 4);

/** Of the frame at `start`. */
export function partsOfFrame(
  chunk: Uint8Array,
  start: number,
): { words: Int32Array; ascii: string; wide: string; end: number } {
  const rest = new Int32Array(chunk.buffer, chunk.byteOffset + start, (chunk.length - start) / 4);
  const words = rest.subarray(HEAD_WORDS, HEAD_WORDS + rest[0]!);
  const wideStart = start + 4 * (HEAD_WORDS + words.length);
  const asciiStart = wideStart + rest[1]!;
  const end = asciiStart + rest[2]!;
  const wide = wideStart < asciiStart ? decodeUtf16(chunk.subarray(wideStart, asciiStart)) : "";
  return { words, ascii: decodeAscii(chunk.subarray(asciiStart, end)), wide, end: padded(end) };
}

const decoder = new TextDecoder();
/** Many small files have the same columns. A flat table's form holds no state, so calls can share it. */
let lastFlat: { shape: string; forms: Form[] } | undefined;

/** Batches of top records, from the chunks of a conversion to "objects". */
export async function* decodeFrames(
  chunks: AsyncIterable<Uint8Array>,
  onShape?: (shape: TableShape) => void,
): AsyncGenerator<CsvRecord[], void> {
  let forms: Form[] | undefined;
  /** The last top record of a hierarchy, whose children may go on in the next frame. */
  let unfinished: CsvRecord[] = [];
  for await (const chunk of chunks) {
    let at = 0;
    if (!forms) {
      const shapeEnd = chunk.indexOf(0x0a);
      const shape = decoder.decode(chunk.subarray(0, shapeEnd));
      onShape?.(JSON.parse(shape) as TableShape);
      if (shape !== lastFlat?.shape) {
        forms = formsOf(JSON.parse(shape) as TableShape);
        if (forms.length === 1) lastFlat = { shape, forms };
      }
      forms ??= lastFlat!.forms;
      at = padded(shapeEnd + 1);
    }
    while (at < chunk.length) {
      const tops = unfinished;
      const { words, ascii, wide, end } = partsOfFrame(chunk, at);
      readRecords(forms, words, ascii, wide, tops);
      at = end;
      unfinished = forms.length > 1 ? tops.splice(-1) : [];
      if (tops.length > 0) yield tops;
    }
  }
  if (unfinished.length > 0) yield unfinished;
}
