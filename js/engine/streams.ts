// Results as Web Streams.
import type { Report } from "../base/report.js";
import type { Source } from "../io/sources/source.js";

/** It takes an item only when it is read. `valuesOf` gives at least one value. */
export function streamOf<Item, Value>(
  items: AsyncIterator<Item>,
  valuesOf: (item: Item) => Value[],
): ReadableStream<Value> {
  return new ReadableStream(
    {
      async pull(controller) {
        const result = await items.next();
        if (result.done) controller.close();
        else for (const value of valuesOf(result.value)) controller.enqueue(value);
      },
      async cancel() {
        await items.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}

export interface ConvertingStream<Value> extends ReadableWritablePair<Value, Uint8Array | string> {
  /** Settles when the run ends, and never rejects. */
  report: Promise<Report>;
}

/** Turns a function such as `read` or `convert`, with its options, into a step for `pipeThrough`. */
export function transformStream<Value, Options = undefined>(
  convert: (source: Source, options: Options) => { stream(): ReadableStream<Value>; report: Promise<Report> },
  options?: NoInfer<Options>,
): ConvertingStream<Value> {
  const { readable, writable } = new TransformStream<Uint8Array | string, Uint8Array | string>();
  const result = convert(readable, options as Options);
  return { writable, readable: result.stream(), report: result.report };
}
