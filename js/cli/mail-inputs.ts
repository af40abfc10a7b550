// The flags that choose mail, and a message or a mailbox among the operands.
import { existsSync, statSync } from "node:fs";
import { fromEmail, fromMailbox } from "../email-node.js";
import { type EmailOptions, type MailboxOptions, mailboxOptions } from "../functions/email/options.js";
import { percentDecoded } from "../io/http/names.js";
import { optionError } from "../base/parse-options.js";
import { adaptSource } from "../io/adapt.js";
import { RowtreeError, type Source } from "../index.js";
import type { Flag } from "./command.js";
import { numberIn } from "./url-inputs.js";

type Flags = Record<string, unknown>;

export const mailFlags: Flag[] = [
  { usage: "--from <address>", help: mailboxOptions.from.help },
  { usage: "--subject <text>", help: mailboxOptions.subject.help },
  { usage: "--attachment-name <name>", help: mailboxOptions.attachmentName.help },
  { usage: "--use-body", help: mailboxOptions.useBody.help },
  { usage: "--max-messages <n>", help: mailboxOptions.maxMessages.help },
  { usage: "--delete-from-server", help: "Delete each converted message once the output file is on disk." },
  { usage: "--allow-plain-text", help: "Let imap:// log in where the server offers no STARTTLS." },
];

function isMailbox(operand: string): boolean {
  return /^imaps?:\/\//i.test(operand);
}

/** Standard input has no name, so there a flag that picks a message's part says what it is. */
export function isMail(operand: string, { attachmentName, useBody }: Flags): boolean {
  if (operand === "-") return attachmentName !== undefined || useBody !== undefined;
  return isMailbox(operand) || /\.eml$/i.test(operand);
}

function authFor(user: string): MailboxOptions["auth"] {
  const { ROWTREE_IMAP_PASSWORD: pass, ROWTREE_IMAP_ACCESS_TOKEN: accessToken } = process.env;
  if (pass) return { user, pass };
  if (accessToken) return { user, accessToken };
  throw optionError("a mailbox needs ROWTREE_IMAP_PASSWORD, or ROWTREE_IMAP_ACCESS_TOKEN, in the environment");
}

/** What a pipe's reader or a device does with the output is unknown, so it is never safely written. */
function isOnDisk(output: unknown): boolean {
  return typeof output === "string" && (!existsSync(output) || statSync(output).isFile());
}

function mailboxAt(operand: string, flags: Flags): MailboxOptions {
  const url = URL.canParse(operand) ? new URL(operand) : undefined;
  if (!url?.username) throw optionError("a mailbox is written imaps://user@host/folder");
  if (url.password) throw optionError("others can see a command line, so put the password in ROWTREE_IMAP_PASSWORD");
  if (flags.deleteFromServer && !isOnDisk(flags.output)) throw optionError("--delete-from-server needs -o and a file");
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: url.port ? Number(url.port) : undefined,
    secure: url.protocol === "imaps:" || (!flags.allowPlainText && "starttls"),
    auth: authFor(percentDecoded(url.username)),
    mailbox: percentDecoded(url.pathname.slice(1)) || undefined,
    maxMessages: numberIn(flags.maxMessages),
    deleteFromServer: flags.deleteFromServer === true,
    stallTimeoutMs: numberIn(flags.stallTimeoutMs),
  };
}

/** `open` gives the operand as a plain source. */
export async function openMail(
  operand: string,
  open: () => Source,
  flags: Flags,
  signal: AbortSignal,
): Promise<Source[]> {
  const { from, subject, attachmentName, useBody } = flags as EmailOptions;
  // The frame keeps an option's value in an array of one.
  const [maxBufferedBytes] = (flags.maxBufferedBytes ?? []) as number[];
  const filter = { from, subject, attachmentName, useBody, maxBufferedBytes, signal };
  const message = isMailbox(operand) ? undefined : open();
  const sources = await (message
    ? fromEmail(message, filter)
    : fromMailbox({ ...mailboxAt(operand, flags), ...filter }));
  if (sources.length > 0) return sources;
  const part = useBody ? "plain text" : "attachment";
  const cause = message ? `the message has no ${part} that fits` : `the mailbox has no ${part} that fits`;
  throw new RowtreeError({ code: "SOURCE_MAIL_EMPTY", cause, file: message && adaptSource(message).name });
}
