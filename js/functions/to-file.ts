// Results as files on disk.
import { parse } from "node:path";
import { fileURLToPath } from "node:url";
import type { CommonOptions } from "../base/common-options.js";
import { counted, type Report } from "../base/report.js";
import { Conversion } from "../engine/conversion.js";
import { Run } from "../engine/run.js";
import type { Sequence } from "../engine/sequence.js";
import { inOrder, listSome } from "../io/file-kinds.js";
import { writerTo } from "../io/node/writer.js";
import { type CreateInFolder, Outputs } from "../io/node/outputs.js";
import { inputGuard } from "../io/node/paths.js";
import { PendingFile } from "../io/node/pending-file.js";
import { rewrite } from "./convert/converter.js";
import { bytesOf, intoFiles } from "./convert/outputs.js";
import { saveDocuments } from "./generate/save-documents.js";
import type { GeneratedDocument } from "./generate/types.js";

const pathOf = (location: string | URL): string => (typeof location === "string" ? location : fileURLToPath(location));

/** Saves a Conversion, and gives its report. The file appears only when it is complete, and .gz compresses it. */
export async function toFile(conversion: Conversion, location: string | URL): Promise<Report> {
  const path = pathOf(location);
  let file: PendingFile;
  try {
    inputGuard(conversion.inputPaths)(path);
    file = new PendingFile(path);
  } catch (error) {
    await conversion[Symbol.asyncIterator]().return?.();
    throw error;
  }
  try {
    const writer = await writerTo(file, path);
    await conversion.writeTo(writer.write);
    await writer.end();
    file.commit();
    return await conversion.report;
  } finally {
    file.discard();
  }
}

/** Each table or document of a conversion that has several. Any other is one file. */
async function saveConversion(conversion: Conversion, create: CreateInFolder): Promise<void> {
  let isSeveral = false;
  rewrite(conversion, (call, plan) => {
    isSeveral = plan.options.takesSeveral === true && plan.options.to !== "xlsx";
    return (isSeveral ? intoFiles(create) : bytesOf)(call, plan);
  });
  let file: ReturnType<CreateInFolder> | undefined;
  const soleFile = (): ReturnType<CreateInFolder> => {
    const { name, ext } = parse(conversion.fileName);
    return (file ??= create(name, ext));
  };
  await conversion.writeTo((chunk) => soleFile().write(chunk));
  if (!isSeveral) soleFile();
}

export type ToFolderOptions = Partial<Pick<CommonOptions, "allow" | "onWarning" | "failOnWarning">>;

/** The caller commits `outputs`. */
export async function saveInFolder(
  result: Conversion | Sequence<GeneratedDocument>,
  folder: string,
  outputs: Outputs,
  options: ToFolderOptions,
): Promise<Report> {
  const create = outputs.createFolder(folder);
  const names: string[] = [];
  const counting: CreateInFolder = (name, extension) => (names.push(name), create(name, extension));
  await (result instanceof Conversion ? saveConversion(result, counting) : saveDocuments(result, counting));
  const report = await result.report;
  // One file that is named after its input joins a collection, and replaces none.
  const isOneOfMany = result instanceof Conversion && names.length === 1 && names[0] === parse(result.fileName).name;
  const files = isOneOfMany ? [] : inOrder(outputs.leftoversIn(folder));
  if (files.length === 0) return report;
  const run = new Run(options);
  const cause = `it holds ${counted(files.length, "file")} that this run does not write, as from an earlier one: ${listSome(files)}; an empty or new folder keeps them apart`;
  await run.log({ level: "warning", code: "FILES_OF_EARLIER_RUN", cause, file: folder });
  const { log = [], losses } = run.report("done");
  report.log?.push(...log);
  return Object.assign(report, { losses: { ...report.losses, ...losses } });
}

/**
 * Saves each table or document in its own file. They appear together or not at all, and it stops if the folder holds
 * other files that would pass for results.
 */
export async function toFolder(
  result: Conversion | Sequence<GeneratedDocument>,
  location: string | URL,
  options: ToFolderOptions = {},
): Promise<Report> {
  const outputs = new Outputs((result instanceof Conversion ? result : result.jsonLines()).inputPaths);
  try {
    const report = await saveInFolder(result, pathOf(location), outputs, options);
    outputs.commit(false);
    return report;
  } finally {
    outputs.discard();
  }
}
