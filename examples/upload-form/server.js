// Bundles the form, serves it, and prints each upload. After `npm run build`: node examples/upload-form/server.js
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { build } from "esbuild";

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const MEDIA_TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { form: "./form.js", thread: "rowtree/worker-thread" },
  bundle: true,
  format: "esm",
  loader: { ".wasm": "file" },
  outdir: "bundle",
  write: false,
  logLevel: "error",
  // Keeps the paths in the repository's own tsconfig.json out of this app.
  tsconfigRaw: {},
});
const files = new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
files.set("/", readFileSync(join(import.meta.dirname, "index.html")));

async function receive(request) {
  const headers = { "content-type": request.headers["content-type"] };
  const file = (await new Response(await buffer(request), { headers }).formData()).get("products");
  console.log(`${file.name}: ${await file.text()}`);
}

const server = createServer(async (request, response) => {
  if (request.method === "POST" && request.url === "/upload") {
    response.statusCode = await receive(request).then(
      () => 204,
      () => 400,
    );
    return response.end();
  }
  const content = files.get(request.url);
  const type = MEDIA_TYPES[extname(request.url)] ?? "text/html";
  return response
    .writeHead(content ? 200 : 404, { "content-type": type, "content-security-policy": POLICY })
    .end(content);
});
server.listen(Number(process.env.PORT ?? 0), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
