// fetch drops Authorization on a redirect to another origin, but passes on a header such as X-Api-Key.
import { RowtreeError } from "../../base/errors.js";

export type Fetch = (url: URL, init: RequestInit) => Promise<Response>;

const MOST_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** These say what is wanted, and not who wants it. */
const HARMLESS = /^(accept(-\w+)?|content-type|range|user-agent)$/;

function hasPrivateHeaders({ headers }: RequestInit): boolean {
  return [...new Headers(headers)].some(([name]) => name !== "authorization" && !HARMLESS.test(name));
}

/** The next request, by the Fetch standard's "HTTP-redirect fetch". */
function redirected(init: RequestInit, status: number, leavesOrigin: boolean): RequestInit {
  const method = init.method?.toUpperCase();
  const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  const headers = [...new Headers(init.headers)].filter(
    ([name]) => (!leavesOrigin || HARMLESS.test(name)) && !(becomesGet && name.startsWith("content-")),
  );
  return { ...init, headers, ...(becomesGet && { method: "GET", body: undefined }) };
}

/** Follows redirects as fetch does, but the given headers stay with the origin that they were given for. */
export async function fetchPrivately(send: Fetch, first: URL, given: RequestInit): Promise<Response> {
  let [url, init] = [first, given];
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    if (init.redirect !== undefined || !hasPrivateHeaders(init)) return send(url, init);
    const response = await send(url, { ...init, redirect: "manual" });
    if (response.type === "opaqueredirect") {
      throw new RowtreeError({
        code: "SOURCE_HTTP_REDIRECT",
        cause: "the server redirects the request, and a browser does not tell which site would get its headers",
        remedies: [{ option: "redirect", value: "follow", effect: "sends them wherever it leads" }],
      });
    }
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || location === null) return response;
    await response.body?.cancel();
    const next = new URL(location, url);
    if (!/^https?:$/.test(next.protocol)) throw new Error("it is redirected to a URL that is not http or https");
    [url, init] = [next, redirected(init, response.status, next.origin !== url.origin)];
  }
  throw new Error(`it is redirected more than ${MOST_REDIRECTS} times`);
}
