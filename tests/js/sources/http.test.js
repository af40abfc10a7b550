import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { csvToXml, fromUrl, readCsv, xmlToCsv } from "rowtree";
import { failureOf, folderWith, inChunks, startRowtree } from "../support/index.js";
import { httpServer } from "./http-server.js";

const CSV = "sku,name\n1,Lamp\n";
const ROWS = [{ sku: "1", name: "Lamp" }];
const rowsOf = (source, options) => readCsv(source, options).toArray();
const serveCsv = (headers = {}) => httpServer((response) => response.writeHead(200, headers).end(CSV));

describe("a URL", () => {
  test("is fetched only when it is read", async () => {
    const server = await serveCsv();
    const records = readCsv(new URL(`${server.url}/a.csv`));
    await sleep(20);
    expect(server.requests).toEqual([]);
    expect(await records.toArray()).toEqual(ROWS);
  });

  test("is sent with its method, headers and body", async () => {
    const server = await serveCsv();
    await rowsOf(fromUrl(server.url, { method: "PUT", headers: { "x-key": "k" }, body: "one" }));
    await rowsOf(fromUrl(server.url, { body: "two" }));
    expect(server.requests).toMatchObject([
      { method: "PUT", headers: { "x-key": "k" }, body: "one" },
      { method: "POST", body: "two" },
    ]);
  });

  test("follows a redirect, and keeps its login from another origin", async () => {
    const target = await serveCsv();
    const first = await httpServer((response) => response.writeHead(302, { location: `${target.url}/signed` }).end());
    const conversion = csvToXml(fromUrl(`http://ann:p%C3%A4ss@${first.host}/latest.csv`));
    expect(await conversion.text()).toContain("<File-Name>latest.csv</File-Name>");
    expect(first.requests[0].headers.authorization).toBe(`Basic ${Buffer.from("ann:päss").toString("base64")}`);
    expect(target.requests[0].headers.authorization).toBeUndefined();
  });

  test.each([
    [302, "GET", ""],
    [307, "POST", "query"],
  ])("keeps its headers within its origin, through a %d", async (status, method, body) => {
    const target = await serveCsv();
    const first = await httpServer((response, { url }) =>
      response.writeHead(status, { location: url === "/" ? "/moved" : `${target.url}/signed` }).end(),
    );
    const headers = { "x-api-key": "k", accept: "text/csv" };
    for (const send of [undefined, fetch]) {
      expect(await rowsOf(fromUrl(first.url, { headers, body: "query", fetch: send }))).toEqual(ROWS);
      expect(first.requests.at(-1)).toMatchObject({ url: "/moved", headers });
      expect(target.requests.at(-1)).toMatchObject({ method, body, headers: { accept: "text/csv" } });
      expect(target.requests.at(-1).headers["x-api-key"]).toBeUndefined();
    }
  });

  test("asks before it sends headers on, where the redirect's target is hidden as in a browser", async () => {
    const hiding = (_, { redirect }) => (redirect === "manual" ? { type: "opaqueredirect" } : new Response(CSV));
    const init = { headers: { "x-api-key": "k" }, fetch: hiding };
    const { code, remedies } = await failureOf(rowsOf(fromUrl("http://127.0.0.1/a.csv", init)));
    expect(code).toBe("SOURCE_HTTP_REDIRECT");
    const [{ option, value }] = remedies;
    expect(await rowsOf(fromUrl("http://127.0.0.1/a.csv", { ...init, [option]: value }))).toEqual(ROWS);
  });

  test("is fetched once for two passes", async () => {
    const xml = `<list>${"<item><a>1</a></item>".repeat(100_000)}<item><b>2</b></item></list>`;
    const server = await httpServer((response) => response.end(xml));
    expect(await xmlToCsv(fromUrl(server.url)).text()).toBe(await xmlToCsv(xml).text());
    expect(server.requests).toHaveLength(1);
  });

  test("streams, and hangs up when the reader leaves", async () => {
    const server = await httpServer((response) => response.write(CSV + "2,Desk\n".repeat(50_000)));
    for await (const row of readCsv(fromUrl(server.url))) {
      expect(row).toEqual(ROWS[0]);
      break;
    }
    await server.requests[0].closed;
  });

  test("tells its size to the progress", async () => {
    const server = await serveCsv({ "content-length": CSV.length });
    const totals = new Set();
    await rowsOf(fromUrl(server.url), { onProgress: ({ bytesTotal }) => totals.add(bytesTotal) });
    expect([...totals]).toEqual([CSV.length]);
  });

  test("is decoded as its Content-Type says", async () => {
    const headers = { "content-type": "text/csv; charset=windows-1252" };
    const server = await httpServer((response) => response.writeHead(200, headers).end(Buffer.from([0x61, 10, 0x80])));
    expect(await rowsOf(fromUrl(server.url))).toEqual([{ a: "€" }]);
  });

  test.each([
    ["a .gz file", {}, gzipSync(CSV)],
    ["Content-Encoding", { "content-encoding": "gzip" }, gzipSync(CSV)],
    ["Brotli", { "content-encoding": "br" }, brotliCompressSync(CSV)],
    ["nothing, where Content-Encoding names a charset", { "content-encoding": "UTF-8" }, CSV],
    ["a type with charset=binary", { "content-type": "application/gzip; charset=binary" }, gzipSync(CSV)],
    ["both", { "content-encoding": "gzip" }, gzipSync(gzipSync(CSV))],
  ])("is unpacked from %s", async (_, headers, body) => {
    const server = await httpServer((response) => response.writeHead(200, headers).end(body));
    expect(await rowsOf(fromUrl(`${server.url}/a.csv.gz`))).toEqual(ROWS);
  });

  test.each([
    ["/data/price%20list.csv?day=1", undefined, "price list.csv"],
    ["/export.csv;jsessionid=1", undefined, "export.csv"],
    ["/100%.csv", undefined, "100%.csv"],
    ["/", undefined, "127.0.0.1"],
    ["/get", 'attachment; filename="stock.csv"', "stock.csv"],
    ["/get", "attachment; filename=x.csv; filename*=UTF-8''%E8%8C%B6.csv", "茶.csv"],
    ["/get", Buffer.from('attachment; filename="Bücher 茶.csv"').toString("latin1"), "Bücher 茶.csv"],
    ["/get", 'attachment; filename="B\xFCcher.csv"', "Bücher.csv"],
    ["/get", 'attachment; filename="../../up.csv"', "up.csv"],
    ["/get", 'attachment; filename=".."', "get"],
    ["/get", "attachment; filename", "get"],
    ["/get", "attachment; filename=my report.csv", "my report.csv"],
    ["/get", 'attachment; filename="../a;b.csv";', "a;b.csv"],
  ])("at %s with the disposition %s is named %s", async (path, disposition, name) => {
    const server = await httpServer(({ socket }) => {
      const header = disposition ? `Content-Disposition: ${disposition}\r\n` : "";
      socket.end(`HTTP/1.1 200 OK\r\n${header}Content-Length: ${CSV.length}\r\n\r\n${CSV}`, "latin1");
    });
    expect(await csvToXml(fromUrl(server.url + path)).text()).toContain(`<File-Name>${name}</File-Name>`);
  });
});

