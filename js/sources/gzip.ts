import { messageOf, RowtreeError } from "../core/errors.js";
import { type Chunks, startsWith } from "./chunks.js";

export function isGzip(head: Uint8Array): boolean {
  return startsWith(head, 0x1f, 0x8b);
}

export async function* gunzip(chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let sourceFailure: { error: unknown } | undefined;
  const feed = async (): Promise<void> => {
    for (;;) {
      const next = await chunks.next().catch((error: unknown) => {
        sourceFailure = { error };
        throw error;
      });
      if (next.done) return writer.close();
      await writer.write(new Uint8Array(next.value));
    }
  };
  feed()
    .catch((error: unknown) => writer.abort(error))
    .catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (cause) {
    if (sourceFailure) throw sourceFailure.error;
    const reason = `the gzip data is damaged or cut short (${messageOf(cause)})`;
    throw new RowtreeError({ code: "SOURCE_FORMAT", reason }, { cause });
  } finally {
    reader.cancel().catch(() => {});
  }
}
