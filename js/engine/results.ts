// Makes the Conversion, Sequence or value of a call, as its function's descriptor says.
import type * as v from "valibot";
import type { Parsed } from "../base/declare.js";
import { UNNAMED } from "../base/errors.js";
import { parseOptions } from "../base/parse-options.js";
import { withRecipe } from "../base/recipes/index.js";
import type { Report } from "../base/report.js";
import { Input } from "../io/input/input.js";
import { holdErrors } from "../io/sources/readings.js";
import type { Source } from "../io/sources/source.js";
import { Conversion, withExtension } from "./conversion.js";
import { type FileType, type FunctionDescriptor, MEDIA_TYPES } from "./descriptor.js";
import { runJob } from "./driver.js";
import type { Job, Output } from "./job.js";
import { decodeJsonLines } from "./json-lines.js";
import type { Run } from "./run.js";
import type { SequenceParts } from "./sequence.js";
import { Work } from "./work.js";

/** A call while it runs. */
export interface Call<Entries extends v.ObjectEntries> {
  run: Run;
  options: Parsed<Entries>;
  /** One, unless `isMany` or the function reads no source. */
  inputs: Input[];
  /** The sources were given as an array. */
  isMany: boolean;
  /** Runs the descriptor's job on the inputs. `changes.options` are taken as they are, without `prepare`. */
  runJob: <Out extends Output = Uint8Array>(changes?: Partial<Job>) => AsyncGenerator<Out, void>;
}

export type Produce<Entries extends v.ObjectEntries, Item> = (call: Call<Entries>) => AsyncIterable<Item>;

/** As the caller gave them. */
type Unchecked = { fileName?: string; signal?: AbortSignal } | undefined;

export function holdsMany({ takesMany }: FunctionDescriptor, subject: unknown): subject is unknown[] {
  return takesMany === true && Array.isArray(subject);
}

/** What a result tells of its file without running. `sources` may learn their names later. */
export function fileParts(
  descriptor: FunctionDescriptor,
  given: object | undefined,
  sources: { name?: string; path?: string }[],
  isMany: boolean,
) {
  const type = descriptor.chosenType?.({ ...given }) ?? descriptor.result;
  const extension = Object.hasOwn(MEDIA_TYPES, type) ? (type as FileType) : "jsonl";
  return {
    mediaType: MEDIA_TYPES[extension],
    fileName: (): string =>
      (given as Unchecked)?.fileName ?? withExtension(isMany ? "file" : (sources[0]?.name ?? UNNAMED), `.${extension}`),
    inputPaths: sources.flatMap((source) => source.path ?? []),
    signal: (given as Unchecked)?.signal,
  };
}

function begin<Entries extends v.ObjectEntries>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  adjust = (options: Parsed<Entries>): Parsed<Entries> => options,
) {
  const { reads, job: name, wasm, takesMany } = descriptor;
  holdErrors(given);
  const isMany = holdsMany(descriptor, subject);
  const inputs = reads ? (isMany ? subject : [subject]).map((source) => new Input(source as Source, reads)) : [];
  const work = new Work<object>(
    () => adjust(parseOptions(descriptor.options, given)),
    () => Promise.all(inputs.map((input) => input.close())),
  );
  const callOf = (run: Run, options: Parsed<Entries>): Call<Entries> => ({
    run,
    options,
    inputs,
    isMany,
    async *runJob<Out extends Output>(changes?: Partial<Job>) {
      const prepared = changes?.options ?? (await descriptor.prepare?.(run, options)) ?? options;
      yield* runJob<Out>(run, {
        name,
        wasm,
        takesMany,
        ...(isMany ? { files: inputs } : { input: inputs[0] }),
        ...changes,
        options: prepared,
      } as Job);
    },
  });
  async function* byRecipe<Item>(produce: Produce<Entries, Item>, run: Run): AsyncGenerator<Item, void> {
    const options = await withRecipe({ ...given }, descriptor.options);
    yield* produce(callOf(run, adjust(parseOptions(descriptor.options, options))));
  }
  return {
    parts: { report: work.report, ...fileParts(descriptor, given, inputs, isMany) },
    start: <Item>(produce: Produce<Entries, Item>): AsyncIterableIterator<Item> =>
      work.start((run, options) =>
        "recipe" in options && options.recipe !== undefined
          ? byRecipe(produce, run)
          : produce(callOf(run, options as Parsed<Entries>)),
      ),
  };
}

/** By default it is the output of the descriptor's job. */
export function conversionOf<Entries extends v.ObjectEntries>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  produce: Produce<Entries, Uint8Array> = (call) => call.runJob(),
): Conversion {
  const { parts, start } = begin(descriptor, subject, given);
  return new Conversion({ ...parts, start: () => start(produce) });
}

/** For `new Sequence(…)`. By default the job writes JSON Lines, and the values are parsed from those. */
export function sequenceParts<Entries extends v.ObjectEntries, Value>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  {
    jsonLines = (call) => call.runJob(),
    batches = (call) => decodeJsonLines<Value>(jsonLines(call)),
  }: { jsonLines?: Produce<Entries, Uint8Array>; batches?: Produce<Entries, Value[]> } = {},
): SequenceParts<Value> {
  const { parts, start } = begin(descriptor, subject, given);
  return { ...parts, batches: () => start(batches), jsonLines: () => start(jsonLines) };
}

/** For a function that gives one value. `adjust` changes the checked options before the run sees them. */
export async function computeValue<Entries extends v.ObjectEntries, Value>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  compute: (call: Call<Entries>) => Promise<Value>,
  adjust?: (options: Parsed<Entries>) => Parsed<Entries>,
): Promise<{ value: Value; report: Report }> {
  const { parts, start } = begin(descriptor, subject, given, adjust);
  let value!: Value;
  const values = start(async function* (call) {
    yield await compute(call);
  });
  for await (value of values);
  return { value, report: await parts.report };
}
