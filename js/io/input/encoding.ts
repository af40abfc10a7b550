// Finds which encoding an input declares, and turns it into UTF-8. Nothing is guessed or replaced.
import { parse } from "content-type";
import { loadTextDecoder } from "#platform";
import { encodingNamed } from "../../base/encodings.js";
import { RowtreeError } from "../../base/errors.js";
import { type Chunks, startsWith } from "../sources/chunks.js";

export interface Declarations {
  /** The `encoding` option. */
  option: string | undefined;
  /** How the text itself may declare one. */
  syntax: "xml" | "html" | undefined;
  contentType: string | undefined;
}

const LONGEST_DECLARATION = 1024;

function encodingError(cause: string, likely?: string, behind?: unknown): RowtreeError {
  const remedies = [
    { option: "encoding", value: likely, effect: likely ? "reads it in that encoding" : "names the right one" },
  ];
  return new RowtreeError({ code: "SOURCE_ENCODING", cause, remedies }, { cause: behind });
}

function asciiStart(head: Uint8Array): string {
  return Reflect.apply(String.fromCharCode, undefined, head.subarray(0, LONGEST_DECLARATION)) as string;
}

function canonical(label: string, declaredBy: string): string {
  const name = encodingNamed(label);
  if (name) return name;
  throw encodingError(`${declaredBy} names the encoding ${JSON.stringify(label)}, which is not supported`);
}

/** UTF-16, by its byte order mark or by the zeros between its first characters. */
export function wideEncodingOf(head: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (startsWith(head, [0xff, 0xfe]) || (head[0] && head[1] === 0 && head[2] && head[3] === 0)) return "utf-16le";
  if (startsWith(head, [0xfe, 0xff]) || (head[0] === 0 && head[1] && head[2] === 0 && head[3])) return "utf-16be";
  return undefined;
}

/** As in browsers, a label that is unknown, or that the bytes disprove, says nothing. */
function declaredInHtml(head: Uint8Array): string | undefined {
  const name = encodingNamed(/<meta\s[^>]*?charset\s*=\s*["']?([\w.:-]+)/i.exec(asciiStart(head))?.[1] ?? "");
  return name?.startsWith("utf-16") ? undefined : name;
}

function declaredInXml(head: Uint8Array): string | undefined {
  // "<?" in UTF-16 is the start of a declaration that could not be read otherwise.
  if (startsWith(head, [0x3c, 0, 0x3f, 0])) return "utf-16le";
  if (startsWith(head, [0, 0x3c, 0, 0x3f])) return "utf-16be";
  const firstTag = asciiStart(head.subarray(0, head.subarray(0, LONGEST_DECLARATION).indexOf(0x3e) + 1 || undefined));
  const label = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]*)["']/.exec(firstTag)?.[1];
  const encoding = label && canonical(label, "the XML declaration");
  if (encoding?.startsWith("utf-16")) {
    throw encodingError("the XML declaration says UTF-16, but the file is not", "utf-8");
  }
  return encoding;
}

function markedEncoding(head: Uint8Array): [string, number] | undefined {
  if (startsWith(head, [0xff, 0xfe, 0, 0]) || startsWith(head, [0, 0, 0xfe, 0xff])) {
    const cause = "the file is UTF-32, an encoding that is not supported; save it as UTF-8";
    throw new RowtreeError({ code: "SOURCE_ENCODING", cause });
  }
  if (startsWith(head, [0xef, 0xbb, 0xbf])) return ["utf-8", 3];
  if (startsWith(head, [0xff, 0xfe])) return ["utf-16le", 2];
  return startsWith(head, [0xfe, 0xff]) ? ["utf-16be", 2] : undefined;
}

/** The encoding, and the length of the byte order mark if there is one. */
export function findEncoding(head: Uint8Array, { option, syntax, contentType }: Declarations): [string, number] {
  const marked = head[0] === 0 || head[0]! >= 0xef ? markedEncoding(head) : undefined;
  if (marked) return marked;
  if (option) return [canonical(option, "the source"), 0];
  // Servers that ask file(1) for a type give a gzip file the charset "binary".
  const label = contentType && parse(contentType).parameters.charset;
  const charset = /^(binary|unknown-8bit)$/i.test(label ?? "") ? undefined : label;
  const declared =
    (syntax && declaredInXml(head)) ??
    (charset && canonical(charset, "the Content-Type")) ??
    (syntax === "html" && declaredInHtml(head));
  if (declared) return [declared, 0];
  // Read as UTF-8, such a file would pass as text with a control code in every second place.
  const likely = wideEncodingOf(head);
  if (likely) throw encodingError("the file looks like UTF-16 without a byte order mark", likely);
  return ["utf-8", 0];
}

/** UTF-8 needs none of this: the core checks it, and knows the line of a bad byte. */
export async function* transcode(chunks: Chunks, encoding: string): Chunks {
  const decoder = new (await loadTextDecoder())(encoding, { fatal: true, ignoreBOM: true });
  const encoder = new TextEncoder();
  const convert = (chunk?: Uint8Array): Uint8Array => {
    try {
      return encoder.encode(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch (cause) {
      throw encodingError(`the file holds bytes that are not valid ${encoding}`, undefined, cause);
    }
  };
  for await (const chunk of chunks) yield convert(chunk);
  yield convert();
}