describe("a download fails", () => {
  test.each([202, 206, 304, 404, 500])("on status %d", async (status) => {
    const server = await httpServer((response) => response.writeHead(status).end(CSV));
    const error = await failureOf(rowsOf(fromUrl(`${server.url}/a.csv`)));
    expect(error.code).toBe("SOURCE_HTTP_STATUS");
    expect(error.message).toBe(`${server.url}/a.csv: the server answered with status ${status}`);
  });

  test.each([
    ["a length", { "content-length": 1000 }],
    ["a length, on a connection that is to close", { "content-length": 1000, connection: "close" }],
    ["chunks", {}],
    ["chunks, on a connection that is to close", { "transfer-encoding": "chunked", connection: "close" }],
  ])("when a body with %s is cut at the end of a row", async (_, headers) => {
    const server = await httpServer((response) =>
      response.writeHead(200, headers).write(CSV, () => response.socket.end()),
    );
    expect((await failureOf(rowsOf(fromUrl(server.url)))).code).toBe("SOURCE_HTTP_FAILED");
  });

  test.each([
    ["gzip", gzipSync],
    ["br", brotliCompressSync],
  ])("when a whole response holds half of a %s body", async (coding, pack) => {
    const packed = pack(`amount\n${Array.from({ length: 5000 }, (_, at) => at * 7919).join("\n")}`);
    const server = await httpServer((response) =>
      response.writeHead(200, { "content-encoding": coding }).end(packed.subarray(0, packed.length / 2)),
    );
    expect((await failureOf(rowsOf(fromUrl(server.url)))).code).toBe("SOURCE_HTTP_FAILED");
    expect(await startRowtree(["read-csv", server.url]).ended).toMatchObject({ status: 1 });
  });

  test.each([{}, { "x-api-key": "k" }])("when redirects never end, with the headers %j", async (headers) => {
    const server = await httpServer((response, { url }) => response.writeHead(302, { location: `${url}x` }).end());
    expect((await failureOf(rowsOf(fromUrl(server.url, { headers })))).code).toMatch(/^SOURCE_HTTP_(FAILED|STATUS)$/);
    expect(server.requests).toHaveLength(21);
  });

  test.each([
    ["before its headers", () => {}],
    ["in its body", (response) => response.write(CSV)],
  ])("when the server stalls %s", async (_, respond) => {
    const server = await httpServer(respond);
    const error = await failureOf(rowsOf(fromUrl(server.url, { stallTimeoutMs: 200 })));
    expect(error).toMatchObject({ code: "SOURCE_HTTP_STALLED", option: "stallTimeoutMs" });
  });

  test("but not because the reader is slow", async () => {
    const server = await httpServer((response) => response.end(CSV + "2,Desk\n".repeat(100_000)));
    let count = 0;
    for await (const batch of readCsv(fromUrl(server.url, { stallTimeoutMs: 2000 })).batches()) {
      if (count === 0) await sleep(2200);
      count += batch.length;
    }
    expect(count).toBe(100_001);
  });

  test("with the reason of the run's signal", async () => {
    const stopping = new AbortController();
    const server = await httpServer(() => stopping.abort("enough"));
    await expect(rowsOf(fromUrl(server.url), { signal: stopping.signal })).rejects.toBe("enough");
    await server.requests[0].closed;
  });

  test("by a signal of its own", async () => {
    const stopping = new AbortController();
    const server = await httpServer(() => stopping.abort());
    expect((await failureOf(rowsOf(fromUrl(server.url, { signal: stopping.signal })))).code).toBe("SOURCE_HTTP_FAILED");
  });

  test("and ends a run of several files", async () => {
    const server = await httpServer((response) => response.writeHead(404).end());
    expect((await failureOf(csvToXml([CSV, fromUrl(server.url)]).text())).code).toBe("SOURCE_HTTP_STATUS");
  });

  test.each([
    ["a.csv", "not valid"],
    ["file:///a.csv", "fromFile"],
  ])("for %s, which is no web address", async (url, hint) => {
    expect(await failureOf(rowsOf(fromUrl(url)))).toMatchObject({
      code: "SOURCE_INVALID",
      reason: expect.stringContaining(hint),
    });
  });
});

