// A job's outputs as one zip or one workbook. Load it with import(), so that other jobs do not.
import { inTurn } from "../io/zip/in-turn.js";
import { writeZip } from "../io/zip/writer.js";
import { runJob } from "./driver.js";
import { madeInput, type Piece } from "./job.js";
import type { Run } from "./run.js";

type Chunks = AsyncGenerator<Uint8Array, void>;

async function* oneByOne(steps: AsyncIterable<Piece[]>): AsyncGenerator<Piece, void> {
  for await (const pieces of steps) yield* pieces;
}

/** Each named output becomes a member, whose name must be safe and distinct. The report counts the zip's bytes. */
export async function* asZip(run: Run, steps: AsyncIterable<Piece[]>): Chunks {
  let size = 0;
  for await (const chunk of writeZip(oneByOne(steps))) {
    size += chunk.length;
    yield chunk;
  }
  for (const [at, file] of run.files.entries()) file.bytesWritten = at === 0 ? size : 0;
}

/** `frames` are row frames with headings. A table that they do not name is called `sheetName`. */
export function asWorkbook(run: Run, frames: Chunks, sheetName = "Sheet1"): Chunks {
  const input = {
    ...madeInput("", "frames", () => frames),
    get name() {
      return run.files.length === 1 ? (run.files[0]?.name ?? "") : "";
    },
  };
  const { maxRecordBytes, maxColumns } = run.options;
  const options = { sheetName, maxRecordBytes, maxColumns };
  return asZip(
    run,
    runJob<Piece[]>(run, { name: "write-workbook", wasm: "workbookWasm", options, input, isInner: true }),
  );
}

/** Each named output is a table in row frames that begins with its `table` frame, and becomes a sheet. */
export function asSheets(run: Run, steps: AsyncIterable<Piece[]>): Chunks {
  async function* frames(): Chunks {
    for await (const { chunks } of inTurn(oneByOne(steps))) {
      for await (const chunk of chunks) if (chunk.length > 0) yield chunk;
    }
  }
  return asWorkbook(run, frames());
}
