// Files that people often give in place of CSV or XML, so that the error can say what they are.
import { RowtreeError } from "../../base/errors.js";
import { startsWith } from "../sources/chunks.js";

const SIGNATURES = [
  { start: [0x50, 0x4b, 3, 4], kind: "a zip archive or a workbook, which is not read here; unpack it" },
  {
    start: [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1],
    kind: "an old Excel workbook (.xls), or one that is encrypted with a password; save it as .xlsx, without a password",
  },
  { start: [0x25, 0x50, 0x44, 0x46, 0x2d, 0x31, 0x2e], kind: "a PDF document" },
];

/** It begins with a member, with the mark of a split zip or, if it is empty, with its end. */
export function isZip(head: Uint8Array): boolean {
  return head[0] === 0x50 && [3, 5, 7].some((kind) => startsWith(head, [0x50, 0x4b, kind, kind + 1]));
}

export function refuseOtherFormats(head: Uint8Array): void {
  const found = SIGNATURES.find(({ start }) => startsWith(head, start));
  if (found) throw new RowtreeError({ code: "SOURCE_FORMAT", cause: `this is not a text file but ${found.kind}` });
}

const LONGEST_PREAMBLE = 2 ** 16;
/** What may stand before a page's first tag. */
const PREAMBLE = /^(?:\s|<!--[^]*?-->|<\?xml[^>]*>)*/;

function startOf(head: Uint8Array): string {
  return new TextDecoder().decode(head.subarray(0, LONGEST_PREAMBLE)).replace(PREAMBLE, "");
}

/** Whether `head` is enough for `refuseWebPage`. */
export function showsItsStart(head: Uint8Array): boolean {
  if (head.length >= LONGEST_PREAMBLE) return true;
  // Nearly every table is told by its first byte.
  return /[^\s<\0\xEF]/.test(String.fromCharCode(head[0] ?? 0)) || !/^(?:$|<[^>]*$|<!--)/.test(startOf(head));
}

/**
 * Refuses a login form or an API's answer in a table's place. Servers also send real CSV as text/html, so the type alone
 * does not decide. `isSurelyCsv` leaves only what both the type and the content call a page.
 */
export function refuseWebPage(head: Uint8Array, contentType = "", isSurelyCsv = false): void {
  if (!/[\s<[{\xEF]/.test(String.fromCharCode(head[0] ?? 0))) return;
  const start = startOf(head);
  const isServedAsPage = /html/i.test(contentType);
  const startsAsPage = /^<(!doctype|(html|head|body|script|meta|title|form)[\s>])/i.test(start);
  const isJson = /json/i.test(contentType) && /^(\{\s*["}]|\[\s*[{"\]])/.test(start);
  const isCertain = isJson || (isServedAsPage && startsAsPage);
  const isLikely = startsAsPage || (isServedAsPage && start.startsWith("<"));
  if (!isCertain && (isSurelyCsv || !isLikely)) return;
  throw new RowtreeError({
    code: "SOURCE_FORMAT",
    cause: `this is ${isJson ? "JSON, such as a server's error message" : "a web page, such as a login form"}, and not CSV`,
    remedies: isCertain ? [] : [{ option: "delimiter", effect: "reads it as CSV all the same" }],
  });
}
