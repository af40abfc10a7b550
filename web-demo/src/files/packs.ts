// Zips and folders stand for the files in them.
import { fromZip } from "rowtree/worker";
import { SETTINGS_FILE } from "../job/code.js";
import { baseName } from "../job/job.js";
import type { InputFile } from "./input-file.js";
import { isZip } from "./start.js";

/** What `includeMapping` adds to a zip of related tables. */
export const MAPPING_FILE = "rowtree_mapping.json";

const CLUTTER = /(^|\/)(\.|__MACOSX\/|~\$|(Thumbs\.db|desktop\.ini)$)/;
const DATA = /\.(([ct]sv|xml)(\.gz)?|xls[xm]?|ods)$/i;
/** Among other data, JSON is more often a manifest. */
const JSON_DATA = /\.(nd)?jsonl?(\.gz)?$/i;
const BESIDE_DATA = /\.(xsd|sch|dtd)$/i;
/** What marks a zip as a workbook or another office document. */
const OF_A_DOCUMENT = /^(\[Content_Types\]\.xml|mimetype)$/;

interface Member {
  path: string;
  named(name: string): Promise<InputFile>;
}

export interface Unpacked {
  files: InputFile[];
  /** The names of those that are of no kind that the page reads. */
  leftOut: string[];
}

/** A file goes by its own name, unless another has that too. */
async function filesOf(all: Member[]): Promise<Unpacked> {
  const members = all
    .filter(({ path }) => !CLUTTER.test(path))
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  const data = members.some(({ path }) => DATA.test(path)) ? DATA : JSON_DATA;
  const hasData = members.some(({ path }) => data.test(path) || BESIDE_DATA.test(path));
  const counts = new Map<string, number>();
  for (const { path } of members) counts.set(baseName(path), (counts.get(baseName(path)) ?? 0) + 1);
  const unpacked: Unpacked = { files: [], leftOut: [] };
  for (const member of members) {
    const name = counts.get(baseName(member.path)) === 1 ? baseName(member.path) : member.path;
    const isWanted =
      !hasData || data.test(name) || BESIDE_DATA.test(name) || name === SETTINGS_FILE || name === MAPPING_FILE;
    if (isWanted) unpacked.files.push(await member.named(name));
    else unpacked.leftOut.push(name);
  }
  return unpacked;
}

async function membersOfZip(file: File): Promise<Member[] | undefined> {
  if (/\.xls[xm]$/i.test(file.name) || !(await isZip(file).catch(() => false))) return undefined;
  const sources = await fromZip(file);
  if (sources.some(({ name = "" }) => OF_A_DOCUMENT.test(name))) return undefined;
  return sources.map((data) => ({ path: data.name!, named: async (name) => ({ name, size: data.size!, data }) }));
}

async function membersOfEntry(entry: FileSystemEntry): Promise<Member[]> {
  if (entry.isFile) {
    const read = (): Promise<File> =>
      new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), named: async (name) => new File([await read()], name) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const members: Member[] = [];
  // A reader gives a long folder in several batches.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return members;
    for (const each of batch) members.push(...(await membersOfEntry(each)));
  }
}

/** Takes files as they were chosen or dropped, and dropped folders. */
export async function unpack(given: (File | FileSystemEntry)[]): Promise<Unpacked> {
  const loose: File[] = [];
  const members: Member[][] = [];
  for (const each of given) {
    if (!(each instanceof File)) members.push(await membersOfEntry(each));
    else if (each.webkitRelativePath)
      members.push([{ path: each.webkitRelativePath, named: async (name) => new File([each], name) }]);
    else {
      const inside = await membersOfZip(each);
      if (inside) members.push(inside);
      else loose.push(each);
    }
  }
  const { files, leftOut } = await filesOf(members.flat());
  return { files: [...loose, ...files], leftOut };
}
