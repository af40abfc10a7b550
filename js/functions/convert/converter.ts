// A function that converts: its descriptor says what to run, and this makes the Conversion.
import type * as v from "valibot";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, conversionOf, holdsMany } from "../../engine/results.js";
import { sourceAmongSeveral, TableSource } from "../table-source.js";
import { bytesOf } from "./outputs.js";
import type { Plan } from "./plan.js";

export interface Converter<Entries extends v.ObjectEntries> extends FunctionDescriptor<Entries> {
  /** `table` is there if the function's one source may be objects. */
  plan(call: Call<Entries>, table: TableSource | undefined): Plan | Promise<Plan>;
}

const writers = new WeakMap<Conversion, typeof bytesOf>();

/** Makes a conversion that has not started write in another way, as into a folder. */
export function rewrite(conversion: Conversion, write: typeof bytesOf): void {
  writers.set(conversion, write);
}

export function conversionBy<Entries extends v.ObjectEntries>(
  converter: Converter<Entries>,
  subject: unknown,
  given: object | undefined,
): Conversion {
  const table = converter.takesObjects && !holdsMany(converter, subject) ? new TableSource(subject) : undefined;
  const sources = table?.source ?? (converter.takesObjects ? (subject as unknown[]).map(sourceAmongSeveral) : subject);
  const conversion: Conversion = conversionOf(converter, sources, given, async function* (call) {
    yield* (writers.get(conversion) ?? bytesOf)(call, await converter.plan(call, table));
  });
  return conversion;
}
