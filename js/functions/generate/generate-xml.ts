import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { RowtreeError } from "../../base/errors.js";
import type { Piece } from "../../engine/job.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import { type GenerateXmlOptions, generateXmlOptions } from "./options.js";
import { linkedColumns, mappingJob } from "./mapping-job.js";
import { type Table, TableSource } from "../table-source.js";
import type { DocumentPiece, GeneratedDocument } from "./types.js";

export const generateXmlDescriptor: FunctionDescriptor<typeof generateXmlOptions> = {
  name: "generateXml",
  call: generateXml,
  options: generateXmlOptions,
  reads: "csv",
  takesObjects: true,
  job: "generate",
  result: "sequence",
  command: {
    summary:
      "Make XML documents from a table by a mapping. It prints JSON Lines, or saves files in the folder or zip of -o.",
    examples: [
      "payments.csv --schemas payments.xsd --config mapping.json -o out",
      `invoices.csv --config mapping.json --documents '{"by":"Invoice"}' -o invoices`,
      "people.csv --schemas person.xsd --auto-link --documents row",
    ],
  },
};

async function* piecesOf(call: Call<typeof generateXmlOptions>, table: TableSource): AsyncGenerator<DocumentPiece[]> {
  const job = await mappingJob(call.run, call.options, call.inputs[0]!);
  const options = await table.open(call, job.options, linkedColumns(call.options));
  const { documents } = call.options;
  const hasNames = typeof documents === "object" && "by" in documents;
  // The core cuts a document only between characters.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for await (const pieces of call.runJob<Piece[]>({ ...job, options: { ...options, takesSeveral: true } })) {
    yield pieces.map(({ name, bytes, isLast }) => ({
      id: hasNames ? name : Number(name),
      xml: decoder.decode(bytes),
      isLast,
    }));
  }
}

async function* whole(batches: AsyncIterable<DocumentPiece[]>): AsyncGenerator<GeneratedDocument[]> {
  let text = "";
  for await (const pieces of batches) {
    const documents: GeneratedDocument[] = [];
    for (const { id, xml, isLast } of pieces) {
      try {
        text += xml;
      } catch {
        const remedies = [{ option: "inPieces", value: true, effect: "gives it in pieces" }];
        throw new RowtreeError({ code: "LIMIT_STRING", cause: "a document is longer than a string can be", remedies });
      }
      if (!isLast) continue;
      documents.push({ id, xml: text });
      text = "";
    }
    if (documents.length > 0) yield documents;
  }
}

/** A document's line is written piece by piece, so that none has to fit in a string. */
async function* linesOf(batches: AsyncIterable<DocumentPiece[]>, inPieces: boolean): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  const textOf = (piece: DocumentPiece): string => {
    if (inPieces) return `${JSON.stringify(piece)}\n`;
    const xml = JSON.stringify(piece.xml).slice(1, -1);
    const start = isFirst ? `{"id":${JSON.stringify(piece.id)},"xml":"` : "";
    isFirst = piece.isLast;
    return start + xml + (piece.isLast ? '"}\n' : "");
  };
  for await (const pieces of batches) yield new TextEncoder().encode(pieces.map(textOf).join(""));
}

/** Makes a Sequence of XML documents from a table, by a mapping. */
export function generateXml(table: Table, given: GenerateXmlOptions & { inPieces: true }): Sequence<DocumentPiece>;
export function generateXml(table: Table, given: GenerateXmlOptions): Sequence<GeneratedDocument>;
export function generateXml(table: Table, given: GenerateXmlOptions): Sequence<GeneratedDocument> {
  const source = new TableSource(table);
  return new Sequence(
    sequenceParts(generateXmlDescriptor, source.source, given, {
      batches: (call) => (call.options.inPieces ? piecesOf(call, source) : whole(piecesOf(call, source))),
      jsonLines: (call) => linesOf(piecesOf(call, source), call.options.inPieces),
    }),
  );
}
