// A job's outputs as one zip. Load it with import(), so that other jobs do not.
import { writeZip } from "../io/zip/writer.js";
import type { Piece } from "./job.js";
import type { Run } from "./run.js";

async function* oneByOne(steps: AsyncIterable<Piece[]>): AsyncGenerator<Piece, void> {
  for await (const pieces of steps) yield* pieces;
}

/** Each named output becomes an entry, whose name must be safe and distinct. The report counts the zip's bytes. */
export function asZip(run: Run, steps: AsyncIterable<Piece[]>, isWorkbook = false): AsyncGenerator<Uint8Array, void> {
  return run.counting(writeZip(oneByOne(steps), isWorkbook));
}
