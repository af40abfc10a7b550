// A static file server on loopback, for the demo and the browser tests.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {string} url
 */
function fileAt(folder, url) {
  const { pathname } = new URL(url, "http://localhost");
  const path = posix.normalize(decodeURIComponent(pathname).replaceAll("\\", "/"));
  return join(folder, path.endsWith("/") ? `${path}index.html` : path);
}

/**
 * Serves a folder. `url` ends in a slash. Port 0 takes any free one.
 * @param {string} folder
 * @param {{ port?: number, headers?: Record<string, string> }} [options]
 */
export async function serve(folder, { port = 0, headers } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const file = fileAt(folder, request.url ?? "/");
      const content = await readFile(file);
      const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache", ...headers }).end(content);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}/`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
