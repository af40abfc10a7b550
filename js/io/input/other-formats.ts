// Files that people often give in place of CSV or XML, so that the error can say what they are.
import { RowtreeError } from "../../base/errors.js";
import { type Chunks, prepend, readHead, startsWith } from "../sources/chunks.js";

const SIGNATURES: [number[], string][] = [
  [[0x50, 0x4b, 3, 4], "a zip archive or a workbook, which is not read here; unpack it"],
  [
    [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1],
    "an old Excel workbook (.xls), or one that is encrypted with a password; save it as .xlsx, without a password",
  ],
  [[0x25, 0x50, 0x44, 0x46, 0x2d, 0x31, 0x2e], "a PDF document"],
];

/** It begins with a member, with the mark of a split zip or, if it is empty, with its end. */
export function isZip(head: Uint8Array): boolean {
  return [3, 5, 7].some((kind) => startsWith(head, 0x50, 0x4b, kind, kind + 1));
}

export function refuseOtherFormats(head: Uint8Array): void {
  const kind = SIGNATURES.find(([signature]) => startsWith(head, ...signature))?.[1];
  if (kind) throw new RowtreeError({ code: "SOURCE_FORMAT", cause: `this is not a text file but ${kind}` });
}

const LONGEST_PREAMBLE = 2 ** 16;
/** What may stand before a page's first tag. */
const PREAMBLE = /^(?:\s|<!--[^]*?-->|<\?xml[^>]*>)*/;

function startOf(head: Uint8Array): string {
  return new TextDecoder().decode(head.subarray(0, LONGEST_PREAMBLE)).replace(PREAMBLE, "");
}

function showsItsStart(head: Uint8Array): boolean {
  if (head.length >= LONGEST_PREAMBLE) return true;
  // Nearly every table is told by its first byte.
  return /[^\s<\0\xEF]/.test(String.fromCharCode(head[0] ?? 0)) || !/^(?:$|<[^>]*$|<!--)/.test(startOf(head));
}

/**
 * Refuses a login form or an API's answer in a table's place. Servers also send real CSV as text/html, so the type alone
 * does not decide. `isSurelyCsv` leaves only what both the type and the content call a page.
 */
export async function unlessWebPage(chunks: Chunks, contentType = "", isSurelyCsv = false): Promise<Chunks> {
  const head = await readHead(chunks, showsItsStart);
  const start = /[\s<[{\xEF]/.test(String.fromCharCode(head[0] ?? 0)) ? startOf(head) : "";
  const isServedAsPage = /html/i.test(contentType);
  const startsAsPage = /^<(!doctype|(html|head|body|script|meta|title|form)[\s>])/i.test(start);
  const isJson = /json/i.test(contentType) && /^(\{\s*["}]|\[\s*[{"\]])/.test(start);
  const isCertain = isJson || (isServedAsPage && startsAsPage);
  const isLikely = startsAsPage || (isServedAsPage && start.startsWith("<"));
  if (!isCertain && (isSurelyCsv || !isLikely)) return prepend(head, chunks);
  throw new RowtreeError({
    code: "SOURCE_FORMAT",
    cause: `this is ${isJson ? "JSON, such as a server's error message" : "a web page, such as a login form"}, and not CSV`,
    remedies: isCertain ? [] : [{ option: "delimiter", effect: "reads it as CSV all the same" }],
  });
}
