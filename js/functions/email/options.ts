import * as v from "valibot";
import { stallOptions } from "../../io/http/from-url.js";
import { commonOptions } from "../../base/common-options.js";
import { type Given, isPlainObject, option, type Parsed, required, wholeNumber } from "../../base/declare.js";

const text = v.pipe(v.string(), v.nonEmpty("may not be empty"));
const regExp = v.custom<RegExp>((value) => Object.prototype.toString.call(value) === "[object RegExp]");

export const emailOptions = {
  from: option(text, "Only messages from this address. * stands for any text, as in *@example.com."),
  subject: option(text, "Only messages whose subject contains this text."),
  attachmentName: option(
    v.union([text, regExp], "must be a name, such as *.csv, or a RegExp"),
    "Only attachments of this name. * stands for any text, as in *.csv.",
  ),
  useBody: option(v.boolean(), "Read the message's plain text in place of its attachments.", false),
  maxBufferedBytes: commonOptions.maxBufferedBytes,
  signal: commonOptions.signal,
};

export type EmailOptions = Given<typeof emailOptions>;
export type EmailFilter = Parsed<typeof emailOptions>;

type Auth = { user: string; pass: string } | { user: string; accessToken: string };

/** valibot's own messages would quote the password. */
const auth = v.custom<Auth>(
  (value) =>
    isPlainObject(value) && typeof value.user === "string" && typeof (value.pass ?? value.accessToken) === "string",
  "must be { user, pass } or { user, accessToken }",
);

export const mailboxOptions = {
  host: required(text, "The server's name."),
  auth: required(auth, "{ user, pass }, or { user, accessToken } for OAuth."),
  port: option(wholeNumber(1, 65_535), "The server's port. By default 993 with TLS, else 143."),
  secure: option(
    v.union([v.boolean(), v.literal("starttls")]),
    'true: TLS from the start. "starttls": an upgrade that must succeed. false: plain text is accepted.',
    true,
  ),
  tls: option(
    v.custom<object>(isPlainObject, "must be an object"),
    "Options for Node's tls.connect, such as { ca } for a private authority.",
  ),
  mailbox: option(text, "The folder to read.", "INBOX"),
  maxMessages: option(wholeNumber(1), "Take only this many of the matching messages, oldest first."),
  deleteFromServer: option(v.boolean(), "Delete each message once its work is confirmed.", false),
  ...stallOptions,
  ...emailOptions,
};

export type MailboxOptions = Given<typeof mailboxOptions>;
export type MailboxSettings = Parsed<typeof mailboxOptions>;
