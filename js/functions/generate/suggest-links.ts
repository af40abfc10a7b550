import { runJob } from "../../engine/driver.js";
import { decodeJson } from "../../engine/json-lines.js";
import { runToValue } from "../../engine/work.js";
import { parseOptions } from "../../base/parse-options.js";
import { Input } from "../../io/sources/input.js";
import { type SuggestLinksOptions, suggestLinksOptions } from "./options.js";
import { type Table, TableSource } from "./table-source.js";
import type { LinkSuggestions } from "./types.js";

/** The links that a table's headings suggest, and what a mapping still lacks. Reads only the table's start. */
export async function suggestLinks(table: Table, given: SuggestLinksOptions): Promise<LinkSuggestions> {
  const tableSource = new TableSource(table);
  const input = new Input(tableSource.source, "csv");
  try {
    const { value } = await runToValue(
      () => parseOptions(suggestLinksOptions, given),
      async (run, parsed) => {
        const options = await tableSource.optionsForCore(run, parsed, input);
        const found = await decodeJson<Omit<LinkSuggestions, "links">>(
          runJob(run, { name: "suggest-links", wasm: "schemaWasm", options, input }),
        );
        return { ...found, links: { ...parsed.links, ...found.suggested } };
      },
    );
    return value;
  } finally {
    await input.close();
  }
}