describe("in a table's place", () => {
  const served = (type, body) => new Response(body, { headers: { "content-type": type } });

  test.each([
    ["text/html", "\r\n\r\n        <!DOCTYPE html><p>Log in"],
    ["text/html", "\uFEFF<html><p>Log in"],
    ["text/plain", `<!-- ${"a > b ".repeat(50)} -->\n<HTML lang=en>`],
    ["text/html", '<?xml version="1.0"?>\n<div>Log in</div>'],
    ["text/html", Buffer.from("\uFEFF<html>", "utf16le")],
    ["application/json", '{"status": "pending"}'],
  ])("%s with %j is refused", async (type, body) => {
    expect((await failureOf(rowsOf(served(type, body)))).code).toBe("SOURCE_FORMAT");
    expect((await failureOf(rowsOf(served(type, inChunks(body))))).code).toBe("SOURCE_FORMAT");
  });

  test("a header in angle brackets is no page, and a given delimiter does not let one through", async () => {
    expect(await rowsOf("<html>,b\n1,2\n", { delimiter: "," })).toEqual([{ "<html>": "1", b: "2" }]);
    const page = served("text/html", "<!doctype html>");
    expect((await failureOf(rowsOf(page, { delimiter: "," }))).code).toBe("SOURCE_FORMAT");
  });

  test("CSV that is served as a page is read", async () => {
    expect(await rowsOf(served("text/html", CSV))).toEqual(ROWS);
  });
});

