// What a URL's file is called. Nothing here keeps a URL's password, path parameters, query or fragment.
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
