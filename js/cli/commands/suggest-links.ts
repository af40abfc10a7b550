// suggestLinks for a person: a summary to read, and with -o a config to complete.
import { type LinkSuggestions, RowtreeError, suggestLinks, type SuggestLinksOptions } from "../../index.js";
import type { Call, Command } from "../command.js";
import { readJsonFile } from "../../functions/config-file.js";
import { asJson } from "../json.js";
import { printable } from "../terminal.js";

const MOST_CANDIDATES_SHOWN = 3;

function summary(found: LinkSuggestions, describe: Call["describe"]): string {
  const sections: Record<string, string[]> = {
    "Linked by column name:": Object.entries(found.suggested).map(([path, column]) => `${path} <- ${column}`),
    "Columns without a link:": found.unlinked.map(({ column, candidates }) =>
      candidates.length > 0 ? `${column}: perhaps ${candidates.slice(0, MOST_CANDIDATES_SHOWN).join(" or ")}` : column,
    ),
    "Required items without a link:": found.open.map(({ path, oneOf }) => oneOf?.join(" or ") ?? path),
    "Problems:": found.problems.map((problem) => describe(new RowtreeError(problem))),
  };
  const lines = Object.entries(sections).flatMap(([title, entries]) =>
    entries.length > 0 ? [title, ...entries.map((entry) => `  ${entry}`)] : [],
  );
  if (found.ready) lines.push("The mapping is complete.");
  return lines.map((line) => `${printable(line)}\n`).join("");
}

async function run({ sources, options, flags, output, write, print, describe }: Call): Promise<void> {
  const found = await suggestLinks(sources[0], options as SuggestLinksOptions);
  if (flags.json) return write(asJson(found));
  if (output !== undefined) {
    const config = typeof flags.config === "string" ? (readJsonFile(flags.config) as object) : {};
    const { root, rowElement, links } = found;
    await write(asJson({ ...config, root, ...(rowElement !== null && { rowElement }), links }));
  }
  await print(summary(found, describe));
}

export const suggestLinksCommand: Partial<Command> = {
  flags: [{ usage: "--json", help: "Give the whole result as JSON. Otherwise -o saves a config with the links." }],
  run,
};
