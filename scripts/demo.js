// npm run demo [-- --port N]: builds what is out of date, and serves the page on this machine only.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serve } from "./lib/serve.js";
import { main, root, SetupError } from "./lib/shell.js";
import { buildEverything } from "./lib/steps.js";

const { values } = parseArgs({ options: { port: { type: "string", default: process.env.PORT ?? "8080" } } });

await main(async () => {
  await buildEverything();
  const { url } = await serve(join(root, "web-demo/dist"), { port: Number(values.port) }).catch((cause) => {
    const message = `cannot listen on port ${values.port} (${cause.code}); try npm run demo -- --port 0`;
    throw new SetupError(message, { cause });
  });
  console.log(`The page is at ${url} (Ctrl-C stops it)`);
});
