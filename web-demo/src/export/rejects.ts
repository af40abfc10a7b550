import { type RejectedRow, rejectsCsv } from "rowtree/worker";
import { Spill } from "./spill.js";

const BATCH_LENGTH = 2 ** 16;
const encoder = new TextEncoder();

interface Stretch {
  file: string;
  start: number;
  end: number;
}

/** The rejected rows as a CSV file, without those of a file that then failed as a whole. */
export class Rejects {
  readonly spill: Spill;
  readonly #kept: Stretch[] = [];
  #unsettled: Stretch[] = [];
  #waiting = "";
  #size = 0;
  #sizeWritten = 0;

  constructor(folder: string | undefined) {
    this.spill = new Spill(folder, "rejects");
  }

  add(row: RejectedRow): Promise<void> | undefined {
    const file = row.file ?? "";
    if (this.#unsettled.at(-1)?.file !== file) this.#unsettled.push({ file, start: this.#size, end: this.#size });
    const line = rejectsCsv.line(row);
    this.#waiting += line;
    this.#unsettled.at(-1)!.end = this.#size += encoder.encode(line).length;
    return this.#size - this.#sizeWritten > BATCH_LENGTH ? this.#flush() : undefined;
  }

  /** At the end of a conversion, with the names of its files that failed. */
  settle(failed: Set<string>): void {
    for (const stretch of this.#unsettled) if (!failed.has(stretch.file)) this.#kept.push(stretch);
    this.#unsettled = [];
  }

  async finish(): Promise<Blob | undefined> {
    await this.#flush();
    const all = await this.spill.finish();
    if (this.#kept.length === 0) return undefined;
    // The byte order mark is for spreadsheets.
    return new Blob([`\uFEFF${rejectsCsv.header}`, ...this.#kept.map(({ start, end }) => all.slice(start, end))]);
  }

  async #flush(): Promise<void> {
    const bytes = encoder.encode(this.#waiting);
    this.#waiting = "";
    this.#sizeWritten = this.#size;
    await this.spill.write(bytes);
  }
}
