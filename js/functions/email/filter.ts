// Which messages and attachments a filter asks for. Letter case never matters.
import type { Attachment } from "postal-mime";
import { badOption } from "../../base/parse-options.js";
import type { EmailFilter } from "./options.js";

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** `*` stands for any text. Taking each piece at its first place is enough, so nothing backtracks. */
function fits(pattern: string, given: string): boolean {
  const text = fold(given);
  const [first = "", ...middle] = fold(pattern).split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of middle) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}

export function checkFilter({ useBody, attachmentName }: EmailFilter): void {
  if (useBody && attachmentName !== undefined)
    throw badOption("attachmentName", "has no meaning where the body is read", [
      { option: "useBody", value: false, effect: "reads the attachments" },
    ]);
}

/** `from` is the address alone: anyone can choose a display name. */
export function wantsMessage(filter: EmailFilter, { from, subject }: { from: string; subject: string }): boolean {
  return fits(filter.from ?? "*", from) && fold(subject).includes(fold(filter.subject ?? ""));
}

/** A picture in the text, or the message's signature. */
function isDecoration({ related, disposition, mimeType }: Attachment): boolean {
  const isPicture = mimeType.startsWith("image/") && (related === true || disposition !== "attachment");
  return isPicture || /^application\/(x-)?(pkcs7|pgp)-signature$/.test(mimeType);
}

export function wantsAttachment({ attachmentName }: EmailFilter, name: string, attachment: Attachment): boolean {
  if (attachmentName === undefined) return !isDecoration(attachment);
  return typeof attachmentName === "string" ? fits(attachmentName, name) : name.search(attachmentName) >= 0;
}
