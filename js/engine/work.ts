// The life of a call: it starts when first read, can be read once, and settles its report however it ends.
import type { CommonOptions } from "../base/common-options.js";
import { RowtreeError } from "../base/errors.js";
import type { Report } from "../base/report.js";
import { errorEntry, Run } from "./run.js";

type Produce<Options, Item> = (run: Run, options: Options) => AsyncIterable<Item>;

/** A signal may outlive thousands of conversions that were dropped half read, so it holds them weakly. */
const forgetSignal = new FinalizationRegistry<() => void>((forget) => forget());

function onAbort(signal: AbortSignal, target: WeakRef<{ stop(reason: unknown): unknown }>): () => void {
  const listener = (): void => void target.deref()?.stop(signal.reason);
  signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

function alreadyRead(): RowtreeError {
  return new RowtreeError({
    code: "ALREADY_READ",
    cause: "a result can be read only once; convert again for another",
  });
}

/** Once started, it is its own iterator. A generator here would be one more that every item passes through. */
export class Work<Options extends Partial<CommonOptions>> implements AsyncIterableIterator<unknown> {
  readonly #parseOptions: () => Options;
  readonly #closeSources: (() => void) | undefined;
  #produce: Produce<Options, unknown> | undefined;
  /** From the first read until it has succeeded, or from a stop. */
  #run: Run | undefined;
  #items: AsyncIterator<unknown> | undefined;
  #isOver = false;
  #hasReaderLeft = false;
  #succeeded: Run | undefined;
  #report: Promise<Report> | undefined;
  #resolve: ((report: Report) => void) | undefined;
  #forgetSignal: (() => void) | undefined;

  /** Options are checked at the first read, so that every failure is a rejection. */
  constructor(parseOptions: () => Options, closeSources?: () => void) {
    this.#parseOptions = parseOptions;
    this.#closeSources = closeSources;
  }

  /** That of a success is made only if it is asked for. */
  get report(): Promise<Report> {
    return (this.#report ??= new Promise((resolve) => {
      this.#resolve = resolve;
      if (this.#succeeded) resolve(this.#succeeded.report("done"));
    }));
  }

  start<Item>(produce: Produce<Options, Item>): AsyncIterableIterator<Item> {
    if (this.#produce) throw alreadyRead();
    this.#produce = produce;
    return this as AsyncIterableIterator<Item>;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<unknown>> {
    if (!this.#isOver) {
      try {
        const result = await (this.#items ??= this.#begin()).next();
        if (!result.done) return result;
        if (!this.#isOver) this.#succeed(this.#run!);
      } catch (error) {
        if (this.#run?.isStopped) this.#settle(this.#run.report("aborted", this.#run.options.signal?.reason));
        else this.#settleFailed(error);
        this.#end();
        throw error;
      }
    }
    // An abort between two reads must not look like a complete result.
    if (!this.#hasReaderLeft) this.#run?.throwIfStopped();
    return { done: true, value: undefined };
  }

  async return(): Promise<IteratorResult<unknown>> {
    this.#hasReaderLeft = true;
    await this.stop(undefined);
    return { done: true, value: undefined };
  }

  async throw(error: unknown): Promise<never> {
    this.#hasReaderLeft = true;
    this.#settleFailed(error);
    await this.stop(error);
    throw error;
  }

  /** Frees the run's source and memory, even while nobody reads. */
  async stop(reason: unknown): Promise<void> {
    const run = (this.#run ??= new Run({}));
    this.#isOver = true;
    run.stop(reason);
    try {
      await this.#items?.return?.();
    } finally {
      this.#end();
      this.#settle(run.report("aborted", reason));
    }
  }

  #begin(): AsyncIterator<unknown> {
    const options = this.#parseOptions();
    const run = (this.#run = new Run(options));
    if (options.signal) {
      if (options.signal.aborted) run.stop(options.signal.reason);
      this.#forgetSignal = onAbort(options.signal, new WeakRef(this));
      forgetSignal.register(this, this.#forgetSignal, this);
    }
    return this.#produce!(run, options)[Symbol.asyncIterator]();
  }

  #succeed(run: Run): void {
    run.throwIfStopped();
    run.progress?.finish(run.totals());
    this.#succeeded = run;
    this.#run = undefined;
    this.#resolve?.(run.report("done"));
    this.#end();
  }

  #end(): void {
    this.#isOver = true;
    if (this.#forgetSignal) forgetSignal.unregister(this);
    this.#forgetSignal?.();
    this.#closeSources?.();
  }

  /** The first ending counts. */
  #settle(report: Report): void {
    void this.report;
    this.#resolve?.(report);
  }

  #settleFailed(error: unknown): void {
    this.#settle((this.#run ?? new Run({})).report("failed", error, errorEntry(error)));
  }
}
