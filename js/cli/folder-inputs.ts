// Operands that stand for several files: a folder, or a glob that the shell left alone.
import { resolve, sep } from "node:path";
import { chooseFiles } from "../engine/found-files.js";
import { Run } from "../engine/run.js";
import { RowtreeError } from "../index.js";
import { type FileKind, inOrder } from "../io/file-kinds.js";
import { fileIn, filesBelow, statsOf } from "../io/node/from-folder.js";
import type { LazySource } from "../io/sources/source.js";

const GLOB_MARK = /[*?[{]/;

function sourcesOf(folder: string, files: { name: string }[], operand: string, ifNone: string): LazySource[] {
  if (files.length === 0) throw new RowtreeError({ code: "SOURCE_READ", cause: ifNone, file: operand });
  const path = resolve(folder);
  return files.map((file) => fileIn(path, file));
}

/**
 * A run keeps a few objects for each file. V8 takes thousands of survivors as a reason to grow its heap to several times
 * their size, which only the owner of the process may prevent.
 */
async function keepHeapSmall(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=10");
}

async function openGlob(operand: string): Promise<LazySource[]> {
  const steps = operand.replaceAll(sep, "/").split("/");
  const literal = steps.findIndex((_, at) => !statsOf(`${steps.slice(0, at + 1).join("/")}/`)?.isDirectory());
  const folder = literal === 0 ? "." : `${steps.slice(0, literal).join("/")}/`;
  const glob = steps.slice(literal).join("/");
  const matches = (await import("../io/zip/glob.js")).globMatcher(glob);
  const files = [...filesBelow(folder, glob.includes("**") ? Infinity : steps.length - literal)];
  return sourcesOf(
    folder,
    inOrder(files.filter(({ name }) => matches(name))),
    operand,
    "no file has or matches this name",
  );
}

/** The files, named by their paths inside the folder. Nothing for an operand that is neither a folder nor a glob. */
export async function openFolder(
  operand: string,
  kind: FileKind,
  maxExpansion: number,
  takesPdfs: boolean,
): Promise<LazySource[] | undefined> {
  if (operand === "-" || operand.includes("://")) return undefined;
  const stats = statsOf(operand);
  if (!(stats ? stats.isDirectory() : GLOB_MARK.test(operand))) return undefined;
  await keepHeapSmall();
  if (!stats) return openGlob(operand);
  const all = sourcesOf(operand, [...filesBelow(operand, Infinity)], operand, "the folder holds no file");
  const { files, note } = await chooseFiles(Object.assign(new Run({ maxExpansion }), { takesPdfs }), all, kind);
  if (!files[0]) throw new RowtreeError({ code: "SOURCE_READ", cause: "the folder holds no file", file: operand });
  if (note) files[0].parts.notice = { ...note, file: operand };
  return files;
}
