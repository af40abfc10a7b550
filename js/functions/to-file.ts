import { fileURLToPath } from "node:url";
import type { Conversion } from "../engine/conversion.js";
import type { Report } from "../base/report.js";
import type { Sequence } from "../engine/sequence.js";
import { Outputs } from "../io/node/outputs.js";
import { inputGuard } from "../io/node/paths.js";
import { PendingFile } from "../io/node/pending-file.js";
import { saveDocuments } from "./generate/save-documents.js";
import type { GeneratedDocument } from "./generate/types.js";

/** Writes under a temporary name, then renames: a failure leaves no partial file, and an earlier file as it was. */
export async function toFile(conversion: Conversion, location: string | URL): Promise<Report> {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  let file: PendingFile;
  try {
    inputGuard(conversion.inputPaths)(path);
    file = new PendingFile(path);
  } catch (error) {
    await conversion[Symbol.asyncIterator]().return?.();
    throw error;
  }
  try {
    await conversion.writeTo((chunk) => file.write(chunk));
    file.commit();
    return await conversion.report;
  } finally {
    file.discard();
  }
}

/** Saves each document in a file that is named by its id. They appear together, or not at all. */
export async function toFolder(documents: Sequence<GeneratedDocument>, location: string | URL): Promise<Report> {
  const outputs = new Outputs(documents.jsonLines().inputPaths);
  try {
    const create = outputs.createFolder(typeof location === "string" ? location : fileURLToPath(location));
    await saveDocuments(documents, create);
    outputs.commit(false);
    return await documents.report;
  } finally {
    outputs.discard();
  }
}
