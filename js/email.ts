// "rowtree/email" in browsers: the attachments of a saved message as sources.
export { type EmailSource, fromEmail, type MessageInfo } from "./io/email/from-email.js";
export type { EmailOptions } from "./io/email/options.js";
