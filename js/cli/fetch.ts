// The command's fetch: through the environment's proxy, and patient with a busy server. Only a run with a URL loads it.
import { BlockList, isIP } from "node:net";
import { Agent, type Dispatcher, EnvHttpProxyAgent, interceptors } from "undici";
import { fetchUrl } from "../io/platform/fetch-node.js";

/** The stall timeout takes the place of undici's own. */
const PATIENT = { connect: { timeout: 0 } };

/** All waits together stay below the default stall timeout, whose clock runs meanwhile. */
const retry = interceptors.retry({
  statusCodes: [429, 503],
  methods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
  errorCodes: [],
  maxRetries: 3,
  maxTimeout: 30_000,
  throwOnError: false,
});

function fromEnvironment(variable: string): string | undefined {
  return process.env[variable] ?? process.env[variable.toUpperCase()];
}

/** As curl allows, a proxy may be named without its scheme, and socks5h is SOCKS 5. */
function proxyIn(variable: string): string | undefined {
  const given = fromEnvironment(variable);
  return !given || given.includes("://") ? given?.replace(/^socks5h:/i, "socks5:") : `http://${given}`;
}

/** undici matches the names in NO_PROXY, but not a range such as 10.0.0.0/8. */
function isInExemptRange(host: string): boolean {
  const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const ranges = new BlockList();
  for (const entry of fromEnvironment("no_proxy")?.split(/[,\s]+/) ?? []) {
    const [address = "", bits] = entry.split("/");
    const mostBits = { 4: 32, 6: 128 }[isIP(address)];
    if (mostBits && Number(bits ?? mostBits) <= mostBits)
      ranges.addSubnet(address, Number(bits ?? mostBits), familyOf(address));
  }
  return isIP(host) !== 0 && ranges.check(host, familyOf(host));
}

function createDispatcher(): Dispatcher {
  const direct = new Agent(PATIENT);
  // Proxies commonly refuse to tunnel plain HTTP.
  const proxies = { httpProxy: proxyIn("http_proxy"), httpsProxy: proxyIn("https_proxy"), proxyTunnel: false };
  const exemptRanges: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
    isInExemptRange(new URL(String(options.origin)).hostname.replace(/^\[|\]$/g, ""))
      ? direct.dispatch(options, handler)
      : dispatch(options, handler);
  return new EnvHttpProxyAgent({ ...PATIENT, ...proxies }).compose(exemptRanges, retry);
}

let dispatcher: Dispatcher | undefined;

export function patientFetch(url: URL, init: RequestInit): Promise<Response> {
  return fetchUrl(url, { ...init, dispatcher: (dispatcher ??= createDispatcher()) } as RequestInit);
}
