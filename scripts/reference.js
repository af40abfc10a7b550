// npm run docs: rewrites the generated part of the references. With --check it only says whether they are current.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { main, root, SetupError } from "./lib/shell.js";
import { buildRuntime } from "./lib/steps.js";

const MARK = "<!-- The rest comes from the declarations in js/. `npm run docs` rewrites it. -->";

const ENTRIES = { rowtree: "js/index.ts", "rowtree/node": "js/node.ts", "rowtree/email": "js/email-node.ts" };
const DOCUMENTED_FUNCTION = /\/\*\*((?:(?!\*\/).)*)\*\/\nexport (?:async )?function (\w+)/gs;

/** The doc comment of each exported function. Of its overloads, the last is the most general. */
function docComments() {
  const texts = readdirSync(join(root, "js"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts") && !name.startsWith("worker"))
    .map((name) => readFileSync(join(root, "js", name), "utf8"));
  const found = texts.flatMap((text) => [...text.matchAll(DOCUMENTED_FUNCTION)]);
  return new Map(found.map(([, comment, name]) => [name, comment.replaceAll(/\s*\n \*? */g, " ").trim()]));
}

/** @param {(path: string) => Promise<object>} importSource */
async function publicFunctions(importSource) {
  const comments = docComments();
  const entries = {};
  for (const [entry, path] of Object.entries(ENTRIES)) {
    const exported = Object.entries(await importSource(path));
    const names = exported.filter(([name, value]) => typeof value === "function" && /^[a-z]/.test(name));
    entries[entry] = names.map(([name]) => {
      if (!comments.has(name)) throw new SetupError(`${name} needs a doc comment, for docs/api.md`);
      return [name, comments.get(name)];
    });
  }
  return entries;
}

await main(async () => {
  const isCheck = process.argv.includes("--check");
  if (!isCheck) await buildRuntime();
  const { importSource } = await import("./lib/bundle.js");
  const { functionReference, optionReference, commandReference, codeReference } =
    await importSource("js/cli/reference.ts");
  for (const [file, generated] of [
    ["docs/api.md", functionReference(await publicFunctions(importSource))],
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
