// A function that converts: its descriptor says what to run, and this makes the Conversion.
import type * as v from "valibot";
import type { Conversion } from "../../engine/conversion.js";
import type { FunctionDescriptor } from "../../engine/descriptor.js";
import { type Call, conversionOf, holdsMany } from "../../engine/results.js";
import { TableSource } from "../table-source.js";
import { bytesOf } from "./outputs.js";
import type { Plan } from "./plan.js";

export interface Converter<Entries extends v.ObjectEntries> extends FunctionDescriptor<Entries> {
  /** `table` is there if the function's one source may be objects. */
  plan(call: Call<Entries>, table: TableSource | undefined): Plan | Promise<Plan>;
}

export function conversionBy<Entries extends v.ObjectEntries>(
  converter: Converter<Entries>,
  subject: unknown,
  given: object | undefined,
  write = bytesOf,
): Conversion {
  const table = converter.takesObjects && !holdsMany(converter, subject) ? new TableSource(subject) : undefined;
  return conversionOf(converter, table ? table.source : subject, given, async function* (call) {
    yield* write(call, await converter.plan(call, table));
  });
}
