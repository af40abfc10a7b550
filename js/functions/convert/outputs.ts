// What a plan writes, as one file or as several.
import { UNNAMED } from "../../base/errors.js";
import { FileNames } from "../../base/file-names.js";
import { optionError } from "../../base/parse-options.js";
import type { Report } from "../../base/report.js";
import { withExtension } from "../../engine/conversion.js";
import type { Piece } from "../../engine/job.js";
import { type CoreOptions, type Plan, runPlan, type Running } from "./plan.js";

/** No element has a space in its name, so only a chosen table can be called this, and then there is no mapping. */
export const MAPPING_NAME = "rowtree mapping";

/** A piece of one of several files. */
export interface FilePiece extends Piece {
  extension: string;
}

/** Adds to `report.mapping` how its CSV files are to be read. */
function completeMapping(mapping: NonNullable<Report["mapping"]>, options: CoreOptions): void {
  const { outputDelimiter: delimiter = ",", escapeFormulas } = options;
  for (const table of [mapping, ...Object.values(mapping.tables)])
    Object.assign(table, { delimiter, headerRows: 1 }, escapeFormulas ? { unescapeFormulas: true } : {});
}

async function* asOnePiece(call: Running, plan: Plan): AsyncGenerator<Piece[], void> {
  for await (const bytes of runPlan(call, plan)) yield [{ name: "", bytes, isLast: false }];
  yield [{ name: "", bytes: new Uint8Array(), isLast: true }];
}

/** The job's named outputs, and then the mapping if that is a file. In a workbook the core makes it a sheet. */
async function* piecesOf(call: Running, plan: Plan): AsyncGenerator<FilePiece[], void> {
  const { options } = plan;
  const extension = `.${(options.extension as string | undefined) ?? options.to}`;
  const encode = await encoderFor(options);
  for await (const pieces of plan.writesOneOutput ? asOnePiece(call, plan) : runPlan<Piece[]>(call, plan))
    yield pieces.map((piece) => ({ ...piece, extension, bytes: encode?.(piece.bytes, piece.name) ?? piece.bytes }));

  const mapping = call.run.extras.mapping as Report["mapping"];
  if (mapping && options.to === "csv") completeMapping(mapping, options);
  if (!options.includeMapping) return;
  if (!mapping) {
    const cause =
      "no mapping is included, since one can rebuild only a single XML document, from tables that are not chosen";
    await call.run.log({ level: "warning", code: "XML_NO_WAY_BACK", cause });
  } else if (options.to !== "xlsx") {
    const bytes = new TextEncoder().encode(`${JSON.stringify(mapping, undefined, 2)}\n`);
    yield [{ name: MAPPING_NAME, extension: ".json", bytes, isLast: true }];
  }
}

/** The files of a plan that `takesSeveral`, side by side. A run's only table is named after its input. */
async function* filesOf(call: Running, plan: Plan): AsyncGenerator<FilePiece[], void> {
  const stem = (): string => withExtension(call.isMany ? "file" : (call.inputs[0]?.name ?? UNNAMED), "");
  for await (const pieces of piecesOf(call, plan))
    yield pieces.map((piece) => ({ ...piece, name: piece.name || stem() }));
}

async function* asEntries(files: AsyncIterable<FilePiece[]>): AsyncGenerator<Piece[], void> {
  const names = new FileNames();
  const open = new Map<string, string>();
  for await (const pieces of files) {
    yield pieces.map((piece) => {
      const name = open.get(piece.name) ?? names.take(piece.name, piece.extension);
      if (piece.isLast) open.delete(piece.name);
      else open.set(piece.name, name);
      return { ...piece, name };
    });
  }
}

async function encoderFor({ outputEncoding }: CoreOptions) {
  return typeof outputEncoding === "string"
    ? (await import("./output-encoding.js")).encoderTo(outputEncoding)
    : undefined;
}

async function* encoded(call: Running, plan: Plan): AsyncGenerator<Uint8Array, void> {
  const encode = await encoderFor(plan.options);
  for await (const chunk of runPlan(call, plan)) yield encode?.(chunk, "") ?? chunk;
}

/** For options from a recipe, which may or may not give several files. */
async function* soleFile(files: AsyncIterable<FilePiece[]>): AsyncGenerator<Uint8Array, void> {
  let first: string | undefined;
  for await (const pieces of files) {
    if (pieces.some(({ name }) => name !== (first ??= name)))
      throw optionError("the result is several files", [
        { option: "container", value: "zip", effect: "holds them all" },
      ]);
    for (const { bytes } of pieces) if (bytes.length > 0) yield bytes;
  }
}

async function* packed(call: Running, plan: Plan): AsyncGenerator<Uint8Array, void> {
  const { asZip } = await import("../../engine/packed-outputs.js");
  const isWorkbook = plan.options.to === "xlsx";
  yield* asZip(call.run, isWorkbook ? piecesOf(call, plan) : asEntries(filesOf(call, plan)), isWorkbook);
}

/** One file, which is a zip if `container` says so. */
export function bytesOf(call: Running, plan: Plan): AsyncIterable<Uint8Array> {
  const { to, container, takesSeveral, outputEncoding } = plan.options;
  if (to === "xlsx" || container === "zip") return packed(call, plan);
  if (takesSeveral) return soleFile(filesOf(call, plan));
  return outputEncoding === undefined ? runPlan(call, plan) : call.run.counting(encoded(call, plan));
}

export type CreateFile = (name: string, extension: string) => { write(bytes: Uint8Array): void; close?(): void };

/** In place of `bytesOf`: it gives nothing, since the files take all the output. */
export function intoFiles(create: CreateFile): typeof bytesOf {
  // oxlint-disable-next-line require-yield
  return async function* (call, plan) {
    const open = new Map<string, ReturnType<CreateFile>>();
    for await (const pieces of filesOf(call, plan)) {
      for (const { name, extension, bytes, isLast } of pieces) {
        const file = open.get(name) ?? create(name, extension);
        open.set(name, file);
        file.write(bytes);
        if (isLast && open.delete(name)) file.close?.();
      }
    }
  };
}
