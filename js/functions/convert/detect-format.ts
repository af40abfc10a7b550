import { commonOptions } from "../../base/common-options.js";
import { parseOptions } from "../../base/parse-options.js";
import { Run } from "../../engine/run.js";
import type { SourceFormat } from "../../io/input/format.js";
import { Input } from "../../io/input/input.js";
import type { Source } from "../../io/sources/source.js";

export type { SourceFormat };

/** Gives a source's format from its first bytes, or a zip's directory, even if it cannot be converted. */
export async function detectFormat(source: Source): Promise<SourceFormat> {
  const input = new Input(source, "any");
  try {
    return (await input.identify(new Run(parseOptions(commonOptions, {})))) as SourceFormat;
  } finally {
    input.close();
  }
}
