// The command's fetch. It is bundled apart, so that only a run with a URL loads undici.
import { setTimeout as sleep } from "node:timers/promises";
import { EnvHttpProxyAgent, fetch, type RequestInit as UndiciInit } from "undici";

const MOST_RETRIES = 3;
/** All waits together stay below the default stall timeout, whose clock runs meanwhile. */
const LONGEST_WAIT_MS = 30_000;

let dispatcher: EnvHttpProxyAgent | undefined;

/** A proxy is often named without its scheme, as curl allows. */
function proxyIn(variable: string): string | undefined {
  const given = process.env[variable] ?? process.env[variable.toUpperCase()];
  return !given || given.includes("://") ? given : `http://${given}`;
}

/** Retry-After holds seconds or a date. */
function waitMs(retryAfter: string | null, retries: number): number {
  const asked = /^\d+$/.test(retryAfter ?? "") ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? "") - Date.now();
  return Number.isNaN(asked) ? 1000 * 2 ** retries : Math.max(asked, 0);
}

/** Goes through the environment's proxy, and asks a busy server again. undici's own retries cannot resend a body. */
export async function patientFetch(url: URL, init: RequestInit): Promise<Response> {
  // Proxies commonly refuse to tunnel plain HTTP. The stall timeout takes the place of undici's own.
  dispatcher ??= new EnvHttpProxyAgent({
    httpProxy: proxyIn("http_proxy"),
    httpsProxy: proxyIn("https_proxy"),
    proxyTunnel: false,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  const headers = [...new Headers(init.headers)];
  for (let retries = 0; ; retries++) {
    const response = await fetch(url, { ...(init as UndiciInit), headers, dispatcher });
    const wait = waitMs(response.headers.get("retry-after"), retries);
    const isBusy = response.status === 429 || response.status === 503;
    if (!isBusy || retries === MOST_RETRIES || wait > LONGEST_WAIT_MS) return response as unknown as Response;
    await response.body?.cancel();
    await sleep(wait, undefined, { signal: init.signal ?? undefined });
  }
}
