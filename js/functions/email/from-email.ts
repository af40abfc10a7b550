import type { Email } from "postal-mime";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { computeValue } from "../../engine/results.js";
import { readAll } from "../../io/input/input.js";
import { safeBaseName } from "../../io/sources/safe-name.js";
import type { Source } from "../../io/sources/source.js";
import { checkFilter, wantsAttachment, wantsMessage } from "./filter.js";
import {
  badMessage,
  charsetOf,
  headerText,
  isCutShort,
  type ParsedMessage,
  parseMessage,
  refuseUuencoded,
  textOf,
} from "./mime.js";
import { type EmailFilter, type EmailOptions, emailOptions } from "./options.js";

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
  /** Present if the attachment declares its charset. */
  contentType?: string;
  message: MessageInfo;
}

type Part = Omit<EmailSource, "message">;

const MOST_FORWARDS = 10;

function headerOf({ headers }: Email, name: string): string | undefined {
  return headers.find(({ key }) => key === name)?.value;
}

async function bodyOf({ parts }: ParsedMessage, file: string): Promise<Part[]> {
  const texts: string[] = [];
  for (const part of parts) {
    if (part.contentType.parsed.value !== "text/plain" || part.contentDisposition.parsed.value === "attachment")
      continue;
    refuseUuencoded(part, "a file in its text", file);
    texts.push(await textOf(part, file));
  }
  const data = texts.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("");
  return data.trim() ? [{ name: "body.txt", data }] : [];
}

/** A message that was forwarded as an attachment stands for its own attachments, unless it is asked for by name. */
async function attachmentsOf(email: ParsedMessage, filter: EmailFilter, file: string, depth = 0): Promise<Part[]> {
  if (depth > MOST_FORWARDS)
    throw badMessage(file, `it holds messages that are nested more than ${MOST_FORWARDS} deep`);
  const mimeParts = new Map(email.parts.map((part) => [part.content as unknown, part]));
  const parts: Part[][] = [];
  for (const [at, attachment] of email.attachments.entries()) {
    const givenName = headerText(attachment.filename ?? "");
    const name = safeBaseName(givenName) ?? `attachment-${at + 1}`;
    const data = new Uint8Array(attachment.content as ArrayBuffer);
    const isWanted = [name, givenName].some((each) => wantsAttachment(filter, each, attachment));
    const isMessage = attachment.mimeType === "message/rfc822" || /\.eml$/i.test(name);
    if (isMessage && !(isWanted && attachment.filename && filter.attachmentName !== undefined)) {
      const forwarded = await parseMessage(data, file);
      const inner = await attachmentsOf(forwarded, filter, file, depth + 1);
      if (inner.length > 0 && isCutShort(data, forwarded, true))
        throw badMessage(file, "a message that it forwards is cut short");
      parts.push(inner);
    } else if (isWanted) {
      const part = mimeParts.get(attachment.content);
      refuseUuencoded(part, `the attachment ${name}`, file);
      const charset = charsetOf(part);
      parts.push([{ name, data, ...(charset && { contentType: `${attachment.mimeType}; charset=${charset}` }) }]);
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
  const message = { from: email.from?.address ?? "", subject: headerText(email.subject ?? ""), date };
  if (!wantsMessage(filter, message)) return [];
  const parts = filter.useBody ? await bodyOf(email, file) : await attachmentsOf(email, filter, file);
  if (parts.length > 0 && isCutShort(raw, email, false)) throw badMessage(file, "the message is cut short");
  return parts.map((part) => ({ ...part, message }));
}

const fromEmailDescriptor: FunctionDescriptor<typeof emailOptions> = {
  name: "fromEmail",
  call: fromEmail,
  options: emailOptions,
  reads: "bytes",
  result: "value",
};

/** Gives the attachments of an .eml message that fit the filter, or its body, as sources. */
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
