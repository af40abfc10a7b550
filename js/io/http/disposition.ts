// The name that a server gives its file.
import { parse } from "content-disposition";
import { safeBaseName } from "../sources/safe-name.js";

/** fetch reads a header as Latin-1, but many servers put UTF-8 in it. */
function asUtf8(text: string): string {
  return text.replace(/[\xC2-\xF4][\x80-\xBF]+/g, (run) => {
    const decoded = new TextDecoder().decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0)));
    return decoded.includes("\uFFFD") ? run : decoded;
  });
}

export function nameInHeaders(headers: Headers): string | undefined {
  const disposition = headers.get("content-disposition");
  return safeBaseName(asUtf8(parse(disposition ?? "").parameters.filename ?? ""));
}
