// What a job reads in a zip's place. containers.ts loads this when it meets one.
import { RowtreeError } from "../base/errors.js";
import { fileStemOf } from "../base/file-names.js";
import { counted } from "../base/report.js";
import { type FileKind, inOrder, likelyTables, listSome } from "../io/file-kinds.js";
import { Input } from "../io/input/input.js";
import type { LazySource } from "../io/sources/source.js";
import type { Archive } from "../io/zip/archive.js";
import { chooseFiles } from "./found-files.js";
import type { JobInput } from "./job.js";
import { PackageInput } from "./package-input.js";
import type { Run } from "./run.js";

/** It may be a workbook. Any other zip is one that `entry` chose, or lies too deep. */
class MemberInput extends Input {}

async function sourcesIn(run: Run, zip: Input, archive: Archive): Promise<LazySource[]> {
  const { entry, maxExpansion } = run.options;
  const allowance = archive.allowance(maxExpansion);
  const sources = archive.sources(await archive.matching(entry), maxExpansion, allowance);
  if (entry !== undefined) return sources;
  const { files, note } = await chooseFiles(run, sources, zip.expected as FileKind, allowance);
  if (note) await run.log({ ...note, file: zip.name });
  return files;
}

export async function filesIn(run: Run, zip: Input, archive: Archive): Promise<Input[]> {
  const sources = await sourcesIn(run, zip, archive);
  if (sources.length > 0) return sources.map((source) => new MemberInput(source, zip.expected as FileKind));
  const all = inOrder(archive.members);
  throw new RowtreeError({
    code: "ZIP_NO_MEMBER",
    file: zip.name,
    ...(all.length === 0 || run.options.entry === undefined
      ? { cause: `the ${archive.kind} holds no file` }
      : { subject: "entry", cause: `matches nothing in the ${archive.kind}, which holds ${listSome(all)}` }),
  });
}

/** Each sheet that a mapping reads is an input of its own, and all have the same parts. */
const partsOf = new WeakMap<Archive, LazySource[]>();

function workbookOf(file: Input, archive: Archive): JobInput {
  const refusal = (cause: string): RowtreeError => new RowtreeError({ code: "SOURCE_FORMAT", cause, file: file.name });
  if (file.expected === "xml") throw refusal("this is an Office file, not XML; `convert` reads a workbook");
  const names = archive.members.map(({ name }) => name);
  return new PackageInput(file, archive.isOpenDocument ? "ods" : "xlsx", names, async (run) => {
    const opened = (await file.archive(run))!;
    if (!partsOf.has(opened)) partsOf.set(opened, opened.sources(opened.members, run.options.maxExpansion));
    return partsOf.get(opened)!;
  });
}

/** The workbook that the zip is, or the one entry that it holds, which may be a workbook in turn. */
export async function soleFileIn(run: Run, zip: Input, archive: Archive): Promise<JobInput> {
  if (archive.isDocument) return workbookOf(zip, archive);
  const file = zip.name;
  if (zip instanceof MemberInput)
    throw new RowtreeError({
      code: "ZIP_UNSUPPORTED",
      cause: "this zip lies inside a zip or a folder; unpack it first",
      file,
    });
  const members = await filesIn(run, zip, archive);
  if (members.length === 1) return members[0]!;
  throw new RowtreeError({
    code: "ZIP_MANY_MEMBERS",
    cause: `one file is read here, and the ${archive.kind} holds ${counted(members.length, "file")}: ${listSome(members)}`,
    remedies: [{ option: "entry", value: members[0]?.name, effect: "reads that one" }],
    file,
  });
}

export async function tableNamed(run: Run, zip: Input, archive: Archive, table: string | number): Promise<JobInput> {
  const name = String(table);
  const all = inOrder(archive.members);
  const stemOf = (path: string): string => path.replace(/^.*\//, "").replace(/\.\w+(\.gz)?$/, "");
  const fold = (text: string): string => text.normalize().toLowerCase();
  const fileName = fileStemOf(name);
  const tests = [
    (path: string) => path === name,
    (path: string) => stemOf(path) === name,
    (path: string) => fold(path) === fold(name) || fold(stemOf(path)) === fold(name),
    // A table may have a name that no file can have.
    (path: string) => stemOf(path) === fileName,
  ];
  const found = tests.map((test) => all.filter((member) => test(member.name))).find(({ length }) => length > 0) ?? [];
  const chosen = likelyTables(found);
  const [source, ...rivals] = archive.sources(chosen, run.options.maxExpansion);
  if (source && rivals.length === 0) return new MemberInput(source, zip.expected as FileKind);
  const [code, some, listed] =
    chosen.length > 0 ? ["ZIP_MANY_MEMBERS", "several", chosen] : ["ZIP_NO_MEMBER", "no", all];
  const cause = `the ${archive.kind} has ${some} files for the table ${JSON.stringify(name)}; it holds ${listSome(listed) || "nothing"}`;
  throw new RowtreeError({ code, cause, file: zip.name });
}
