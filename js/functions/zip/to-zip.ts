import { FileNames } from "../../base/file-names.js";
import { Conversion, type ConversionParts, withExtension } from "../../engine/conversion.js";
import { MEDIA_TYPES } from "../../engine/descriptor.js";
import type { Piece } from "../../engine/job.js";
import type { Run } from "../../engine/run.js";
import type { Sequence } from "../../engine/sequence.js";
import { Work } from "../../engine/work.js";
import { Input } from "../../io/input/input.js";
import type { Source } from "../../io/sources/source.js";
import type { DocumentPiece, GeneratedDocument } from "../generate/types.js";

type Document = GeneratedDocument & Partial<DocumentPiece>;
type Files = Iterable<Source> | AsyncIterable<Source>;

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

async function* piecesOfFiles(run: Run, files: Files): AsyncGenerator<Piece, void> {
  const names = new FileNames();
  for await (const file of files) {
    const input = new Input(file, "bytes");
    try {
      await input.open(run);
      const [extension = ""] = /\.[a-z\d]{1,10}$/i.exec(input.name) ?? [];
      const name = names.take(input.name.slice(0, input.name.length - extension.length), extension);
      for await (const bytes of input.pass(run, false)) {
        yield { name, bytes, isLast: false };
        await run.breathe();
      }
      yield { name, bytes: new Uint8Array(), isLast: true };
    } finally {
      input.close();
    }
  }
}

async function* zipped(pieces: AsyncIterable<Piece>): AsyncGenerator<Uint8Array, void> {
  const { writeZip } = await import("../../io/zip/writer.js");
  yield* writeZip(pieces);
}

function zipOfFiles(files: Files): ConversionParts {
  const work = new Work(() => ({}));
  return {
    report: work.report,
    mediaType: MEDIA_TYPES.zip,
    fileName: () => "files.zip",
    start: () => work.start((run) => zipped(piecesOfFiles(run, files))),
  };
}

function zipOfDocuments(documents: Sequence<GeneratedDocument>): ConversionParts {
  const lines = documents.jsonLines();
  return {
    report: documents.report,
    mediaType: MEDIA_TYPES.zip,
    inputPaths: [...lines.inputPaths],
    fileName: () => withExtension(lines.fileName, ".zip"),
    start() {
      const batches = documents.batches();
      const chunks = zipped(piecesOf(batches));
      // The run hears of the end first: it may be waiting for its source, or may not have begun.
      const iterator: AsyncIterableIterator<Uint8Array> = {
        [Symbol.asyncIterator]: () => iterator,
        next: () => chunks.next(),
        return: async () => (await batches.return?.(), chunks.return()),
        throw: async (error: unknown) => (await batches.throw?.(error).catch(() => {}), chunks.throw(error)),
      };
      return iterator;
    },
  };
}

/** One zip of the documents of `generateXml`, each named by its id, or of sources, each under its own name. */
export function toZip(content: Sequence<GeneratedDocument> | Files): Conversion {
  return new Conversion("batches" in content ? zipOfDocuments(content) : zipOfFiles(content));
}
