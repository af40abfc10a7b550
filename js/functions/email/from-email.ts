import type { Email } from "postal-mime";
import { messageOf, RowtreeError } from "../../base/errors.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { computeValue } from "../../engine/results.js";
import { readAll } from "../../io/input/input.js";
import { safeBaseName } from "../../io/sources/safe-name.js";
import type { Source } from "../../io/sources/source.js";
import { checkFilter, wantsAttachment, wantsMessage } from "./filter.js";
import { type EmailFilter, type EmailOptions, emailOptions } from "./options.js";
import { peer } from "./peers.js";

export interface MessageInfo {
  /** The sender's address. */
  from: string;
  subject: string;
  /** In ISO 8601, if the message's Date header can be read. */
  date: string | undefined;
}

/** An attachment's bytes, or the body's text. It is a Source. */
export interface EmailSource {
  name: string;
  data: Uint8Array | string;
  message: MessageInfo;
}

type Part = Omit<EmailSource, "message">;

const MOST_FORWARDS = 10;

function badMessage(file: string, cause: string, failure?: unknown): RowtreeError {
  return new RowtreeError({ code: "SOURCE_MAIL_FORMAT", cause, file }, { cause: failure });
}

function headerOf({ headers }: Email, name: string): string | undefined {
  return headers.find(({ key }) => key === name)?.value;
}

/** postal-mime takes the end of a cut message for the end of its last attachment. */
function isCutShort(raw: Uint8Array, email: Email): boolean {
  const type = /^multipart\/.*;\s*boundary\s*=\s*(?:"([^"]+)"|([^\s;"]+))/is.exec(
    headerOf(email, "content-type") ?? "",
  );
  return type !== null && !new TextDecoder().decode(raw.subarray(-(2 ** 16))).includes(`--${type[1] ?? type[2]}--`);
}

function bodyOf({ text }: Email, file: string): Part[] {
  // postal-mime has decoded the text by now, and put this mark for each bad byte.
  if (text?.includes("\uFFFD")) throw badMessage(file, "its text is not valid in the character set that it declares");
  return text?.trim() ? [{ name: "body.txt", data: text.endsWith("\n") ? text : `${text}\n` }] : [];
}

async function parseMessage(raw: Uint8Array, file: string): Promise<Email> {
  const { default: PostalMime } = await peer("postal-mime", import("postal-mime"));
  return PostalMime.parse(raw).catch((cause: unknown) => {
    throw badMessage(file, `the message cannot be read: ${messageOf(cause)}`, cause);
  });
}

/** A message that was forwarded as an attachment stands for its own attachments, unless it is asked for by name. */
async function attachmentsOf({ attachments }: Email, filter: EmailFilter, file: string, depth = 0): Promise<Part[]> {
  if (depth > MOST_FORWARDS)
    throw badMessage(file, `it holds messages that are nested more than ${MOST_FORWARDS} deep`);
  const parts: Part[][] = [];
  for (const [at, attachment] of attachments.entries()) {
    const name = safeBaseName(attachment.filename ?? "") ?? `attachment-${at + 1}`;
    const data = new Uint8Array(attachment.content as ArrayBuffer);
    const isWanted = wantsAttachment(filter, name, attachment);
    const isMessage = attachment.mimeType === "message/rfc822" || /\.eml$/i.test(name);
    if (isMessage && !(isWanted && filter.attachmentName !== undefined)) {
      parts.push(await attachmentsOf(await parseMessage(data, file), filter, file, depth + 1));
    } else if (isWanted) {
      parts.push([{ name, data }]);
    }
  }
  return parts.flat();
}

/** `file` is what errors call the message. */
export async function sourcesIn(raw: Uint8Array, filter: EmailFilter, file: string): Promise<EmailSource[]> {
  const email = await parseMessage(raw, file);
  if (!["from", "date", "subject", "content-type"].some((name) => headerOf(email, name) !== undefined)) {
    throw badMessage(file, "this is not a mail message in the .eml format");
  }
  const date = Number.isNaN(Date.parse(email.date ?? "")) ? undefined : email.date;
  const message = { from: email.from?.address ?? "", subject: email.subject ?? "", date };
  if (!wantsMessage(filter, message)) return [];
  const parts = filter.useBody ? bodyOf(email, file) : await attachmentsOf(email, filter, file);
  if (parts.length > 0 && isCutShort(raw, email)) throw badMessage(file, "the message is cut short");
  return parts.map((part) => ({ ...part, message }));
}

export const fromEmailDescriptor: FunctionDescriptor<typeof emailOptions> = {
  name: "fromEmail",
  call: fromEmail,
  options: emailOptions,
  reads: "bytes",
  result: "value",
};

/** The attachments of an .eml message, or its body, as named Sources. None if nothing fits the filter. */
export async function fromEmail(message: Source, given?: EmailOptions): Promise<EmailSource[]> {
  const { value } = await computeValue(
    fromEmailDescriptor,
    message,
    given,
    async ({ run, options, inputs: [input] }) => {
      checkFilter(options);
      return sourcesIn(await readAll(run, input!), options, input!.name);
    },
  );
  return value;
}
