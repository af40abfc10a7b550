// The way back to the XML, as one more output beside its tables.
import type { Piece } from "../../engine/job.js";
import { Frame, FrameEncoder } from "../../io/rows/frames.js";

/** No element has a space in its name, so only a chosen table can be called this, and then there is no mapping. */
const NAME = "rowtree mapping";
const HEADING = "Leave this sheet as it is: it says how the other sheets become XML again";
/** A cell holds 32,767 UTF-16 units. */
const CELLS = /.{1,16000}/gsu;

function asSheet(json: string): Uint8Array {
  const frames = new FrameEncoder();
  frames.names(Frame.table, 0, [NAME]);
  frames.names(Frame.headings, 1, [HEADING]);
  for (const [at, cell] of (json.match(CELLS) ?? []).entries()) frames.names(Frame.row, at + 2, [cell]);
  return frames.take();
}

/** In a workbook it is a sheet, because every spreadsheet program keeps that when it saves. */
export function mappingPiece(mapping: object, format: "zip" | "xlsx"): Piece {
  const bytes =
    format === "xlsx"
      ? asSheet(JSON.stringify(mapping))
      : new TextEncoder().encode(`${JSON.stringify(mapping, undefined, 2)}\n`);
  return { name: NAME, bytes, isLast: true };
}

/** Of the file that an output of xmlToTables becomes. */
export function extensionOf(output: string, options: { tables?: object }): string {
  return output === NAME && !options.tables ? ".json" : ".csv";
}
