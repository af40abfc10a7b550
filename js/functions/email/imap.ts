// A short visit to a mailbox: connect, open, act, leave.
import type { ImapFlow, MailboxObject } from "imapflow";
import { messageOf, RowtreeError } from "../../base/errors.js";
import type { MailboxSettings } from "./options.js";
import { peer } from "./peers.js";

export function mailboxName({ host, mailbox }: MailboxSettings): string {
  return `${mailbox} on ${host}`;
}

function explain(error: unknown, settings: MailboxSettings): RowtreeError {
  if (error instanceof RowtreeError) return error;
  const { authenticationFailed, responseText } = Object(error) as Record<string, unknown>;
  const { auth } = settings;
  const said = typeof responseText === "string" ? responseText : messageOf(error) || String(Object(error).code);
  const secret = "pass" in auth ? auth.pass : auth.accessToken;
  const detail = (secret ? said.replaceAll(secret, "***") : said).trim();
  const [code, cause] = authenticationFailed
    ? ["SOURCE_MAIL_AUTH", `the server refused the login of ${auth.user}: ${detail}`]
    : ["SOURCE_MAIL_FAILED", `cannot use the mailbox: ${detail}`];
  // No other error lies behind it, because imapflow's errors hold the command that was sent.
  return new RowtreeError({ code, cause, file: mailboxName(settings) });
}

/** Only a visit that `writes` can change anything: the others do not even mark a message as seen. */
export async function visit<Value>(
  settings: MailboxSettings,
  { writes }: { writes: boolean },
  act: (client: ImapFlow, mailbox: MailboxObject) => Promise<Value>,
): Promise<Value> {
  const { host, secure, auth, tls, signal, stallTimeoutMs } = settings;
  const imapflow = await peer("imapflow", import("imapflow"));
  signal?.throwIfAborted();
  const client = new imapflow.ImapFlow({
    host,
    port: settings.port ?? (secure === true ? 993 : 143),
    secure: secure === true,
    ...(secure === "starttls" && { doSTARTTLS: true }),
    auth,
    tls,
    logger: false,
    disableAutoIdle: true,
    connectionTimeout: stallTimeoutMs,
    greetingTimeout: stallTimeoutMs,
    socketTimeout: stallTimeoutMs,
  });
  const broken = new Promise<never>((_, reject) => client.on("error", reject));
  const abort = (): unknown => client.emit("error", new Error("aborted"));
  signal?.addEventListener("abort", abort);
  const work = async (): Promise<Value> => {
    await client.connect();
    const value = await act(client, await client.mailboxOpen(settings.mailbox, { readOnly: !writes }));
    // Never CLOSE, which would expunge whatever others have marked as deleted.
    await client.logout();
    return value;
  };
  try {
    return await Promise.race([work(), broken]);
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error, settings);
  } finally {
    signal?.removeEventListener("abort", abort);
    client.close();
  }
}
