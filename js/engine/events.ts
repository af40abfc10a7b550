// The log entries and rejected rows of one step: JSON Lines, in which a long text stands as null.
//
// Escaping could make such a text six times as long, so it comes before its line as it is: after a NUL, which JSON
// never holds, and its size in four bytes (cpp/base/invalid_rows.cpp).
import type { NewEntry, RejectedRow } from "../base/report.js";
import { parseLines } from "./json-lines.js";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function parseEvents(bytes: Uint8Array): (NewEntry | RejectedRow)[] {
  const batches: (NewEntry | RejectedRow)[][] = [];
  const texts: string[] = [];
  for (let at = 0; at < bytes.length;) {
    if (bytes[at] === 0) {
      const start = at + 5;
      at = start + new DataView(bytes.buffer, bytes.byteOffset).getUint32(at + 1, true);
      texts.push(decoder.decode(bytes.subarray(start, at)));
      continue;
    }
    const end = bytes.indexOf(0, at);
    const events = parseLines<NewEntry | RejectedRow>(
      decoder.decode(bytes.subarray(at, (at = end < 0 ? bytes.length : end))),
    );
    if (texts.length > 0) {
      const row = events[0] as RejectedRow;
      row.text ??= texts.shift() ?? "";
      for (const issue of row.issues) issue.value ??= texts.shift() ?? "";
    }
    batches.push(events);
  }
  return batches.flat();
}
