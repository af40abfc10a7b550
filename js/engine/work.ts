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

export function alreadyRead(): RowtreeError {
  return new RowtreeError({
    code: "ALREADY_READ",
    cause: "a result can be read only once; convert again for another",
  });
}

export class Work<Options extends Partial<CommonOptions>> {
  readonly report: Promise<Report>;
  readonly #parseOptions: () => Options;
  readonly #closeSources: (() => unknown) | undefined;
  #settle!: (report: Report) => void;
  /** From the first read until it has succeeded, or from a stop. */
  #run: Run | undefined;
  #items: AsyncGenerator<unknown, void> | undefined;
  #forgetSignal: (() => void) | undefined;

  /** Options are checked at the first read, so that every failure is a rejection. */
  constructor(parseOptions: () => Options, closeSources?: () => unknown) {
    this.#parseOptions = parseOptions;
    this.#closeSources = closeSources;
    this.report = new Promise((resolve) => (this.#settle = resolve));
  }

  start<Item>(produce: Produce<Options, Item>): AsyncIterableIterator<Item> {
    if (this.#items) throw alreadyRead();
    const items = this.#drive(produce);
    this.#items = items;
    let hasEnded = false;
    const iterator: AsyncIterableIterator<Item> = {
      [Symbol.asyncIterator]: () => iterator,
      next: async () => {
        const result = await items.next();
        // An abort between two reads has closed the generator, which must not look like a complete result.
        if (result.done && !hasEnded) this.#run?.signal.throwIfAborted();
        return result;
      },
      return: async () => {
        hasEnded = true;
        await this.stop(undefined);
        return { done: true, value: undefined };
      },
      throw: async (error: unknown) => {
        hasEnded = true;
        this.#settleFailed(error);
        await this.stop(error);
        throw error;
      },
    };
    return iterator;
  }

  /** Frees the run's source and memory, even while nobody reads. */
  async stop(reason: unknown): Promise<void> {
    const run = (this.#run ??= new Run({}));
    run.stop(reason);
    await this.#items?.return();
    await this.#closeSources?.();
    this.#settle(run.report("aborted", reason));
  }

  #settleFailed(error: unknown): void {
    this.#settle((this.#run ?? new Run({})).report("failed", error, errorEntry(error)));
  }

  async *#drive<Item>(produce: Produce<Options, Item>): AsyncGenerator<Item, void> {
    try {
      const options = this.#parseOptions();
      const run = (this.#run = new Run(options));
      if (options.signal) {
        if (options.signal.aborted) run.stop(options.signal.reason);
        this.#forgetSignal = onAbort(options.signal, new WeakRef(this));
        forgetSignal.register(this, this.#forgetSignal, this);
      }
      yield* produce(run, options);
      run.signal.throwIfAborted();
      const { bytesRead, rowsRead } = run.totals();
      run.progress.finish(bytesRead, rowsRead);
      this.#settle(run.report("done"));
      this.#run = undefined;
    } catch (error) {
      if (this.#run?.signal.aborted) this.#settle(this.#run.report("aborted", this.#run.options.signal?.reason));
      else this.#settleFailed(error);
      throw error;
    } finally {
      this.#forgetSignal?.();
      forgetSignal.unregister(this);
      await this.#closeSources?.();
    }
  }
}
