import { RowtreeError } from "../../base/errors.js";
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

function inputOf(file: Source): Input {
  return new Input(file instanceof Conversion ? { name: file.fileName, data: file } : file, "bytes");
}

/** One stream is iterable too, and must not become a file for each of its chunks. */
async function* inputsOf(files: Files): AsyncGenerator<Input, void> {
  const notAList = { code: "SOURCE_INVALID", cause: "toZip takes a list of files, so put one in an array" } as const;
  if (!(Symbol.iterator in Object(files) || Symbol.asyncIterator in Object(files))) throw new RowtreeError(notAList);
  for await (const file of files) {
    if (typeof file !== "object" || ArrayBuffer.isView(file)) throw new RowtreeError(notAList);
    yield inputOf(file);
  }
}

async function* piecesOfFiles(run: Run, inputs: Input[] | AsyncIterable<Input>): AsyncGenerator<Piece, void> {
  const names = new FileNames();
  for await (const input of inputs) {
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
  // Those of an array are taken at once, so that a stream's error is held until its turn.
  const inputs = Array.isArray(files) ? (files as Source[]).map(inputOf) : undefined;
  const work = new Work(
    () => ({}),
    () => inputs?.forEach((input) => input.close()),
  );
  return {
    report: work.report,
    mediaType: MEDIA_TYPES.zip,
    inputPaths: inputs?.flatMap((input) => input.path ?? []) ?? [],
    fileName: () => "files.zip",
    start: () => work.start((run) => zipped(piecesOfFiles(run, inputs ?? inputsOf(files)))),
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

function isSequence(content: unknown): content is Sequence<GeneratedDocument> {
  return "batches" in Object(content);
}

/** Makes one zip of sources, or of the documents of `generateXml`. */
export function toZip(content: Sequence<GeneratedDocument> | Files): Conversion {
  return new Conversion(isSequence(content) ? zipOfDocuments(content) : zipOfFiles(content));
}
