// Where the command's results go, other than plain files: stdout, and the file of rejected rows.
import { fstatSync } from "node:fs";
import { type RejectedRow, rejectsCsv } from "../index.js";
import { systemError, writeAll } from "../io/node/descriptor.js";
import type { PendingFile } from "../io/node/pending-file.js";

export type Write = (bytes: Uint8Array) => unknown;

function stdoutFailure(cause: unknown): Error {
  return systemError("OUTPUT_WRITE", "cannot write to standard output", cause);
}

export function openStdout(): Write {
  const stats = fstatSync(1);
  // Node writes to a terminal synchronously too, but on Windows it must convert the text first.
  if (stats.isFile() || (stats.isCharacterDevice() && process.platform !== "win32")) {
    return (bytes) => {
      try {
        writeAll(1, bytes);
      } catch (cause) {
        throw stdoutFailure(cause);
      }
    };
  }
  // The callback below gets the same error.
  process.stdout.on("error", () => {});
  // A blocking write behind a stalled reader would keep Ctrl-C waiting too.
  return (bytes) =>
    new Promise<void>((done, fail) =>
      process.stdout.write(bytes, (cause) => (cause ? fail(stdoutFailure(cause)) : done())),
    );
}

const SLICE_LENGTH = 2 ** 16;

/** --rejects: CSV for a name that ends in .csv, else JSON Lines. */
export class RejectsFile {
  readonly #file: PendingFile;
  readonly #isCsv: boolean;
  #waiting: string;

  constructor(file: PendingFile, path: string) {
    this.#file = file;
    this.#isCsv = /\.csv$/i.test(path);
    this.#waiting = this.#isCsv ? rejectsCsv.header : "";
  }

  add(row: RejectedRow): void {
    if (this.#isCsv) return this.#write(rejectsCsv.line(row));
    if (row.text.length <= SLICE_LENGTH) this.#write(JSON.stringify(row));
    else this.#writeInSlices(row);
    this.#write("\n");
  }

  #write(text: string): void {
    this.#waiting += text;
    if (this.#waiting.length > SLICE_LENGTH) this.flush();
  }

  /** As JSON, which can be six times as long as the text in it. */
  #writeInSlices(value: unknown): void {
    if (typeof value === "string") {
      this.#write('"');
      for (let at = 0; at < value.length; at += SLICE_LENGTH) {
        this.#write(JSON.stringify(value.slice(at, at + SLICE_LENGTH)).slice(1, -1));
      }
      return this.#write('"');
    }
    if (typeof value !== "object" || value === null) return this.#write(JSON.stringify(value));
    const isList = Array.isArray(value);
    this.#write(isList ? "[" : "{");
    for (const [at, [key, member]] of Object.entries(value)
      .filter(([, each]) => each !== undefined)
      .entries()) {
      this.#write((at > 0 ? "," : "") + (isList ? "" : `"${key}":`));
      this.#writeInSlices(member);
    }
    this.#write(isList ? "]" : "}");
  }

  flush(): void {
    this.#file.write(this.#waiting);
    this.#waiting = "";
  }
}
