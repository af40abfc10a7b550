// dist/cli.cjs, which starts the command. Compiling its code would take a third of a short run, so the build saves what
// V8 made of it (scripts/lib/command.js). That fits only the Node that ran the build, and any other compiles as usual.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "cli-main.js");
const engine = [process.versions.v8, process.version, process.platform, process.arch].join("-");

export const cacheFile = join(__dirname, `cli-main-${engine}.cache`);

export const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

export function start(): void {
  const main = script.runInThisContext() as (...context: unknown[]) => void;
  // A cached script cannot use import() itself.
  main(require, filename, (name: string) => import(name));
}

start();
