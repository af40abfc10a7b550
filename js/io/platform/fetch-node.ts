// "#fetch" for Node. Its own fetch takes a compressed body that was cut short for a whole one, so this unpacks the body
// itself, with zlib's checks left on.
import { pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { type Dispatcher, getGlobalDispatcher, interceptors, request } from "undici";

const UNPACKERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);
const WITHOUT_BODY = new Set([204, 205, 304]);

function unpacked(body: Readable, contentEncoding: string): Readable {
  // Some servers put a charset in this header, which is then no coding at all.
  const unpackers = contentEncoding.split(",").flatMap((coding) => UNPACKERS.get(coding.trim().toLowerCase()) ?? []);
  // A failure reaches the reader through the last stream.
  return unpackers.reduceRight<Readable>((packed, create) => pipeline(packed, create(), () => {}), body);
}

export async function fetchUrl(url: URL, init: RequestInit): Promise<Response> {
  if (url.protocol === "blob:" || url.protocol === "data:") return fetch(url, init);
  const { dispatcher = getGlobalDispatcher(), ...standard } = init as RequestInit & { dispatcher?: Dispatcher };
  const prepared = new Request(url, standard);
  const defaults = { accept: "*/*", "accept-encoding": "gzip, br", "user-agent": "rowtree" };
  const maxRedirections = prepared.redirect === "follow" ? 20 : 0;
  const { statusCode, headers, body } = await request(url, {
    dispatcher: dispatcher.compose(interceptors.redirect({ maxRedirections })),
    method: prepared.method,
    headers: { ...defaults, ...Object.fromEntries(prepared.headers) },
    // Bytes can be sent again, to where a redirect leads or to a server that was busy.
    body: prepared.body && Buffer.from(await prepared.arrayBuffer()),
    signal: init.signal,
    // The stall timeout takes the place of these.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  const fields = new Headers(Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]));
  const content = unpacked(body, fields.get("content-encoding") ?? "");
  const stream = Readable.toWeb(content) as ReadableStream<Uint8Array>;
  return new Response(WITHOUT_BODY.has(statusCode) ? null : stream, { status: statusCode, headers: fields });
}
