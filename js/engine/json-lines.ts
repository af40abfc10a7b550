// Values out of the core's JSON.

/** Behind a slow reader, V8 would keep the text of larger batches until its next full collection. */
const BATCH_BYTES = 32 * 1024;

/** Whole lines of JSON, the last with its line feed. */
export function parseLines<Value>(lines: string): Value[] {
  // One call for the batch is much faster than one for each line. JSON holds no raw line feed.
  return JSON.parse(`[${lines.slice(0, -1).replaceAll("\n", ",")}]`) as Value[];
}

/** Cuts each chunk at line ends, into pieces of about a batch. */
async function* inPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(0x0a, start + BATCH_BYTES) + 1 || chunk.length;
      yield chunk.subarray(start, end);
      start = end;
    }
  }
}

/** One batch for each piece that completes a line. */
export async function* decodeJsonLines<Value>(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Value[], void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let unfinished = "";
  for await (const chunk of inPieces(chunks)) {
    const end = chunk.lastIndexOf(0x0a) + 1;
    // Decoding without `stream` takes a faster path, and a line feed never splits a character.
    const lines = end > 0 ? unfinished + decoder.decode(chunk.subarray(0, end)) : "";
    if (end > 0) unfinished = "";
    if (end < chunk.length) unfinished += decoder.decode(chunk.subarray(end), { stream: true });
    if (lines) yield parseLines(lines);
  }
}

/** The output of a job that writes one JSON value. */
export async function decodeJson<Value>(chunks: AsyncIterable<Uint8Array>): Promise<Value> {
  const decoder = new TextDecoder();
  let json = "";
  for await (const chunk of chunks) json += decoder.decode(chunk, { stream: true });
  return JSON.parse(json) as Value;
}
