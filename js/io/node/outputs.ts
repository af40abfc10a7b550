// Files that appear together once all are complete. None may be an input, or another of them.
import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { RowtreeError } from "../../base/errors.js";
import { FileNames } from "../../base/file-names.js";
import { optionError } from "../../base/parse-options.js";
import { systemError } from "./descriptor.js";
import { identityOf, inputGuard, localPath, pathInside } from "./paths.js";
import { PendingFile, syncFolder } from "./pending-file.js";

/** Makes a file in a folder. `wanted` may be any text, such as a cell's: the name is made safe and distinct. */
export type CreateInFolder = (wanted: string, extension: string) => Pick<PendingFile, "write" | "close">;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A drop folder may be writable but not listable.
    return [];
  }
}

export class Outputs {
  readonly #files: PendingFile[] = [];
  /** Each folder of results, with the extensions of its new files. */
  readonly #folders = new Map<string, Set<string>>();
  /** Innermost first. */
  readonly #madeFolders: string[] = [];
  /** For the identity of each output, whether it is a stream. Only streams can share a file. */
  readonly #taken = new Map([[identityOf(2), true]]);
  readonly #inputPaths: readonly (string | number)[];
  readonly #refuseInput: ReturnType<typeof inputGuard>;

  constructor(inputPaths: readonly (string | number)[]) {
    this.#inputPaths = inputPaths;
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
    const extensions = new Set<string>();
    this.#folders.set(folder, extensions);
    // Hundreds of tables may be written side by side, so only one of the files is open at a time.
    let open: PendingFile | undefined;
    const turnTo = (file: PendingFile): PendingFile => {
      if (open !== file) open?.close();
      return (open = file);
    };
    return (wanted, extension) => {
      const name = names.take(wanted, extension);
      const path = join(folder, name);
      if (!pathInside(folder, name))
        throw new RowtreeError({
          code: "OUTPUT_WRITE",
          cause: "it is a link that leads out of its folder",
          file: path,
        });
      extensions.add(extension);
      const file = turnTo(this.create(path));
      return { write: (content) => turnTo(file).write(content), close: () => file.close() };
    };
  }

  /** The files in one of its folders that would pass for results of this run, but are neither those nor its inputs. */
  leftoversIn(folder: string): { name: string }[] {
    const extensions = this.#folders.get(folder);
    const others = namesIn(folder)
      .filter((name) => extensions?.has(extname(name)))
      .map((name) => ({ name, identity: identityOf(join(folder, name)) }))
      .filter(({ identity }) => identity !== undefined && !this.#taken.has(identity));
    const inputs = new Set(others.length > 0 ? this.#inputPaths.map((path) => identityOf(path)) : []);
    return others.filter(({ identity }) => !inputs.has(identity));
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
