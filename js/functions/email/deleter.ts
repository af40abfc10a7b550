// Deletes messages whose work is done. It connects anew, since a conversion may outlast any idle connection.
import { RowtreeError } from "../../base/errors.js";
import { mailboxName, visit } from "./imap.js";
import type { MailboxSettings } from "./options.js";

/** Servers limit the length of a command. */
const UIDS_PER_COMMAND = 500;

export function* uidRanges(uids: readonly number[]): Generator<string> {
  for (let at = 0; at < uids.length; at += UIDS_PER_COMMAND) yield uids.slice(at, at + UIDS_PER_COMMAND).join(",");
}

export class Deleter {
  readonly #settings: MailboxSettings;
  readonly #uidValidity: bigint;
  #waiting: number[] = [];
  #nextVisit: Promise<void> | undefined;
  #lastVisit: Promise<unknown> = Promise.resolve();

  constructor(settings: MailboxSettings, uidValidity: bigint) {
    this.#settings = settings;
    this.#uidValidity = uidValidity;
  }

  /** One visit at a time, for all the messages that are waiting when it starts. */
  delete(uid: number): Promise<void> {
    this.#waiting.push(uid);
    this.#nextVisit ??= this.#lastVisit.then(() => {
      this.#nextVisit = undefined;
      return this.#deleteNow(this.#waiting.splice(0));
    });
    this.#lastVisit = this.#nextVisit.catch(() => {});
    return this.#nextVisit;
  }

  #deleteNow(uids: number[]): Promise<void> {
    return visit(this.#settings, { writes: true }, async (client, { uidValidity }) => {
      if (uidValidity !== this.#uidValidity) throw this.#refusal("the server has renumbered its messages since");
      // Without this extension, an expunge also takes every message that others have marked as deleted.
      const expungesByUid = client.capabilities.has("UIDPLUS");
      for (const range of uidRanges(uids)) {
        const isDone = await (expungesByUid
          ? client.messageDelete(range, { uid: true })
          : client.messageFlagsAdd(range, ["\\Deleted"], { uid: true }));
        // A server may answer OK and change nothing, as for a folder that is shared read-only.
        const left = isDone && (await client.search({ uid: range, deleted: false }, { uid: true }));
        if (!left || left.length > 0) throw this.#refusal("the server did not allow it");
      }
    });
  }

  #refusal(why: string): RowtreeError {
    const cause = `a converted message was not deleted: ${why}`;
    return new RowtreeError({ code: "SOURCE_MAIL_DELETE", cause, file: mailboxName(this.#settings) });
  }
}
