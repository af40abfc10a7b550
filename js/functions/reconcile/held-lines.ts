import { decodeJsonLines } from "../../engine/json-lines.js";
import { Spool } from "../../io/bytes/spool.js";

const encoder = new TextEncoder();

/** Values that wait for the last file to be read, outside memory if they are many. */
export class HeldLines<Value> {
  readonly #spool = new Spool();

  add(values: Value[]): void {
    if (values.length > 0) this.#spool.append(encoder.encode(`${values.map((v) => JSON.stringify(v)).join("\n")}\n`));
  }

  batches(): AsyncIterable<Value[]> {
    return decodeJsonLines<Value>(this.#spool.replay());
  }

  close(): void {
    this.#spool.close();
  }
}
