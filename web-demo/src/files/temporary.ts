// Folders in the origin's private file system, for results too large for memory. A tab holds a lock on each folder
// that it uses, so a folder without one was left by a tab that closed, and any tab may remove it.
const PREFIX = "rowtree-temporary-";

export interface TemporaryFolder {
  name: string;
  remove(): Promise<void>;
}

/** Nothing where the browser refuses it (on file://, and in some private windows), or cannot write to it as a stream. */
async function storage(): Promise<FileSystemDirectoryHandle | undefined> {
  if (!("FileSystemWritableFileStream" in window)) return undefined;
  return navigator.storage?.getDirectory().catch(() => undefined);
}

export async function hasStorage(): Promise<boolean> {
  return (await storage()) !== undefined;
}

export async function openFolder(name: string): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
}

/** A file that was just given up stays locked for a moment. */
async function removeFolder(root: FileSystemDirectoryHandle, name: string): Promise<void> {
  for (let wait = 20; wait < 10_000; wait *= 2) {
    const failure = await root.removeEntry(name, { recursive: true }).catch((error: DOMException) => error);
    if (!failure || failure.name === "NotFoundError") return;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** The folder itself is made only when a file is put in it. */
export async function reserveFolder(): Promise<TemporaryFolder | undefined> {
  const root = await storage();
  if (!root) return undefined;
  const name = PREFIX + crypto.randomUUID();
  const unlock = await new Promise<() => void>((locked) => {
    void navigator.locks.request(name, () => new Promise<void>((release) => locked(release)));
  });
  return { name, remove: () => removeFolder(root, name).finally(unlock) };
}

export async function removeAbandonedFolders(): Promise<void> {
  const root = await storage();
  if (!root) return;
  const names: string[] = [];
  for await (const name of root.keys()) if (name.startsWith(PREFIX)) names.push(name);
  for (const name of names) {
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && removeFolder(root, name));
  }
}
