// Prints tables as Markdown, and puts them into the manual.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";

export const shown = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
/** How many times as long the first took as the second. */
export const against = (one, other) => times(one.seconds / other.seconds);

const printed = [];

export function printRow(...cells) {
  const line = `| ${cells.join(" | ")} |`;
  printed.at(-1).lines.push(line);
  console.log(line);
}

/** Begins a table. No other has the same `title`. */
export function printHead(title, ...headings) {
  console.log();
  printed.push({ title, lines: [] });
  printRow(title, ...headings);
  printRow("---", ...headings.map(() => "---"));
}

/** Each table that was printed since the last call replaces the one with its title, if the page has one. */
export function updateManual() {
  const path = join(root, "docs/performance.md");
  const blocks = readFileSync(path, "utf8").trimEnd().split("\n\n");
  for (const { title, lines } of printed.splice(0)) {
    const at = blocks.findIndex((block) => block.startsWith(`| ${title} |`));
    if (at >= 0) blocks[at] = lines.join("\n");
  }
  writeFileSync(path, `${blocks.join("\n\n")}\n`);
}
