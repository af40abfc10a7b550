// Makes the Conversion, Sequence or value of a call, as its function's descriptor says.
import { withEveryRow } from "../base/both-ways.js";
import type * as v from "valibot";
import { isPlainObject, type Parsed } from "../base/declare.js";
import { UNNAMED } from "../base/errors.js";
import { mergeOptions } from "../base/merge-options.js";
import { parseOptions } from "../base/parse-options.js";
import { inUsersWords, takesPdfs, withOwnColumns, withRecipe } from "../base/recipes/index.js";
import type { Report } from "../base/report.js";
import { refusePaths } from "../io/adapt.js";
import { Input } from "../io/input/input.js";
import { holdErrors } from "../io/sources/readings.js";
import { LazySource, type Source } from "../io/sources/source.js";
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
  /** As the caller gave them, without those of a config or a recipe. */
  given: object;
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

/** Whatever a source's `data` may be, as opposed to a number, an array or a nested object. */
function mayBeContent(data: unknown): boolean {
  if (typeof data !== "object" || data === null) return typeof data === "string" || data === undefined;
  return !Array.isArray(data) && (!isRow(data) || "getReader" in data);
}

/** An object with `name` and such `data` is a source. */
export function isRow(item: unknown): item is Record<string, unknown> {
  if (!isPlainObject(item) || item instanceof LazySource) return false;
  return !(
    Symbol.asyncIterator in item ||
    "arrayBuffer" in item ||
    ("name" in item && "data" in item && mayBeContent(item.data))
  );
}

/** The options that `given` amounts to, with those of its `config`. */
export function withConfig(given: object | undefined): Record<string, unknown> {
  const { config, ...own } = { ...given } as Record<string, unknown>;
  return isPlainObject(config) ? mergeOptions(withEveryRow(config), own) : { ...given };
}

export function holdsMany({ takesMany, takesObjects }: FunctionDescriptor, subject: unknown): subject is unknown[] {
  return takesMany === true && Array.isArray(subject) && !(takesObjects && isRow(subject[0]));
}

/** What a result tells of its file without running. `sources` may learn their names later. */
export function fileParts(
  descriptor: FunctionDescriptor,
  given: object | undefined,
  sources: { name?: string; path?: string; paths?: string[] }[],
  isMany: boolean,
) {
  const type = descriptor.chosenType?.({ ...given }) ?? descriptor.result;
  const extension = Object.hasOwn(MEDIA_TYPES, type) ? (type as FileType) : "jsonl";
  return {
    mediaType: MEDIA_TYPES[extension],
    fileName: (): string =>
      (given as Unchecked)?.fileName ?? withExtension(isMany ? "file" : (sources[0]?.name ?? UNNAMED), `.${extension}`),
    inputPaths: sources.flatMap((source) => source.paths ?? source.path ?? []),
  };
}

function callOf<Entries extends v.ObjectEntries>(
  descriptor: FunctionDescriptor<Entries>,
  run: Run,
  options: Parsed<Entries>,
  given: object | undefined,
  inputs: Input[],
  isMany: boolean,
): Call<Entries> {
  const { job: name, takesMany } = descriptor;
  run.isInspection = descriptor.inspects === true;
  run.takesPdfs = takesPdfs(options);
  function start<Out extends Output>(changes: Partial<Job> | undefined, prepared: object): AsyncGenerator<Out, void> {
    const job = { name, takesMany, input: isMany ? undefined : inputs[0], files: isMany ? inputs : undefined };
    return runJob<Out>(run, Object.assign(job, changes, { options: prepared }) as Job);
  }
  async function* prepareAndStart<Out extends Output>(changes: Partial<Job> | undefined): AsyncGenerator<Out, void> {
    yield* start<Out>(changes, await descriptor.prepare!(run, options));
  }
  return {
    run,
    options,
    given: given ?? {},
    inputs,
    isMany,
    runJob: (changes) =>
      descriptor.prepare && !changes?.options ? prepareAndStart(changes) : start(changes, changes?.options ?? options),
  };
}

/** A call from when it is made. All that only some callers ask for is made when they do. */
class Invocation<Entries extends v.ObjectEntries> {
  readonly #descriptor: FunctionDescriptor<Entries>;
  readonly #given: object | undefined;
  readonly #adjust: ((options: Parsed<Entries>) => Parsed<Entries>) | undefined;
  readonly #inputs: Input[] = [];
  readonly #isMany: boolean;
  readonly #work: Work<object>;

