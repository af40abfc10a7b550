// Makes the Conversion or Sequence of a call that reads one source.
import type { CommonOptions } from "../base/common-options.js";
import { type Format, Input } from "../io/sources/input.js";
import type { Source } from "../io/sources/source.js";
import { Conversion, withExtension } from "./conversion.js";
import { decodeJsonLines } from "./json-lines.js";
import type { Run } from "./run.js";
import type { SequenceParts } from "./sequence.js";
import { Work } from "./work.js";

export interface Call<Options> {
  source: Source;
  format: Format;
  /** As the caller gave them. */
  options: { fileName?: string; signal?: AbortSignal } | undefined;
  parseOptions(): Options;
}

export type ProduceFrom<Options, Item> = (run: Run, options: Options, input: Input) => AsyncIterable<Item>;

function prepare<Options extends Partial<CommonOptions>>(call: Call<Options>, extension: string) {
  const input = new Input(call.source, call.format);
  const work = new Work(
    () => call.parseOptions(),
    () => input.close(),
  );
  return {
    parts: {
      report: work.report,
      fileName: (): string => call.options?.fileName ?? withExtension(input.name, extension),
      inputPaths: input.path === undefined ? [] : [input.path],
    },
    start: <Item>(produce: ProduceFrom<Options, Item>): AsyncIterableIterator<Item> =>
      work.start((run, options) => produce(run, options, input)),
  };
}

export function conversionOf<Options extends Partial<CommonOptions>>(
  call: Call<Options>,
  output: { extension: string; mediaType: string; produce: ProduceFrom<Options, Uint8Array> },
): Conversion {
  const { parts, start } = prepare(call, output.extension);
  return new Conversion({ ...parts, mediaType: output.mediaType, start: () => start(output.produce) });
}

/** For `new Sequence(…)`. Without `batches`, the values are parsed from the JSON Lines. */
export function sequenceParts<Options extends Partial<CommonOptions>, Value>(
  call: Call<Options>,
  output: { jsonLines: ProduceFrom<Options, Uint8Array>; batches?: ProduceFrom<Options, Value[]> },
): SequenceParts<Value> {
  const { parts, start } = prepare(call, ".jsonl");
  const batches = output.batches ?? ((...args) => decodeJsonLines<Value>(output.jsonLines(...args)));
  return {
    ...parts,
    signal: call.options?.signal,
    batches: () => start(batches),
    jsonLines: () => start(output.jsonLines),
  };
}
