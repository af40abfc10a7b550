// Encodes row frames, whose format is in cpp/formats/objects/row_frames.h.

export const Frame = { headings: 0, row: 1, usedColumns: 2, awaitedColumns: 3, lateHeadings: 4 } as const;

/** As in cpp/pipeline/row.h. */
export const CellType = { unknown: 0, boolean: 2, number: 3, moment: 4, unreadable: 5 } as const;

/** A byte and a word. */
const HEAD_BYTES = 5;
/** Up to this length, a loop copies ASCII faster than TextEncoder starts. */
const SHORT_TEXT = 48;

export class FrameEncoder {
  /** What it has removed from the texts. */
  readonly text = { loneSurrogates: 0 };
  size = 0;

  readonly #encoder = new TextEncoder();
  #bytes = new Uint8Array(1024);
  #words = new DataView(this.#bytes.buffer);
  #frameStart = 0;

  begin(frame: number, line: number): void {
    this.#reserve(HEAD_BYTES + 4);
    this.#frameStart = this.size;
    this.#bytes[this.size] = frame;
    this.#words.setUint32(this.size + HEAD_BYTES, line, true);
    this.size += HEAD_BYTES + 4;
  }

  cell(type: number, text: string): void {
    this.#reserve(HEAD_BYTES + 3 * text.length);
    const bytes = this.#bytes;
    const start = this.size + HEAD_BYTES;
    let length = 0;
    if (text.length <= SHORT_TEXT) {
      for (let unit; length < text.length && (unit = text.charCodeAt(length)) < 0x80;) bytes[start + length++] = unit;
    }
    if (length < text.length) {
      const whole = text.replace(/\p{Surrogate}/gu, () => (this.text.loneSurrogates++, ""));
      length = this.#encoder.encodeInto(whole, bytes.subarray(start)).written;
    }
    bytes[this.size] = type;
    this.#words.setUint32(this.size + 1, length, true);
    this.size = start + length;
  }

  end(): void {
    this.#words.setUint32(this.#frameStart + 1, this.size - this.#frameStart - HEAD_BYTES, true);
  }

  /** A whole frame of texts. */
  names(frame: number, line: number, names: Iterable<string>): void {
    this.begin(frame, line);
    for (const name of names) this.cell(CellType.unknown, name);
    this.end();
  }

  /** The frames so far, lent until the next is begun. */
  take(): Uint8Array {
    const frames = this.#bytes.subarray(0, this.size);
    this.size = 0;
    return frames;
  }

  #reserve(count: number): void {
    if (this.size + count <= this.#bytes.length) return;
    const grown = new Uint8Array(this.size + Math.max(count, this.#bytes.length) + 1024);
    grown.set(this.#bytes.subarray(0, this.size));
    this.#bytes = grown;
    this.#words = new DataView(grown.buffer);
  }
}
