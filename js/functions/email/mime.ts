// A message as postal-mime parses it. Its result leaves out each part's charset and transfer encoding, and mixes HTML
// into the plain text, so those come from its tree of parts, which is not its public interface.
import type { Email } from "postal-mime";
import { messageOf, RowtreeError } from "../../base/errors.js";
import { transcode } from "../../io/input/encoding.js";
import { type Chunks, concatBytes } from "../../io/sources/chunks.js";
import { peer } from "./peers.js";

interface Header {
  parsed: { value: string; params: { charset?: string; boundary?: string } };
}

export interface MimePart {
  childNodes: MimePart[];
  contentType: Header;
  contentDisposition: Header;
  contentTransferEncoding: { encoding: string };
  /** For an attachment, the very buffer that the result has. */
  content: ArrayBuffer | null;
  getTextContent(): string;
}

export type ParsedMessage = Email & { root: MimePart; parts: MimePart[] };

export function badMessage(file: string, cause: string, failure?: unknown): RowtreeError {
  return new RowtreeError({ code: "SOURCE_MAIL_FORMAT", cause, file }, { cause: failure });
}

function leavesOf(part: MimePart): MimePart[] {
  return part.childNodes.length > 0 ? part.childNodes.flatMap(leavesOf) : [part];
}

/** A forwarded message stays one part. */
export async function parseMessage(raw: Uint8Array, file: string): Promise<ParsedMessage> {
  const { default: PostalMime } = await peer("postal-mime", import("postal-mime"));
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const email = await parser.parse(raw).catch((failure: unknown) => {
    throw badMessage(file, `the message cannot be read: ${messageOf(failure)}`, failure);
  });
  const { root } = parser as { root?: MimePart };
  if (root?.childNodes && root.contentTransferEncoding) return { ...email, root, parts: leavesOf(root) };
  const cause = "this version of postal-mime does not list a message's parts; run: npm install postal-mime@4.2";
  throw new RowtreeError({ code: "SOURCE_MAIL_LIBRARY", cause });
}

/**
 * postal-mime takes the end of a cut message for the end of its last part. A forwarded message need not end in a line
 * break, since the boundary after it takes that.
 */
export function isCutShort(raw: Uint8Array, { root }: ParsedMessage, isForwarded: boolean): boolean {
  const end = new TextDecoder().decode(raw.subarray(-(2 ** 16)));
  if (root.childNodes.length > 0) return !end.includes(`--${root.contentType.parsed.params.boundary?.trimEnd()}--`);
  const isOpenEnded = !isForwarded && !/[\r\n]$/.test(end);
  if (root.contentTransferEncoding.encoding !== "base64") return isOpenEnded;
  const lastLine = end.trimEnd().split(/\s/).at(-1) ?? "";
  return !lastLine.endsWith("=") && (isOpenEnded || lastLine.length % 4 !== 0);
}

/** Node 20's TextDecoder, which postal-mime uses, reads Windows-1252 as Latin-1 unless it streams. */
export function headerText(decoded: string): string {
  return decoded.replace(/[\x80-\x9F]/g, (control) =>
    new TextDecoder("windows-1252").decode(Uint8Array.of(control.charCodeAt(0)), { stream: true }),
  );
}

/** Mail programs call any text US-ASCII, and UTF-8 reads all text that is. */
export function charsetOf(part: MimePart | undefined): string | undefined {
  const charset = part?.contentType.parsed.params.charset;
  return /^(us-)?ascii$/i.test(charset ?? "") ? undefined : charset;
}

/** postal-mime passes a uuencoded part on as it stands, and its lines would be read as rows. */
export function refuseUuencoded(part: MimePart | undefined, name: string, file: string): void {
  const start = new TextDecoder().decode(part?.content?.slice(0, 2 ** 16));
  if (
    /uue/i.test(part?.contentTransferEncoding.encoding ?? "") ||
    /^begin [0-7]{3,4} .+\r?\n[!-M][ -`]+\r?$/m.test(start)
  )
    throw badMessage(file, `${name} is uuencoded, which is not read; have it sent as a MIME attachment`);
}

async function* only(bytes: Uint8Array): Chunks {
  yield await Promise.resolve(bytes);
}

/** postal-mime decodes with the engine's TextDecoder, whose Windows-1252 is wrong in some versions of Node. */
export async function textOf(part: MimePart, file: string): Promise<string> {
  const charset = charsetOf(part);
  const pieces: Uint8Array[] = [];
  try {
    for await (const piece of transcode(only(new Uint8Array(part.content ?? [])), charset ?? "utf-8"))
      pieces.push(new Uint8Array(piece));
    part.content = concatBytes(pieces).buffer;
    part.contentType.parsed.params.charset = "utf-8";
    return part.getTextContent();
  } catch (failure) {
    // postal-mime knows further names of charsets, and takes text that names none for Windows-1252.
    const text = part.getTextContent();
    if (!/[\uFFFD\x80-\x9F]/.test(text)) return text;
    throw badMessage(file, "its text is not valid in the character set that it declares", failure);
  }
}
