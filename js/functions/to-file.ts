import { fileURLToPath } from "node:url";
import type { Conversion } from "../engine/conversion.js";
import type { Report } from "../base/report.js";
import { inputGuard, PendingFile } from "../io/node/pending-file.js";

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
