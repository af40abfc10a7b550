// Tells a source's format from its first bytes. More bytes never change an answer, so chunk cuts do not matter.
import { type Remedy, RowtreeError } from "../../base/errors.js";
import { startsWith } from "../sources/chunks.js";
import { wideEncodingOf } from "./encoding.js";
import { type TextFormat, textFormatOf } from "./text-format.js";

/** "json" includes JSON Lines, "xls" is any compound file, and "spreadsheetml" is Excel 2003 XML. */
export type SourceFormat = TextFormat | "xlsx" | "xls" | "ods" | "pdf" | "zip" | "binary";

/** Of a zip, the first bytes tell only that it is one. */
export interface Identity {
  format: SourceFormat;
  /** The usual extension of other binary data, if its signature is known. */
  extension?: string;
}

const SHORTEST_HEAD = 8;
const BINARY_SAMPLE = 1024;
/** A text that shows no format within this many bytes is taken for the one that it resembles most. */
const LONGEST_HEAD = 2 ** 16;

/** It begins with an entry, with the mark of a split zip or, if it is empty, with its end. */
export function isZip(head: Uint8Array): boolean {
  return head[0] === 0x50 && [3, 5, 7].some((kind) => startsWith(head, [0x50, 0x4b, kind, kind + 1]));
}

/** The "binary data bytes" of the WHATWG's MIME Sniffing standard. */
function isControl(byte: number): boolean {
  return byte < 0x20 && byte !== 0x09 && byte !== 0x0a && byte !== 0x0c && byte !== 0x0d && byte !== 0x1b;
}

function isUtf8(bytes: Uint8Array): boolean {
  return !new TextDecoder().decode(bytes, { stream: true }).includes("\uFFFD");
}

/** The first line tells, so that a slow stream is not kept waiting. Markup and JSON may have no line break. */
function mayBeBinary(head: Uint8Array, isAll: boolean): boolean | undefined {
  const sample = head.subarray(0, BINARY_SAMPLE);
  const isSampled = isAll || sample.length === BINARY_SAMPLE;
  const lineEnd = "<[{".includes(String.fromCharCode(head[0] ?? 0)) ? 0 : sample.indexOf(0x0a);
  if (lineEnd < 0 && !isSampled) return undefined;
  const line = lineEnd < 0 ? sample : sample.subarray(0, Math.max(lineEnd, SHORTEST_HEAD));
  // A PDF document may hold nothing but text.
  if (head[0] === 0x25) return isSampled || undefined;
  if (line.every((byte) => byte < 0x80 && !isControl(byte))) return false;
  if (!line.some(isControl) && isUtf8(line)) return false;
  return isSampled ? sample.some(isControl) : undefined;
}

/** A run may hold the identities of 100,000 files. */
const OF_TEXT: Record<TextFormat, Identity> = {
  csv: { format: "csv" },
  xml: { format: "xml" },
  json: { format: "json" },
  html: { format: "html" },
  spreadsheetml: { format: "spreadsheetml" },
};

