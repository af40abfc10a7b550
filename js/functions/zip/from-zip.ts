import { commonOptions } from "../../base/common-options.js";
import type { Given } from "../../base/declare.js";
import { RowtreeError } from "../../base/errors.js";
import { parseOptions } from "../../base/parse-options.js";
import { archiveOf } from "../../engine/containers.js";
import { Work } from "../../engine/work.js";
import { Input } from "../../io/input/input.js";
import type { LazySource, Source } from "../../io/sources/source.js";

const { entry, maxExpansion, signal } = commonOptions;
export const fromZipOptions = { entry, maxExpansion, signal };

export type FromZipOptions = Given<typeof fromZipOptions>;

/** Gives a zip's files as sources, in the order of their names. Each is unpacked only when it is read. */
export async function fromZip(source: Source, given?: FromZipOptions): Promise<LazySource[]> {
  const input = new Input(source, "bytes");
  const work = new Work(
    () => parseOptions(fromZipOptions, given),
    () => input.close(),
  );
  const members = work.start(async function* (run, options) {
    const archive = await archiveOf(run, input);
    if (!archive) throw new RowtreeError({ code: "SOURCE_FORMAT", cause: "this is not a zip", file: input.name });
    input.keepZipBytes();
    yield archive.sources(await archive.matching(options.entry), options.maxExpansion);
  });
  let sources: LazySource[] = [];
  for await (sources of members);
  return sources;
}
