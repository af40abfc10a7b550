import { messageOf, RowtreeError } from "../../base/errors.js";
import type { Run } from "../../engine/run.js";
import { concatBytes } from "../sources/chunks.js";
import type { LazySourceParts, Reading } from "../sources/source.js";

/** A message's bytes as they are: its parts each have an encoding of their own. */
export async function rawMessage(run: Run, source: LazySourceParts, mostBytes: number): Promise<Uint8Array> {
  const file = source.name;
  const parts: Uint8Array[] = [];
  let length = 0;
  let reading: Reading | undefined;
  try {
    reading = await run.wait(source.open(run.signal));
    for (let chunk; (chunk = await run.wait(reading.read())); parts.push(new Uint8Array(chunk))) {
      length += chunk.length;
      if (length <= mostBytes) continue;
      const reason = `the message is larger than \`maxBufferedBytes\` (${mostBytes})`;
      throw new RowtreeError({ code: "LIMIT_BUFFERED_BYTES", reason, file });
    }
    return concatBytes(parts);
  } catch (cause) {
    if (cause instanceof RowtreeError || run.signal.aborted) throw cause;
    throw new RowtreeError(
      { code: "SOURCE_READ", reason: `cannot read the message: ${messageOf(cause)}`, file },
      { cause },
    );
  } finally {
    // Closing may wait on a stalled stream, and its failure changes nothing.
    Promise.resolve(reading?.close()).catch(() => {});
  }
}
