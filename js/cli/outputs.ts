// Where the command's results go: stdout, and files that appear together once it has succeeded.
import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import { type RejectedRow, rejectsCsv } from "../index.js";
import { systemError, writeAll } from "../io/node/descriptor.js";
import { inputGuard, PendingFile } from "../io/node/pending-file.js";
import { optionError } from "../base/parse-options.js";

export type Write = (bytes: Uint8Array) => unknown;

function stdoutFailure(cause: unknown): Error {
  return systemError("OUTPUT_WRITE", "cannot write to standard output", cause);
}

function openStdout(): Write {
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

export class Outputs {
  readonly #files = new Map<string, PendingFile>();
  readonly #refuseInput: ReturnType<typeof inputGuard>;

  constructor(inputPaths: readonly (string | number)[]) {
    this.#refuseInput = inputGuard(inputPaths);
  }

  create(path: string): PendingFile {
    this.#refuseInput(path);
    if (this.#files.has(resolve(path))) throw optionError(`${path} is named for two outputs`);
    const file = new PendingFile(path);
    this.#files.set(resolve(path), file);
    return file;
  }

  /** `rowtree … in.csv >> in.csv` would read its own output without end. */
  openStdout(): Write {
    this.#refuseInput(1);
    return openStdout();
  }

  /** `isDurable` waits for the disk first. */
  commit(isDurable: boolean): void {
    for (const file of this.#files.values()) {
      if (isDurable) file.sync();
      file.close();
    }
    for (const file of this.#files.values()) file.commit();
  }

  discard(): void {
    for (const file of this.#files.values()) file.discard();
  }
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
