// Hands items to a caller's handlers, a bounded number at a time, and counts the outcomes.
import * as v from "valibot";
import { messageOf, RowtreeError } from "../../base/errors.js";
import type { Run } from "../../engine/run.js";
import { callback, option, wholeNumber } from "../../base/declare.js";
import { parseOptions } from "../../base/parse-options.js";
import { elementIdentifier } from "./options.js";
import type { ProcessOptions, ProcessResult, XmlItem } from "./types.js";

const processOptions = {
  onProcess: callback<XmlItem>(),
  onException: option(v.function(), "Gets the error, the item and its identifier."),
  concurrency: option(wholeNumber(1), "The maximum number of nodes that are handled at once.", 1),
  failOnError: option(v.boolean(), "Reject when the XML is broken.", true),
  elementIdentifier: option(elementIdentifier, "A path in the node, whose value onException gets."),
};

/** What processing needs of a run. */
export type Supervisor = Pick<Run, "wait" | "log" | "signal">;

/** A fault in the data, unlike one in the options or in getting at the source. */
function isBrokenXml(error: unknown): error is RowtreeError {
  return error instanceof RowtreeError && /^(?:XML_|LIMIT_|SOURCE_ENCODING$)/.test(error.code);
}

function throwIfRefused(outcome: unknown): void {
  if (typeof outcome !== "object" || outcome === null || !("success" in outcome) || outcome.success !== false) return;
  if ("error" in outcome && outcome.error !== undefined) throw outcome.error;
  throw new RowtreeError({ code: "PROCESS_FAILED", cause: "the handler returned { success: false }" });
}

export class Processor {
  readonly options: Required<Pick<ProcessOptions, "concurrency" | "failOnError">> & ProcessOptions;
  readonly #counts = { total: 0, success: 0, failed: 0 };
  /** What `onException` threw, until it is logged. */
  readonly #handlerErrors: unknown[] = [];
  #inFlight = 0;
  #onSettled: (() => void) | undefined;

  constructor(options: ProcessOptions) {
    this.options = parseOptions(processOptions, options) as Processor["options"];
  }

  /** Reads the next batch only when a slot is free. Unless the run is aborted, no handler outlives the call. */
  async handleAll(run: Supervisor, batches: AsyncIterable<XmlItem[]>): Promise<void> {
    try {
      for await (const batch of batches) {
        for (const item of batch) {
          run.signal.throwIfAborted();
          void this.#handle(item);
          await this.#waitUntilBelow(run, this.options.concurrency);
        }
      }
    } finally {
      if (!run.signal.aborted) await this.#waitUntilBelow(run, 1);
    }
  }

  /** The counts, once `running` has ended. */
  async result(running: Promise<unknown>): Promise<ProcessResult> {
    try {
      await running;
      return this.#counts;
    } catch (error) {
      if (this.options.failOnError || !isBrokenXml(error)) throw error;
      return { ...this.#counts, error };
    }
  }

  async #waitUntilBelow(run: Supervisor, count: number): Promise<void> {
    while (this.#inFlight >= count) await run.wait(new Promise<void>((resolve) => (this.#onSettled = resolve)));
    for (const error of this.#handlerErrors.splice(0)) {
      await run.log({ level: "warning", code: "CALLBACK_FAILED", cause: `onException threw: ${messageOf(error)}` });
    }
  }

  async #handle(identified: XmlItem): Promise<void> {
    const { onProcess, onException } = this.options;
    const { identifier, ...plain } = identified;
    // An identifier that only `process` asked for is not part of the item.
    const item = this.options.elementIdentifier === undefined ? identified : plain;
    this.#counts.total++;
    this.#inFlight++;
    try {
      throwIfRefused(await onProcess(item));
      this.#counts.success++;
    } catch (error) {
      this.#counts.failed++;
      try {
        await onException?.(error, item, identifier);
      } catch (handlerError) {
        this.#handlerErrors.push(handlerError);
      }
    }
    this.#inFlight--;
    this.#onSettled?.();
  }
}