  constructor(
    descriptor: FunctionDescriptor<Entries>,
    subject: unknown,
    given: object | undefined,
    adjust?: (options: Parsed<Entries>) => Parsed<Entries>,
  ) {
    this.#descriptor = descriptor;
    this.#given = given;
    this.#adjust = adjust;
    holdErrors(given);
    const { reads } = descriptor;
    const isMany = holdsMany(descriptor, subject);
    this.#isMany = isMany;
    if (reads)
      this.#inputs = (isMany ? subject : [subject]).map((source) =>
        source instanceof Input ? source : new Input(source as Source, reads),
      );
    this.#work = new Work<object>(
      () => this.#parse(this.#merged()),
      () => this.#inputs.forEach((input) => input.close()),
    );
  }

  get report(): Promise<Report> {
    return this.#work.report;
  }

  get file(): ReturnType<typeof fileParts> {
    return fileParts(this.#descriptor, this.#given, this.#inputs, this.#isMany);
  }

  start<Item>(produce: Produce<Entries, Item>): AsyncIterableIterator<Item> {
    return this.#work.start((run, options) =>
      (options as { recipe?: string }).recipe === undefined
        ? produce(callOf(this.#descriptor, run, options as Parsed<Entries>, this.#given, this.#inputs, this.#isMany))
        : this.#byRecipe(produce, run),
    );
  }

  async *#byRecipe<Item>(produce: Produce<Entries, Item>, run: Run): AsyncGenerator<Item, void> {
    const options = this.#parse(await withRecipe({ ...this.#merged() }, this.#descriptor.options));
    run.reword = await withOwnColumns({ ...this.#merged() });
    try {
      yield* produce(callOf(this.#descriptor, run, options, this.#given, this.#inputs, this.#isMany));
    } catch (error) {
      throw inUsersWords(error, { ...this.#merged() });
    }
  }

  #merged(): object | undefined {
    return "config" in this.#descriptor.options && isPlainObject(this.#given) ? withConfig(this.#given) : this.#given;
  }

  #parse(given: object | undefined): Parsed<Entries> {
    refusePaths(given);
    const options = parseOptions(this.#descriptor.options, given);
    return this.#adjust?.(options) ?? options;
  }
}

const jobOutput = (call: Pick<Call<never>, "runJob">): AsyncIterable<Uint8Array> => call.runJob();

/** By default it is the output of the descriptor's job. */
export function conversionOf<Entries extends v.ObjectEntries>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  produce: Produce<Entries, Uint8Array> = jobOutput,
): Conversion {
  const invocation = new Invocation(descriptor, subject, given);
  return new Conversion({ ...invocation.file, report: invocation.report, start: () => invocation.start(produce) });
}

interface Ways<Entries extends v.ObjectEntries, Value> {
  jsonLines?: Produce<Entries, Uint8Array>;
  batches?: Produce<Entries, Value[]>;
}

class SequenceInvocation<Entries extends v.ObjectEntries, Value>
  extends Invocation<Entries>
  implements SequenceParts<Value>
{
  readonly signal: AbortSignal | undefined;
  readonly #jsonLines: Produce<Entries, Uint8Array>;
  readonly #batches: Produce<Entries, Value[]> | undefined;

  constructor(descriptor: FunctionDescriptor<Entries>, subject: unknown, given: Unchecked, ways: Ways<Entries, Value>) {
    super(descriptor, subject, given);
    this.signal = given?.signal;
    this.#jsonLines = ways.jsonLines ?? jobOutput;
    this.#batches = ways.batches;
  }

  get inputPaths(): string[] {
    return this.file.inputPaths;
  }

  fileName(): string {
    return this.file.fileName();
  }

  batches(): AsyncIterableIterator<Value[]> {
    return this.start(this.#batches ?? ((call) => decodeJsonLines<Value>(this.#jsonLines(call))));
  }

  jsonLines(): AsyncIterableIterator<Uint8Array> {
    return this.start(this.#jsonLines);
  }
}

/** For `new Sequence(…)`. By default the job writes JSON Lines, and the values are parsed from those. */
export function sequenceParts<Entries extends v.ObjectEntries, Value>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  ways: Ways<Entries, Value> = {},
): SequenceParts<Value> {
  return new SequenceInvocation(descriptor, subject, given, ways);
}

/** For a function that gives one value. `adjust` changes the checked options before the run sees them. */
export async function computeValue<Entries extends v.ObjectEntries, Value>(
  descriptor: FunctionDescriptor<Entries>,
  subject: unknown,
  given: object | undefined,
  compute: (call: Call<Entries>) => Promise<Value>,
  adjust?: (options: Parsed<Entries>) => Parsed<Entries>,
): Promise<{ value: Value; report: Report }> {
  const invocation = new Invocation(descriptor, subject, given, adjust);
  let value!: Value;
  const values = invocation.start(async function* (call) {
    yield await compute(call);
  });
  for await (value of values);
  return { value, report: await invocation.report };
}
