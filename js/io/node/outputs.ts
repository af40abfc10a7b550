// Files that appear together once all are complete. None may be an input, or another of them.
import { mkdirSync, rmdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { RowtreeError } from "../../base/errors.js";
import { FileNames } from "../../base/file-names.js";
import { optionError } from "../../base/parse-options.js";
import { systemError } from "./descriptor.js";
import { identityOf, inputGuard, localPath, pathInside } from "./paths.js";
import { PendingFile, syncFolder } from "./pending-file.js";

/** Makes a file in a folder. `wanted` may be any text, such as a cell's: the name is made safe and distinct. */
export type CreateInFolder = (wanted: string, extension: string) => PendingFile;

export class Outputs {
  readonly #files: PendingFile[] = [];
  /** Innermost first. */
  readonly #madeFolders: string[] = [];
  /** For the identity of each output, whether it is a stream. Only streams can share a file. */
  readonly #taken = new Map([[identityOf(2), true]]);
  readonly #refuseInput: ReturnType<typeof inputGuard>;

  constructor(inputPaths: readonly (string | number)[]) {
    this.#refuseInput = inputGuard(inputPaths);
  }

  /** A file that the caller commits or discards itself. */
  reserve(path: string): PendingFile {
    this.#refuseInput(localPath(path, "an output"));
    const file = new PendingFile(path);
    if (this.#take(file.identity, file.isStream)) return file;
    file.discard();
    throw optionError(`${path} is named for two outputs`);
  }

  create(path: string): PendingFile {
    const file = this.reserve(path);
    this.#files.push(file);
    return file;
  }

  createFolder(folder: string): CreateInFolder {
    localPath(folder, "an output");
    try {
      const outermost = mkdirSync(resolve(folder), { recursive: true });
      for (let made = resolve(folder); outermost && made.startsWith(outermost); made = dirname(made))
        this.#madeFolders.push(made);
    } catch (cause) {
      throw systemError("OUTPUT_WRITE", "cannot make it a folder for the results", cause, folder);
    }
    const names = new FileNames();
    return (wanted, extension) => {
      const name = names.take(wanted, extension);
      const file = join(folder, name);
      if (pathInside(folder, name)) return this.create(file);
      throw new RowtreeError({ code: "OUTPUT_WRITE", cause: "it is a link that leads out of its folder", file });
    };
  }

  /** To be called before standard output is written. `rowtree … in.csv >> in.csv` would read its own output without end. */
  reserveStdout(): void {
    this.#refuseInput(1);
    if (!this.#take(identityOf(1), true)) throw optionError("standard output's file is named for two outputs");
  }

  /** `isDurable` waits for the disk. */
  commit(isDurable: boolean): void {
    for (const file of this.#files) file.close();
    for (const file of this.#files) file.commit(isDurable);
    const named = [
      ...this.#files.filter((file) => !file.isStream).map((file) => file.target),
      ...this.#madeFolders.splice(0),
    ];
    if (isDurable) for (const folder of new Set(named.map((path) => dirname(path)))) syncFolder(folder);
  }

  discard(): void {
    for (const file of this.#files) file.discard();
    try {
      for (const folder of this.#madeFolders.splice(0)) rmdirSync(folder);
    } catch {
      // Someone else has put a file there.
    }
  }

  #take(identity: string | undefined, isStream: boolean): boolean {
    const earlier = identity === undefined ? undefined : this.#taken.get(identity);
    this.#taken.set(identity, isStream);
    return earlier === undefined || (earlier && isStream);
  }
}
