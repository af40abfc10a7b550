import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/index.js";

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
