// An output file that appears whole or not at all: it is written under a temporary name, then renamed.
import { accessSync, constants, fchmodSync, fchownSync, fstatSync, fsyncSync, ftruncateSync } from "node:fs";
import { readdirSync, renameSync, rmSync, type Stats, statSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { CHUNK_BYTES } from "../sources/source.js";
import { Descriptor, systemError, uniqueTag, writeAll } from "./descriptor.js";
import { descriptorAt, finalPath, identityOf } from "./paths.js";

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

function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

function withFile(path: string, flags: string, use: (file: Descriptor) => void): void {
  const file = new Descriptor(path, flags);
  try {
    use(file);
  } finally {
    file.close();
  }
}

/** Pipes, devices and some file systems have nothing to wait for, and say so. */
function sync(fd: number): void {
  try {
    fsyncSync(fd);
  } catch (error) {
    if (!hasCode(error, "EINVAL", "ENOTSUP")) throw error;
  }
}

/** Waits until a folder's names are on the disk. Windows cannot be asked to. */
export function syncFolder(folder: string): void {
  try {
    if (process.platform !== "win32") withFile(folder, "r", ({ fd }) => sync(fd));
  } catch (cause) {
    throw systemError("OUTPUT_WRITE", "cannot write it", cause, folder);
  }
}

/** The part past the old end goes first, so that a full disk is met while the old content is still whole. */
function copyOver(from: Descriptor, to: Descriptor): void {
  const [size, oldSize] = [fstatSync(from.fd).size, fstatSync(to.fd).size];
  const buffer = new Uint8Array(CHUNK_BYTES);
  const copy = (start: number, end: number): void => {
    for (let at = start, chunk; at < end && (chunk = from.read(buffer, at)); at += chunk.length)
      writeAll(to.fd, chunk, at);
  };
  try {
    copy(oldSize, size);
  } catch (error) {
    ftruncateSync(to.fd, oldSize);
    throw error;
  }
  copy(0, oldSize);
  ftruncateSync(to.fd, size);
}

export class PendingFile {
  /** With links followed. */
  readonly target: string;
  /** It is a pipe, a device or a file that is already open, so it gets the bytes as they come. */
  readonly isStream: boolean;
  readonly #shownPath: string;
  #file: Pick<Descriptor, "fd" | "close">;
  #isClosed = false;
  #temporary: string | undefined;
  /** A new file cannot stand in for the old one, so the old one is given the new bytes. */
  #keepsOldFile = false;

  constructor(path: string) {
    this.#shownPath = path;
    const existing = this.#writing(() => statSync(path, { throwIfNoEntry: false }));
    this.target = this.#writing(() => finalPath(path));
    const open = descriptorAt(this.target);
    this.isStream = open !== undefined || existing?.isFile() === false || /[/\\]$/.test(path);
    this.#file = this.#writing(() => {
      if (typeof open === "number") return { fd: open, close() {} };
      return this.isStream ? new Descriptor(path, "a") : this.#openTemporary(existing);
    });
  }

  /** The same for two outputs of which one would replace the other. */
  get identity(): string | undefined {
    const name = basename(this.target);
    const folded = process.platform === "linux" ? name : name.normalize().toLowerCase();
    return identityOf(this.target) ?? (this.isStream ? undefined : `${identityOf(dirname(this.target))} ${folded}`);
  }

  write(content: Uint8Array | string): void {
    this.#writing(() => {
      if (this.#isClosed) this.#file = new Descriptor(this.#temporary!, "a");
      this.#isClosed = false;
      writeAll(this.#file.fd, typeof content === "string" ? Buffer.from(content) : content);
    });
  }

  /** Frees the descriptor of a file that is not yet to appear. Another write opens it again. */
  close(): void {
    if (this.isStream) return;
    this.#isClosed = true;
    this.#writing(() => this.#file.close());
  }

  /** `isDurable` waits until the bytes are on the disk: for when their only other copy is about to be deleted. */
  commit(isDurable = false): void {
    const temporary = this.#temporary;
    this.#writing(() => {
      if (isDurable && this.isStream) sync(this.#file.fd);
      this.#file.close();
      if (!temporary) return;
      if (isDurable) withFile(temporary, "r+", ({ fd }) => sync(fd));
      if (!this.#keepsOldFile && this.#renames(temporary)) return;
      withFile(this.target, "r+", (to) => {
        withFile(temporary, "r", (from) => copyOver(from, to));
        if (isDurable) sync(to.fd);
      });
    });
    this.discard();
  }

  /** Does nothing after `commit`. */
  discard(): void {
    this.#file.close();
    if (this.#temporary) rmSync(this.#temporary, { force: true });
    this.#temporary = undefined;
  }

  #openTemporary(existing: Stats | undefined): Descriptor {
    const openIn = (folder: string): Descriptor => {
      sweep(folder);
      const temporary = join(folder, `${temporaryPrefix()}${uniqueTag()}.tmp`);
      const file = new Descriptor(temporary, "wx", existing && 0o600);
      this.#temporary = temporary;
      return file;
    };
    if (!existing) return openIn(dirname(this.target));
    accessSync(this.target, constants.W_OK);
    let file: Descriptor | undefined;
    try {
      file = openIn(dirname(this.target));
      const { uid, gid } = fstatSync(file.fd);
      if (uid !== existing.uid || gid !== existing.gid) fchownSync(file.fd, existing.uid, existing.gid);
      fchmodSync(file.fd, existing.mode);
    } catch (error) {
      // The folder may not be written, or the file's owner cannot be kept.
      if (!file && !hasCode(error, "EACCES", "EPERM", "EROFS")) throw error;
      this.#keepsOldFile = true;
    }
    return file ?? openIn(tmpdir());
  }

  /** False for a file that is mounted in its place, as a container's often is. */
  #renames(temporary: string): boolean {
    try {
      renameSync(temporary, this.target);
      this.#temporary = undefined;
      return true;
    } catch (error) {
      if (hasCode(error, "EBUSY", "EXDEV")) return false;
      throw error;
    }
  }

  #writing<Value>(action: () => Value): Value {
    try {
      return action();
    } catch (cause) {
      throw systemError("OUTPUT_WRITE", "cannot write it", cause, this.#shownPath);
    }
  }
}