describe("secrets", () => {
  const secretUrl = ({ host }) => `http://ann:SECRET@${host}/a.csv;id=SECRET?token=SECRET#SECRET`;

  test("stay out of SYS.INPUTFILE and the report", async () => {
    const server = await serveCsv();
    const records = readCsv(fromUrl(secretUrl(server)), { includeInputFile: true, logLevel: "debug" });
    expect(await records.toArray()).toEqual([{ ...ROWS[0], "SYS.INPUTFILE": `${server.url}/a.csv` }]);
    expect(inspect(await records.report, { depth: 9 })).not.toContain("SECRET");
  });

  test.each([
    ["a status", (response) => response.writeHead(403).end("SECRET"), {}],
    ["a broken redirect", (response) => response.writeHead(302, { location: "http://[?SECRET" }).end(), {}],
    ["a hang-up", (response) => response.destroy(), {}],
    ["a bad header", (response) => response.end(), { headers: { authorization: "SECRET\nSECRET" } }],
  ])("stay out of the error for %s", async (_, respond, init) => {
    const error = await failureOf(rowsOf(fromUrl(secretUrl(await httpServer(respond)), init)));
    expect(inspect(error, { depth: 9 })).not.toContain("SECRET");
  });
});

describe("the command", () => {
  test("sends its flags, from files too", async () => {
    const server = await serveCsv();
    const cwd = folderWith({ headers: "X-Key: k:1\r\n\r\nX-More: m\n", body: "query" });
    const flags = ["--header", "Accept: text/csv", "--header", "@headers", "--method", "put", "--body", "@body"];
    const { stdout } = await startRowtree(["read-csv", server.url, ...flags], { cwd }).ended;
    expect(JSON.parse(stdout)).toEqual(ROWS[0]);
    const headers = { accept: "text/csv", "x-key": "k:1", "x-more": "m" };
    expect(server.requests).toMatchObject([{ method: "PUT", body: "query", headers }]);
  });

  test("sends a file's body again after a 307, a 429 and a 503", async () => {
    const statuses = [307, 429, 503];
    const server = await httpServer((response) =>
      response.writeHead(statuses.shift() ?? 200, { location: "/moved", "retry-after": "0" }).end(CSV),
    );
    const cwd = folderWith({ body: "query" });
    const { stdout } = await startRowtree(["read-csv", server.url, "--body", "@body"], { cwd }).ended;
    expect(JSON.parse(stdout)).toEqual(ROWS[0]);
    expect(server.requests.map(({ body }) => body)).toEqual(["query", "query", "query", "query"]);
  });

  test.each([
    [503, "0", 4],
    [500, "0", 1],
  ])("gives up on status %d with Retry-After %s after %d requests", async (status, wait, count) => {
    const server = await httpServer((response) => response.writeHead(status, { "retry-after": wait }).end());
    const run = await startRowtree(["read-csv", server.url]).ended;
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(`status ${status}`) });
    expect(server.requests).toHaveLength(count);
  });

  test("goes through the environment's proxy, but for the hosts that it exempts", async () => {
    const [server, proxy] = [await serveCsv(), await serveCsv()];
    for (const exempt of ["other.invalid,10.0.0.0/8", "127.0.0.1", "::1,127.0.0.0/8"]) {
      const env = { HTTP_PROXY: proxy.url, NO_PROXY: exempt };
      const { stdout } = await startRowtree(["read-csv", `${server.url}/${exempt}`], { env }).ended;
      expect(JSON.parse(stdout)).toEqual(ROWS[0]);
    }
    expect(proxy.requests).toMatchObject([{ url: `${server.url}/other.invalid,10.0.0.0/8` }]);
    expect(server.requests).toMatchObject([{ url: "/127.0.0.1" }, { url: "/::1,127.0.0.0/8" }]);
  });

  test("goes through a SOCKS proxy, but for the hosts that it exempts", async () => {
    const server = await serveCsv();
    let visits = 0;
    // RFC 1928: no login, and then a connection to the one server.
    const proxy = createServer(async (client) => {
      visits++;
      await once(client, "data");
      client.write(Uint8Array.of(5, 0));
      await once(client, "data");
      client.write(Uint8Array.of(5, 0, 0, 1, 127, 0, 0, 1, 0, 0));
      client
        .on("error", () => {})
        .pipe(connect(server.server.address().port, "127.0.0.1").on("error", () => {}))
        .pipe(client);
    }).unref();
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    for (const [exempt, expected] of [
      ["127.0.0.1", 0],
      ["", 1],
    ]) {
      const env = { HTTP_PROXY: `socks5h://127.0.0.1:${proxy.address().port}`, NO_PROXY: exempt };
      const { stdout } = await startRowtree(["read-csv", server.url], { env }).ended;
      expect([JSON.parse(stdout), visits]).toEqual([ROWS[0], expected]);
    }
    proxy.close();
  });

  test("asks the proxy for a tunnel to an https server, with the proxy's login", async () => {
    const [server, proxy] = [await serveCsv(), await serveCsv()];
    const tunnels = [];
    proxy.server.on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers["proxy-authorization"]]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    const env = { HTTPS_PROXY: `ann:SECRET@${proxy.host}` };
    const { status, stderr } = await startRowtree(["read-csv", `https://${server.host}/a.csv`], { env }).ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^(?!.*SECRET).*Proxy response \(403\)/)]);
    expect(tunnels).toEqual([[server.host, `Basic ${btoa("ann:SECRET")}`]]);
  });

  test("leaves no file after a stall, and names the flag", async () => {
    const server = await httpServer((response) => response.write(CSV));
    const cwd = folderWith();
    const args = ["csv-to-xml", `${server.url}/a.csv?key=SECRET`, "-o", "a.xml", "--stall-timeout-ms", "200"];
    expect(await startRowtree(args, { cwd }).ended).toMatchObject({
      status: 1,
      stderr: `rowtree: error: ${server.url}/a.csv: the server sent nothing for 200 ms; --stall-timeout-ms waits longer\n`,
    });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("refuses flags that it cannot use, before any request", async () => {
    const server = await serveCsv();
    for (const [message, ...args] of [
      ["--header needs a URL", "examples/products.csv", "--header", "A: b"],
      ["--header takes a name, a colon and a value", server.url, "--header", "SECRET"],
      ["must be a whole number", server.url, "--stall-timeout-ms", "soon"],
      ["ftp:// cannot be read", `ftp://ann:SECRET@${server.host}/a.csv`],
    ]) {
      const { status, stderr } = await startRowtree(["read-csv", ...args]).ended;
      expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
      expect(stderr).not.toContain("SECRET");
    }
    expect(server.requests).toEqual([]);
  });
});
