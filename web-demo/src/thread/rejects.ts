import { type RejectedRow, rejectsCsv } from "rowtree";
import { Spill } from "./sinks.js";

const BATCH_LENGTH = 2 ** 16;

/** The rejected rows as a CSV file. The byte order mark is for spreadsheets. */
export class Rejects {
  readonly spill: Spill;
  #waiting = `\uFEFF${rejectsCsv.header}`;
  #isEmpty = true;

  constructor(folder: string | undefined) {
    this.spill = new Spill(folder, "rejects");
  }

  add(row: RejectedRow): Promise<void> | undefined {
    this.#isEmpty = false;
    this.#waiting += rejectsCsv.line(row);
    return this.#waiting.length > BATCH_LENGTH ? this.#flush() : undefined;
  }

  async finish(): Promise<Blob | undefined> {
    if (this.#isEmpty) return undefined;
    await this.#flush();
    return this.spill.finish();
  }

  #flush(): Promise<void> {
    const bytes = new TextEncoder().encode(this.#waiting);
    this.#waiting = "";
    return this.spill.write(bytes);
  }
}
