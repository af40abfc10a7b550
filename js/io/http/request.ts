// The request for a URL. The platform's own complaints quote passwords and header values, so none is passed on.
import { RowtreeError } from "../../base/errors.js";
import { asBytes } from "../sources/readings.js";
import { percentDecoded } from "./names.js";

function refusal(cause: string): RowtreeError {
  return new RowtreeError({ code: "SOURCE_INVALID", cause });
}

/** In a browser a URL may be relative, as it may for fetch. Nothing if it is not valid. */
export function parseUrl(location: string | URL): URL | undefined {
  try {
    return new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    return undefined;
  }
}

export function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}

/** 202 says that the file is still to be made. */
export function holdsTheFile(status: number): boolean {
  return status >= 200 && status < 300 && status !== 202;
}

function headersOf(given: HeadersInit | undefined): Headers {
  try {
    return new Headers(given);
  } catch {
    throw refusal("a header's name or value has a character that HTTP does not allow");
  }
}

function basicAuthorization({ username, password }: URL): string {
  const bytes = new TextEncoder().encode(`${percentDecoded(username)}:${percentDecoded(password)}`);
  return `Basic ${btoa(String.fromCharCode(...bytes))}`;
}

/** fetch refuses a URL that holds a user's name or password, so those become a header. */
export function fetchArguments(url: URL | undefined, init: RequestInit): [URL, RequestInit] {
  if (!url) throw refusal("the URL is not valid");
  if (url.protocol === "file:") throw refusal('a file: URL is not fetched; use fromFile from "rowtree/node"');
  if (!isHttp(url) && url.protocol !== "blob:" && url.protocol !== "data:") {
    throw refusal("a URL must begin with http:, https:, blob: or data:");
  }
  const headers = headersOf(init.headers);
  if ((url.username || url.password) && !headers.has("authorization")) {
    headers.set("authorization", basicAuthorization(url));
  }
  const bare = Object.assign(new URL(url), { username: "", password: "" });
  // Node gives bytes away as it sends them, and then has none for a redirect.
  const bytes = asBytes(init.body) as Uint8Array<ArrayBuffer> | undefined;
  return [
    bare,
    {
      ...init,
      ...(bytes && { body: new Blob([bytes]) }),
      headers,
      method: init.method ?? (init.body ? "POST" : "GET"),
    },
  ];
}
