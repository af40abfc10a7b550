// Conversions, Sequences and values whose work is done on a worker. They start, stop and report as the others do.
import { Conversion } from "../engine/conversion.js";
import type { FunctionDescriptor } from "../engine/descriptor.js";
import { unawaited } from "../engine/progress.js";
import { fileParts, holdsMany, withConfig } from "../engine/results.js";
import type { Report } from "../base/report.js";
import type { Run } from "../engine/run.js";
import { Sequence, type SequenceParts } from "../engine/sequence.js";
import { Work } from "../engine/work.js";
import type { CommonOptions } from "../base/common-options.js";
import type { ParsedCsvCell } from "../functions/parse-csv-cell.js";
import { isValidator, toJsonLines } from "../functions/validate.js";
import { adaptSource } from "../io/adapt.js";
import { holdErrors } from "../io/sources/readings.js";
import { packArguments, signalIn } from "./arguments.js";
import { LentSources } from "./lent-sources.js";
import { lendTable } from "./lent-table.js";
import { LentValidator } from "./lent-validator.js";
import type { Taking } from "./protocol.js";
import { RemoteCall } from "./remote-call.js";

type Options = Partial<CommonOptions>;

/** The worker knows what the job did. This thread knows how the run ended, and what its own handlers logged. */
function mergeReports(own: Report, remote: Report | undefined): Report {
  if (!remote) return own;
  const { status, error: _, log, ...counts } = remote;
  const entries = status === "failed" ? log?.slice(0, -1) : log;
  return {
    ...own,
    ...counts,
    allFilesTransformed: own.allFilesTransformed && remote.allFilesTransformed,
    logEntriesOmitted: own.logEntriesOmitted + remote.logEntriesOmitted,
    ...(own.log && { log: [...(entries ?? []), ...own.log] }),
  };
}

async function lastOf<Value>(values: AsyncIterable<Value>): Promise<Value> {
  let value!: Value;
  for await (value of values);
  return value;
}

/** A call of one of the library's functions, with a source or another subject, and options. */
export class RemoteResult {
  readonly report: Promise<Report>;
  readonly #descriptor: FunctionDescriptor;
  readonly #subject: unknown;
  readonly #options: Options | undefined;
  readonly #sources = new LentSources();
  readonly #call = new RemoteCall(this.#sources);
  readonly #work: Work<Options>;
  readonly #validator: LentValidator | undefined;
  #isPacked = false;

  constructor(descriptor: FunctionDescriptor, subject: unknown, options: object | undefined) {
    holdErrors(options);
    this.#descriptor = descriptor;
    this.#subject = descriptor.takesObjects && !holdsMany(descriptor, subject) ? lendTable(subject) : subject;
    const given = (this.#options = options as Options | undefined);
    const { validate } = withConfig(given);
    this.#validator = isValidator(validate) ? new LentValidator(validate) : undefined;
    this.#work = new Work<Options>(
      () => ({
        signal: signalIn(given),
        onWarning: given?.onWarning,
        logLevel: given?.logLevel,
        skipReport: given?.skipReport,
      }),
      () => {
        // Sources that were never lent are freed too.
        if (!this.#isPacked) this.#pack({});
        this.#sources.closeAll();
      },
    );
    this.report = this.#work.report.then((own) => mergeReports(own, this.#call.report));
  }

  /** Reads the result by `consume`, which runs on this thread as part of the run. */
  complete(consume: (run: Run) => Promise<void>): Promise<void> {
    return lastOf(
      this.#work.start(async function* (run) {
        yield await consume(run);
      }),
    );
  }

  items<Item>(run: Run, taking: Taking, moreOptions: object = {}): AsyncIterable<Item> {
    const request = { name: this.#descriptor.name, taking, args: this.#pack(moreOptions) };
    const { onProgress, onWarning, onRejected } = this.#options ?? {};
    return this.#call.items(run, request, {
      onProgress: onProgress && unawaited(onProgress),
      onWarning,
      onRejected,
      validator: this.#validator,
    }) as AsyncIterable<Item>;
  }

  /** What the function of "rowtree" would return. */
  result(): unknown {
    if (this.#descriptor.result === "value") return this.#value();
    if (this.#descriptor.result === "sequence") return new Sequence(this.sequenceParts());
    return new Conversion({ ...this.#outputParts(), start: () => this.#start("bytes") });
  }

  sequenceParts<Value>(): SequenceParts<Value> {
    return {
      ...this.#outputParts(),
      signal: signalIn(this.#options),
      batches: () => this.#start("batches"),
      jsonLines: () =>
        this.#validator
          ? this.#work.start((run) => toJsonLines(this.items<unknown[]>(run, "batches")))
          : this.#start("jsonLines"),
    };
  }

  async #value(): Promise<unknown> {
    const value = await lastOf(this.#start("value"));
    // Of the functions that give a value, only parseCsvCell takes `validate`.
    return this.#validator ? { ...value!, valid: this.#validator.restore((value as ParsedCsvCell).valid) } : value;
  }

  #start<Item>(taking: Taking): AsyncIterableIterator<Item> {
    return this.#work.start((run) => this.items<Item>(run, taking));
  }

  #pack(moreOptions: object): ReturnType<typeof packArguments> {
    this.#isPacked = true;
    const options = Object.keys(moreOptions).length > 0 ? { ...this.#options, ...moreOptions } : this.#options;
    return packArguments(this.#subject, options, this.#sources);
  }

  #outputParts() {
    const subject = this.#subject;
    const isMany = holdsMany(this.#descriptor, subject);
    const sources = (isMany ? subject : [subject]).map((source) => adaptSource(source));
    const parts = fileParts(this.#descriptor, this.#options, sources, isMany);
    return { ...parts, report: this.report, fileName: (): string => this.#call.fileName ?? parts.fileName() };
  }
}
