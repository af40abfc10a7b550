import { badOption } from "../../base/parse-options.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, sequenceParts } from "../../engine/results.js";
import { Sequence } from "../../engine/sequence.js";
import type { Source } from "../../io/sources/source.js";
import type { XmlObject } from "../flatten/types.js";
import type { Exactly, RecordOf } from "../table/record-type.js";
import type { StandardSchema } from "../validate.js";
import { commonFormat, openInputs } from "./opened-inputs.js";
import { batchesOfJson, linesOfJson } from "./json-records.js";
import { type ReadOptions, readOptions } from "./options.js";
import { batchesOf, isFlat, jsonLinesOf } from "./records.js";

type ReadCall = Call<typeof readOptions>;

export const readDescriptor: FunctionDescriptor<typeof readOptions> = {
  name: "read",
  call: read,
  options: readOptions,
  reads: "any",
  takesMany: true,
  result: "sequence",
};

async function* itemsOf(call: ReadCall, wantsLines: boolean): AsyncGenerator<unknown, void> {
  const { options } = call;
  const inputs = await openInputs(call, readOptions, call.given);
  const format = await commonFormat(call, inputs);
  const isNested = format === "xml" && !isFlat(options);
  if (options.arrays && !isNested) throw badOption("arrays", "is for nested objects, and these are flat");
  if (format === "json")
    return yield* wantsLines
      ? linesOfJson(call, options, inputs.changes)
      : batchesOfJson(call, options, inputs.changes);
  const forCore = inputs.format ? options : { ...options, mayBeMixed: true };
  yield* (wantsLines ? jsonLinesOf : batchesOf)(call, forCore, { isNested, changes: inputs.changes });
}

/** The records of files of any format, as `validate` gives them. */
export function read<Output>(
  sources: Source | readonly Source[],
  options: Omit<ReadOptions, "validate"> & { validate: StandardSchema<Output> },
): Sequence<Output>;
/** The records of files of any format, with a property for each of `fields`. */
export function read<const Options extends ReadOptions & Required<Pick<ReadOptions, "fields">>>(
  sources: Source | readonly Source[],
  options: Exactly<Options, ReadOptions>,
): Sequence<RecordOf<Options>>;
/** Reads the records of files of any format as objects. A type argument is not checked against the data. */
export function read<Item = XmlObject>(sources: Source | readonly Source[], options?: ReadOptions): Sequence<Item>;
export function read(sources: Source | readonly Source[], options?: ReadOptions): Sequence<unknown> {
  return new Sequence(
    sequenceParts(readDescriptor, sources, options, {
      batches: (call) => itemsOf(call, false) as AsyncIterable<unknown[]>,
      jsonLines: (call) => itemsOf(call, true) as AsyncIterable<Uint8Array>,
    }),
  );
}
