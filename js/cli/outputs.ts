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
    this.#waiting += this.#isCsv ? rejectsCsv.line(row) : `${JSON.stringify(row)}\n`;
    if (this.#waiting.length > 2 ** 16) this.flush();
  }

  flush(): void {
    this.#file.write(this.#waiting);
    this.#waiting = "";
  }
}
