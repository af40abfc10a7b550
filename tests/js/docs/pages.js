import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commandPath, folderWith, root } from "../support/index.js";

/** The text of every file below `folder` that matches, by its path from the root. */
export function textsIn(folder, pattern) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => ({ name: `${folder}/${name}`, text: readFileSync(join(root, folder, name), "utf8") }));
}

export const pages = [
  { name: "README.md", text: readFileSync(join(root, "README.md"), "utf8") },
  ...textsIn("docs", /\.md$/),
];

export function examplesOf(text) {
  const blocks = [...text.matchAll(/^```(\w*) ?([\w-]*)\n(.*?)^```$/gms)];
  return blocks.flatMap(({ 1: language, 2: mark, 3: code, index }, at) => {
    if (!["js", "ts", "sh"].includes(language)) return [];
    const output = blocks[at + 1]?.[2] === "output" ? blocks[at + 1][3] : undefined;
    return [{ line: text.slice(0, index).split("\n").length, language, code, output, runs: mark !== "no-run" }];
  });
}

export function installedFolder() {
  const folder = folderWith();
  cpSync(join(root, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(root, join(folder, "node_modules/rowtree"));
  symlinkSync(commandPath, join(folder, "node_modules/.bin/rowtree"));
  return folder;
}
