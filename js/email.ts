// "rowtree/email" in browsers: the attachments of a saved message as sources.
export { type EmailSource, fromEmail, type MessageInfo } from "./functions/email/from-email.js";
export type { EmailOptions } from "./functions/email/options.js";
