import { type Given, option, wholeNumber } from "../../base/declare.js";
import { parseOptions } from "../../base/parse-options.js";
import { LazySource } from "../sources/source.js";
import { nameInUrl, withoutSecrets } from "./names.js";
import type { Fetch } from "./redirects.js";
import { fetchArguments, isHttp, parseUrl } from "./request.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const stallOptions = {
  stallTimeoutMs: option(wholeNumber(1, LONGEST_TIMER_MS), "How long a server may stay silent.", 120_000),
};

/** What fetch takes, `stallTimeoutMs`, and a `fetch` to use in place of the usual one. */
export type UrlOptions = RequestInit & Given<typeof stallOptions> & { fetch?: Fetch };

/** Makes a source of a URL. It is fetched when first read, and only once however many passes a job needs. */
export function fromUrl(location: string | URL, { stallTimeoutMs, fetch: send, ...init }: UrlOptions = {}): LazySource {
  const url = parseUrl(location);
  const shown = url && isHttp(url) ? { name: nameInUrl(url), origin: withoutSecrets(url) } : undefined;
  return new LazySource({
    ...shown,
    async open(signal) {
      const patience = parseOptions(stallOptions, { stallTimeoutMs }).stallTimeoutMs;
      const request = fetchArguments(url, init);
      const { Download } = await import("./download.js");
      return new Download(shown?.origin, patience, init.signal ? [signal, init.signal] : [signal]).open(
        ...request,
        send ?? (await import("#fetch")).fetchUrl,
      );
    },
  });
}
