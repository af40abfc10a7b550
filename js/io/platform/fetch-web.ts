// "#fetch" for browsers, Bun and Deno. fetch-node.ts has the same exports.
export function fetchUrl(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, init);
}
