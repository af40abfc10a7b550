import type { ImapFlow } from "imapflow";
import { RowtreeError } from "../../base/errors.js";
import { parseOptions } from "../../base/parse-options.js";
import { counted } from "../../base/report.js";
import { Deleter, uidRanges } from "./deleter.js";
import { checkFilter, wantsMessage } from "./filter.js";
import { type EmailSource, sourcesIn } from "./from-email.js";
import { mailboxName, visit } from "./imap.js";
import { type MailboxOptions, mailboxOptions, type MailboxSettings } from "./options.js";

export interface MailboxSource extends EmailSource {
  /** Says that its work succeeded. With `deleteFromServer`, a message goes once all its sources are confirmed. */
  confirm(): Promise<void>;
}

/**
 * The envelopes are matched here. Servers search in their own ways: Gmail finds whole words only, and Microsoft 365
 * refuses text that is not ASCII. A whole, plain address is safe to narrow the list by.
 */
async function* candidates(client: ImapFlow, settings: MailboxSettings): AsyncGenerator<{ uid: number; size: number }> {
  const from = /^[\w.+-]+@[\w.-]+$/.exec(settings.from ?? "")?.[0];
  const uids = await client.search({ deleted: false, ...(from && { from }) }, { uid: true });
  if (!uids) throw new Error("the server refused the search");
  for (const range of uidRanges(uids)) {
    for (const { uid, size, envelope } of await client.fetchAll(range, { size: true, envelope: true }, { uid: true })) {
      const message = { from: envelope?.from?.[0]?.address ?? "", subject: envelope?.subject ?? "" };
      // A row without a size is the server's news of some other message.
      if (size !== undefined && wantsMessage(settings, message)) yield { uid, size };
    }
  }
}

function confirmable(sources: EmailSource[], onAllConfirmed: () => Promise<void> | undefined): MailboxSource[] {
  const open = new Set(sources);
  return sources.map((source) => ({
    ...source,
    async confirm() {
      open.delete(source);
      if (open.size === 0) await onAllConfirmed();
    },
  }));
}

async function download(client: ImapFlow, settings: MailboxSettings, deleter?: Deleter): Promise<MailboxSource[]> {
  const messages: MailboxSource[][] = [];
  let room = settings.maxBufferedBytes;
  for await (const { uid, size } of candidates(client, settings)) {
    if (size > room) {
      throw new RowtreeError({
        code: "LIMIT_BUFFERED_BYTES",
        cause: `the messages are larger than ${counted(settings.maxBufferedBytes, "byte")}`,
        remedies: [
          ...(messages.length > 0
            ? [{ option: "maxMessages", value: messages.length, effect: "takes those that fit" }]
            : []),
          { option: "maxBufferedBytes", effect: "raises the limit" },
        ],
        file: mailboxName(settings),
      });
    }
    const fetched = await client.fetchOne(String(uid), { source: true }, { uid: true });
    // Another client has removed it meanwhile.
    if (!fetched || !fetched.source) continue;
    const sources = await sourcesIn(fetched.source, settings, `message ${uid} in ${mailboxName(settings)}`);
    if (sources.length === 0) continue;
    room -= size;
    messages.push(confirmable(sources, () => deleter?.delete(uid)));
    if (messages.length === settings.maxMessages) break;
  }
  return messages.flat();
}

/** Gives the attachments or bodies of an IMAP mailbox's matching messages, oldest first. No connection stays open. */
export async function fromMailbox(given: MailboxOptions): Promise<MailboxSource[]> {
  const settings = parseOptions(mailboxOptions, given);
  checkFilter(settings);
  return visit(settings, { writes: false }, (client, { uidValidity }) =>
    download(client, settings, settings.deleteFromServer ? new Deleter(settings, uidValidity) : undefined),
  );
}
