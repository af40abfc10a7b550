// A real HTTP server on loopback, with a handler for each test.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { afterEach } from "@jest/globals";

const servers = [];

afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** `respond(response, request)` answers. `requests` gathers { method, url, headers, body, closed }. */
export async function httpServer(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const closed = new Promise((resolve) => response.on("close", resolve));
    requests.push({ method, url, headers, closed, body: String(await buffer(request)) });
    respond(response, request);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return { server, host, url: `http://${host}`, requests };
}
