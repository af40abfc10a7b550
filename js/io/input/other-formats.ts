// Files that people often give in place of CSV or XML, so that the error can say what they are.
import { RowtreeError } from "../../base/errors.js";
import { startsWith } from "../sources/chunks.js";

const SIGNATURES: [number[], string][] = [
  [[0x50, 0x4b, 3, 4], "a zip archive or a workbook (.xlsx, .ods); unpack it, or save the sheet as CSV"],
  [[0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1], "an Excel workbook (.xls); save the sheet as CSV"],
  [[0x25, 0x50, 0x44, 0x46, 0x2d, 0x31, 0x2e], "a PDF document"],
];

export function refuseOtherFormats(head: Uint8Array): void {
  const kind = SIGNATURES.find(([signature]) => startsWith(head, ...signature))?.[1];
  if (kind) throw new RowtreeError({ code: "SOURCE_FORMAT", cause: `this is not a text file but ${kind}` });
}

/** A login or error page that was saved or served in a table's place. It is told by its first eight bytes. */
export function refuseWebPage(head: Uint8Array): void {
  if (!/^\s*<(!doct|html[\s>])/i.test(String.fromCharCode(...head.subarray(0, 8)))) return;
  const cause = "this is a web page, such as a login form, and not CSV";
  const remedies = [{ option: "delimiter", effect: "reads it as CSV all the same" }];
  throw new RowtreeError({ code: "SOURCE_FORMAT", cause, remedies });
}
