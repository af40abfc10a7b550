// What a download is called. Nothing here keeps a URL's password, path parameters, query or fragment.
import { parse } from "content-disposition";
import { safeBaseName } from "../sources/safe-name.js";

/** Servlet containers put a session's id after a semicolon. */
function plainPath(url: URL): string {
  return url.pathname.replace(/;[^/]*/g, "");
}

export function withoutSecrets(url: URL): string {
  return url.origin + plainPath(url);
}

/** Text that is not percent-encoded UTF-8 stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function nameInUrl(url: URL): string {
  return safeBaseName(percentDecoded(plainPath(url))) ?? url.hostname;
}

/** fetch reads a header as Latin-1, but many servers put UTF-8 in it. */
function asUtf8(text: string): string {
  return text.replace(/[\xC2-\xF4][\x80-\xBF]+/g, (run) => {
    const decoded = new TextDecoder().decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0)));
    return decoded.includes("\uFFFD") ? run : decoded;
  });
}

export function nameInHeaders(headers: Headers): string | undefined {
  const disposition = headers.get("content-disposition");
  if (!disposition) return undefined;
  try {
    return safeBaseName(asUtf8(parse(disposition).parameters.filename ?? ""));
  } catch {
    // Servers often leave a name with spaces unquoted, or end the header with a semicolon.
    const [, quoted, bare] = /\bfilename\s*=\s*(?:"([^"]*)"|([^";]*))/i.exec(disposition) ?? [];
    return safeBaseName(asUtf8(quoted ?? bare?.trim() ?? ""));
  }
}
