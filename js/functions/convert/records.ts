// What a plan reads, as objects or as their JSON Lines.
import { decodeObjects } from "../flatten/objects.js";
import { decodeFrames } from "../table/frames.js";
import { toJsonLines, validated, type ValidateOptions, withPlaces } from "../validate.js";
import { type CoreOptions, type Plan, remembered, runPlan, type Running, tablesPlan } from "./plan.js";

export interface Reading {
  /** The records of a tree keep their shape, and are no rows. */
  isNested?: boolean;
  changes?: Partial<Plan>;
}

function forCore(options: ValidateOptions, to: string): CoreOptions {
  return remembered(options, to, () => {
    const { validate, ...rest } = options;
    return { ...rest, to, mirrorObjects: true, includePlace: validate !== undefined };
  });
}

export function batchesOf(call: Running, options: ValidateOptions, reading: Reading = {}): AsyncIterable<unknown[]> {
  const plan = tablesPlan(forCore(options, "objects"), reading.changes);
  const records = reading.isNested
    ? decodeObjects(runPlan(call, { ...plan, name: "read-nested" }))
    : decodeFrames(runPlan(call, plan));
  if (!options.validate) return records;
  return validated(call.run, options, withPlaces(records as AsyncIterable<never[]>));
}

export function jsonLinesOf(call: Running, options: ValidateOptions, reading: Reading = {}): AsyncIterable<Uint8Array> {
  if (options.validate) return toJsonLines(batchesOf(call, options, reading));
  const plan = tablesPlan(forCore(options, "jsonl"), reading.changes);
  return runPlan(call, reading.isNested ? { ...plan, name: "read-nested" } : plan);
}

/** Each of these is about columns, which nested objects do not have. */
const FLATTENING = [
  "columns",
  "pivot",
  "explode",
  "contextPaths",
  "computed",
  "filter",
  "optionalColumns",
  "requiredColumns",
  "nullValues",
  "fillDown",
  "fields",
  "select",
  "includeLine",
];

/** Whether the options make rows of a tree's records. */
export function isFlat(options: Readonly<Record<string, unknown>>): boolean {
  if (options.repeated === "columns" || options.nested === "rows") return true;
  return FLATTENING.some((name) => options[name] !== undefined);
}
