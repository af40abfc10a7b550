// Bundles the form with esbuild, serves it, and prints each upload.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { text } from "node:stream/consumers";
import { build } from "esbuild";

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const MEDIA_TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

// rowtree looks for its worker and its wasm beside the bundle. Vite and webpack put them there by themselves.
const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { form: "./form.ts", "worker-thread": "rowtree/worker-thread" },
  bundle: true,
  splitting: true,
  format: "esm",
  outdir: "bundle",
  write: false,
  logLevel: "error",
  // Keeps the paths in the repository's own tsconfig.json out of this app.
  tsconfigRaw: {},
});
const files = new Map(outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]));
const dist = new URL(".", import.meta.resolve("rowtree/rowtree.wasm"));
for (const name of readdirSync(dist))
  if (name.endsWith(".wasm")) files.set(`/${name}`, readFileSync(new URL(name, dist)));
files.set("/", readFileSync(new URL("index.html", import.meta.url)));

const server = createServer(async (request, response) => {
  if (request.method === "POST" && request.url === "/upload") {
    // A real server checks the records again, since anyone can post to it.
    process.stdout.write(await text(request).catch(() => ""));
    return response.writeHead(204).end();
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
