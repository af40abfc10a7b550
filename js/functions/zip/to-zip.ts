import { FileNames } from "../../base/file-names.js";
import { Conversion, withExtension } from "../../engine/conversion.js";
import { MEDIA_TYPES } from "../../engine/descriptor.js";
import type { Piece } from "../../engine/job.js";
import type { Sequence } from "../../engine/sequence.js";
import type { DocumentPiece, GeneratedDocument } from "../generate/types.js";

type Document = GeneratedDocument & Partial<DocumentPiece>;

async function* piecesOf(batches: AsyncIterable<Document[]>): AsyncGenerator<Piece, void> {
  const encoder = new TextEncoder();
  const names = new FileNames();
  let name: string | undefined;
  for await (const batch of batches) {
    for (const { id, xml, isLast = true } of batch) {
      name ??= names.take(String(id), ".xml");
      yield { name, bytes: encoder.encode(xml), isLast };
      if (isLast) name = undefined;
    }
  }
}

async function* zipped(batches: AsyncIterable<Document[]>): AsyncGenerator<Uint8Array, void> {
  const { writeZip } = await import("../../io/zip/writer.js");
  yield* writeZip(piecesOf(batches));
}

/** The documents of `generateXml` as one zip, in which each is a file that is named by its id. */
export function toZip(documents: Sequence<GeneratedDocument>): Conversion {
  const lines = documents.jsonLines();
  return new Conversion({
    report: documents.report,
    mediaType: MEDIA_TYPES.zip,
    inputPaths: [...lines.inputPaths],
    fileName: () => withExtension(lines.fileName, ".zip"),
    start() {
      const batches = documents.batches();
      const chunks = zipped(batches);
      // The run hears of the end first: it may be waiting for its source, or may not have begun.
      const iterator: AsyncIterableIterator<Uint8Array> = {
        [Symbol.asyncIterator]: () => iterator,
        next: () => chunks.next(),
        return: async () => (await batches.return?.(), chunks.return()),
        throw: async (error: unknown) => (await batches.throw?.(error).catch(() => {}), chunks.throw(error)),
      };
      return iterator;
    },
  });
}
