// The documents that stand for the files, one after the other in a spool. A tab ends each row, and no value has one.
import type { RowtreeError } from "../../base/errors.js";
import type { JobInput } from "../../engine/job.js";
import { Spool } from "../../io/bytes/spool.js";
import { Input } from "../../io/input/input.js";
import { concatBytes } from "../../io/sources/chunks.js";
import { CHUNK_BYTES, LazySource } from "../../io/sources/source.js";
import type { Row } from "./step.js";

const TAB = 9;
const [OPENING, CLOSING] = ["<rows>", "</rows>"];
const encoder = new TextEncoder();

const escaped = (text: string): string =>
  /[&<>\r\t]/.test(text) ? text.replace(/[&<>\r\t]/g, (character) => `&#${character.charCodeAt(0)};`) : text;

export class StandIns {
  /** Of all files and tables. It is also the number of the next row. */
  rowCount = 0;
  /** The numbers of rows that turned out not to count. */
  readonly leftOut = new Set<number>();
  readonly #spool = new Spool();
  readonly #ranges = new Map<number, { start: number; end: number; firstRow: number }>();
  /** By table. */
  readonly #columns: { heading: string; opening: string; closing: string }[][];

  constructor(names: string[][]) {
    this.#columns = names.map((each) =>
      [...new Set(each)].map((heading, at) => ({ heading, opening: `<c${at}>`, closing: `</c${at}>` })),
    );
  }

  /** A file's rows must come together. */
  add(file: number, table: number, rows: Row[]): void {
    let xml = "";
    for (const row of rows) {
      xml += `<t${table}>`;
      for (const { heading, opening, closing } of this.#columns[table]!) {
        const value = row[heading];
        if (value) xml += opening + escaped(value) + closing;
      }
      xml += `</t${table}>\t`;
    }
    const { start = this.#spool.size, firstRow = this.rowCount } = this.#ranges.get(file) ?? {};
    this.#spool.append(encoder.encode(xml));
    this.rowCount += rows.length;
    this.#ranges.set(file, { start, end: this.#spool.size, firstRow });
  }

  optionsOf(table: number): Record<string, unknown> {
    const columns = this.#columns[table]!.map(({ heading }, at) => ({ heading, path: `c${at}` }));
    return { nodePath: [`/rows/t${table}`], columns, optionalColumns: columns.map(({ heading }) => heading) };
  }

  /** With a `failure`, it fails as its file did. */
  inputFor({ name, origin }: JobInput, file: number, failure: RowtreeError | undefined): Input {
    const { start = 0, end = 0 } = this.#ranges.get(file) ?? {};
    const open = () => {
      const rest = this.#chunksOf(file, failure);
      return { isRepeatable: true, encoding: "utf-8", read: async () => (await rest.next()).value, close() {} };
    };
    const size = (): number => end - start + OPENING.length + CLOSING.length;
    return new Input(new LazySource({ name, origin, size, open }), "xml");
  }

  close(): void {
    this.#spool.close();
  }

  async *#chunksOf(file: number, failure: RowtreeError | undefined): AsyncGenerator<Uint8Array, undefined> {
    if (failure) throw failure;
    const { start = 0, end = 0, firstRow = 0 } = this.#ranges.get(file) ?? {};
    let row = firstRow;
    yield encoder.encode(OPENING);
    for (let at = start; at < end; at += CHUNK_BYTES) {
      const chunk = await this.#spool.readAt(at, Math.min(CHUNK_BYTES, end - at));
      const kept: Uint8Array[] = [];
      for (let from = 0; this.leftOut.size > 0 && from < chunk.length;) {
        const tab = chunk.indexOf(TAB, from);
        const to = tab + 1 || chunk.length;
        if (!this.leftOut.has(row)) kept.push(chunk.subarray(from, to));
        if (tab >= 0) row++;
        from = to;
      }
      if (this.leftOut.size === 0) yield chunk;
      else if (kept.length > 0) yield concatBytes(kept);
    }
    yield encoder.encode(CLOSING);
  }
}
