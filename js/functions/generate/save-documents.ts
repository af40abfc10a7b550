import type { CreateInFolder } from "../../io/node/outputs.js";
import type { DocumentPiece, GeneratedDocument } from "./types.js";

/** A file for each document, whole or in pieces, named by its id. */
export async function saveDocuments(
  documents: AsyncIterable<GeneratedDocument & Partial<DocumentPiece>>,
  create: CreateInFolder,
): Promise<void> {
  let file: ReturnType<CreateInFolder> | undefined;
  for await (const { id, xml, isLast = true } of documents) {
    (file ??= create(String(id), ".xml")).write(xml);
    if (!isLast) continue;
    file.close();
    file = undefined;
  }
}