function formatOfText(head: Uint8Array, isAll: boolean, encoding: string | undefined): Identity | undefined {
  // Most tables are told by their first byte.
  if (!encoding && /[\w"]/.test(String.fromCharCode(head[0] ?? 0))) return OF_TEXT.csv;
  for (const length of [BINARY_SAMPLE, LONGEST_HEAD]) {
    // Only ASCII matters here, which all other encodings write alike.
    const text = new TextDecoder(encoding).decode(head.subarray(0, length), { stream: true });
    const format = textFormatOf(
      text,
      head.length >= LONGEST_HEAD ? length === LONGEST_HEAD : isAll && head.length <= length,
    );
    // A web page declares its encoding within its first 1,024 bytes.
    if (format === "html" && !isAll && head.length < BINARY_SAMPLE) return undefined;
    if (format) return OF_TEXT[format];
  }
  return undefined;
}

/** Nothing if more bytes are needed, and "signature" for what only `identifyBinary` can tell. */
export function identify(head: Uint8Array, isAll: boolean): Identity | "signature" | undefined {
  if (!isAll && head.length < SHORTEST_HEAD) return undefined;
  if (isZip(head)) return { format: "zip" };
  const encoding = wideEncodingOf(head);
  const isDoubtful = !encoding && !startsWith(head, [0xef, 0xbb, 0xbf]) && mayBeBinary(head, isAll);
  if (isDoubtful === undefined) return undefined;
  const asText = formatOfText(head, isAll, encoding);
  return isDoubtful && asText ? "signature" : asText;
}

/** Text may hold a stray control character, and may begin as a signature does: "BMI" is no bitmap. */
export async function identifyBinary(head: Uint8Array, isWide: boolean): Promise<Identity> {
  const sample = head.subarray(0, BINARY_SAMPLE);
  const controls = new Set(sample.filter(isControl));
  const { fileTypeFromBuffer } = await import("file-type/core");
  // It throws for some files of which it is given only the start.
  const extension = (await fileTypeFromBuffer(sample).catch(() => undefined))?.ext;
  if (extension === "pdf") return { format: "pdf" };
  if (extension === "cfb") return { format: "xls" };
  if (extension && extension !== "xml" && (controls.has(0) || controls.size > 1))
    return { format: "binary", extension };
  if (controls.size > 3 && !isWide && !isUtf8(sample)) return { format: "binary" };
  return formatOfText(head, true, undefined)!;
}

const NAMES: Record<SourceFormat, string> = {
  csv: "CSV",
  xml: "XML",
  json: "JSON",
  html: "a web page (HTML)",
  spreadsheetml: "an Excel 2003 XML workbook",
  xlsx: "an Excel workbook (.xlsx)",
  xls: "an Excel 97-2003 workbook (.xls) or a workbook with a password",
  ods: "an OpenDocument spreadsheet (.ods)",
  pdf: "a PDF document",
  zip: "a zip archive",
  binary: "binary data",
};

/** Of a text that is neither markup nor JSON: it is not empty, nor XML behind a few stray bytes. */
export function startsAsTable(head: Uint8Array): boolean {
  const start = head.subarray(0, SHORTEST_HEAD);
  return !start.includes(0x3c) && start.some((byte) => byte > 0x20 && byte < 0x7f);
}

export function isUnzippedWorkbook(format: string | undefined): boolean {
  return format === "xls" || format === "spreadsheetml" || format === "html";
}

export function isText(format: SourceFormat): format is TextFormat {
  return format in OF_TEXT;
}

/** For a source that the job cannot read. Without `wanted`, it takes any format that rowtree reads. */
export function wrongFormat({ format, extension }: Identity, wanted?: SourceFormat): RowtreeError {
  const name = extension
    ? `a .${extension} file`
    : format === "csv" && wanted === "xml"
      ? "CSV or plain text"
      : NAMES[format];
  let cause = `this is ${name}, ${wanted ? `not ${NAMES[wanted]}` : "which cannot be read"}`;
  if (wanted && !["pdf", "zip", "binary"].includes(format)) cause += "; `convert` reads it";
  const mayBeMistaken = wanted === "csv" && (isText(format) || (format === "binary" && !extension));
  const remedies: Remedy[] = mayBeMistaken
    ? [{ option: "inputFormat", value: "csv", effect: "reads it as CSV anyway" }]
    : [];
  return new RowtreeError({ code: "SOURCE_FORMAT", cause, remedies });
}

/** Only a conversion takes the recipe, since it gives several tables. */
export function pdfWithoutRecipe(isConversion: boolean): RowtreeError {
  const cause = `this is ${NAMES.pdf}, of which only an attached e-invoice can be read`;
  const remedy = { option: "recipe", value: "invoices", effect: "reads that of a ZUGFeRD or Factur-X file" };
  return new RowtreeError({
    code: "SOURCE_FORMAT",
    ...(isConversion
      ? { cause, remedies: [remedy] }
      : { cause: `${cause}, by \`convert\` with the recipe "invoices"` }),
  });
}
