// An output file that appears whole or not at all: it is written under a temporary name, then renamed.
import { accessSync, constants, fchmodSync, fstatSync, fsyncSync, readdirSync, realpathSync } from "node:fs";
import { renameSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { RowtreeError } from "../../base/errors.js";
import { Descriptor, systemError, uniqueTag } from "./descriptor.js";

const sweptFolders = new Set<string>();

function temporaryPrefix(): string {
  return `.rowtree-${hostname().replace(/\W/g, "_")}-`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes what killed runs on this machine left in a folder. */
function sweep(folder: string): void {
  if (sweptFolders.has(folder)) return;
  if (sweptFolders.size > 100) sweptFolders.clear();
  sweptFolders.add(folder);
  const leftover = new RegExp(`^\\${temporaryPrefix()}(\\d+)-\\w+\\.tmp$`);
  try {
    for (const name of readdirSync(folder)) {
      const pid = leftover.exec(name)?.[1];
      if (pid && !isRunning(Number(pid))) rmSync(join(folder, name));
    }
  } catch {
    // A folder may be writable but not listable, and a leftover may be another user's.
  }
}

function identity(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Gives a check that throws for an output that is one of the inputs, under any name. A number is a descriptor. */
export function inputGuard(inputs: readonly (string | number)[]): (output: string | number) => void {
  let identities: Set<string | undefined> | undefined;
  return (output) => {
    const target = identity(output);
    if (target === undefined || !(identities ??= new Set(inputs.map((input) => identity(input)))).has(target)) return;
    const file = typeof output === "string" ? output : "standard output";
    throw new RowtreeError({ code: "OPTION_OUTPUT_IS_INPUT", cause: "it is an input, so it cannot be written", file });
  };
}

export class PendingFile {
  readonly #shownPath: string;
  #target: string;
  /** Absent for a device or a pipe, which is written in place. */
  #temporary: string | undefined;
  readonly #file: Descriptor;

  constructor(path: string) {
    this.#shownPath = this.#target = path;
    this.#file = this.#writing(() => {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing && !existing.isFile()) return new Descriptor(path, "w");
      if (existing) {
        accessSync(path, constants.W_OK);
        this.#target = realpathSync(path);
      }
      sweep(dirname(this.#target));
      const temporary = join(dirname(this.#target), `${temporaryPrefix()}${uniqueTag()}.tmp`);
      const file = new Descriptor(temporary, "wx", existing?.mode);
      this.#temporary = temporary;
      if (existing) fchmodSync(file.fd, existing.mode);
      return file;
    });
  }

  write(content: Uint8Array | string): void {
    this.#writing(() => this.#file.write(typeof content === "string" ? Buffer.from(content) : content));
  }

  /** Waits until the bytes are on the disk: for when their only other copy is about to be deleted. */
  sync(): void {
    const temporary = this.#temporary;
    if (!temporary) return;
    this.#writing(() => {
      // The file's own descriptor may be closed already.
      const again = new Descriptor(temporary, "r+");
      fsyncSync(again.fd);
      again.close();
    });
  }

  /** Frees the descriptor of a file that is complete but not yet to appear. */
  close(): void {
    this.#writing(() => this.#file.close());
  }

  commit(): void {
    this.close();
    const temporary = this.#temporary;
    if (temporary) this.#writing(() => renameSync(temporary, this.#target));
    this.#temporary = undefined;
  }

  /** Does nothing after `commit`. */
  discard(): void {
    if (this.#temporary) rmSync(this.#temporary, { force: true });
    this.#temporary = undefined;
    this.#file.close();
  }

  #writing<Value>(action: () => Value): Value {
    try {
      return action();
    } catch (cause) {
      throw systemError("OUTPUT_WRITE", "cannot write it", cause, this.#shownPath);
    }
  }
}
