// Folders and zips as a browser hands them over. The package says which of their files are data.
import type { LazySource } from "rowtree";
import { detectFormat, findFiles, fromZip } from "rowtree/worker";
import { baseName } from "../job/job.js";
import type { InputFile } from "./input-file.js";

/** Its name is its path. */
export type Member = File | LazySource;

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A reader gives a long folder in several batches.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesBelow(each)));
  }
}

/** Tells the files that were given by themselves from those inside a folder or a zip. */
export async function openFolders(given: (File | FileSystemEntry)[]): Promise<{ loose: File[]; members: Member[] }> {
  const loose: File[] = [];
  const members: Member[][] = [];
  for (const each of given) {
    if (!(each instanceof File)) members.push(await filesBelow(each));
    else if (each.webkitRelativePath) members.push([new File([each], each.webkitRelativePath)]);
    else if ((await detectFormat(each).catch(() => undefined)) === "zip") members.push(await fromZip(each));
    else loose.push(each);
  }
  return { loose, members: members.flat() };
}

/** A file goes by its own name, unless another has that too. */
export async function sortMembers(members: Member[], recipe?: string): Promise<Record<"data" | "others", InputFile[]>> {
  const { files, others } = await findFiles(members, { recipe });
  const counts = new Map<string, number>();
  for (const { name } of [...files, ...others]) counts.set(baseName(name), (counts.get(baseName(name)) ?? 0) + 1);
  const onDisk = new Map(members.flatMap((each) => (each instanceof File ? [[each.name, each] as const] : [])));
  const named = (data: LazySource): InputFile => {
    const name = counts.get(baseName(data.name)) === 1 ? baseName(data.name) : data.name!;
    const file = onDisk.get(data.name!);
    return file ? new File([file], name) : { name, size: data.size!, data };
  };
  return { data: files.map(named), others: others.map(named) };
}
