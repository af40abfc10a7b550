// "rowtree/email" in Node, where a mailbox can be reached too.
export * from "./email.js";
export { fromMailbox, type MailboxSource } from "./functions/email/from-mailbox.js";
export type { MailboxOptions } from "./functions/email/options.js";
