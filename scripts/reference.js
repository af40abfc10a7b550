// npm run docs: rewrites the generated part of the references. With --check it only says whether they are current.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { main, root, SetupError } from "./lib/shell.js";
import { buildRuntime } from "./lib/steps.js";

const MARK = "<!-- The rest comes from the declarations in js/. `npm run docs` rewrites it. -->";

await main(async () => {
  const isCheck = process.argv.includes("--check");
  if (!isCheck) await buildRuntime();
  const { importSource } = await import("./lib/bundle.js");
  const { optionReference, commandReference, codeReference } = await importSource("js/cli/reference.ts");
  for (const [file, generated] of [
    ["docs/options.md", optionReference()],
    ["docs/command.md", commandReference()],
    ["docs/codes.md", codeReference()],
  ]) {
    const saved = readFileSync(join(root, file), "utf8");
    const current = `${saved.split(MARK)[0]}${MARK}\n\n${generated}\n`;
    if (!isCheck) writeFileSync(join(root, file), current);
    else if (saved !== current) throw new SetupError(`${file} is out of date: run npm run docs`);
  }
});
