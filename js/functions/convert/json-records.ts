// The records of JSON as objects. The core writes them as JSON Lines, which keeps the type of each value.
import { decodeJsonLines } from "../../engine/json-lines.js";
import { type Placed, toJsonLines, validated, type ValidateOptions, withPlaces } from "../validate.js";
import { type Plan, runPlan, type Running, tablesPlan } from "./plan.js";
import { asTreePlan } from "./tree-plan.js";

function planOf({ validate, ...options }: ValidateOptions, changes: Partial<Plan>, isForParsing: boolean): Plan {
  const includePlace = validate !== undefined;
  const rows = tablesPlan({ ...options, to: "jsonl", mayBeMixed: true, isForParsing, includePlace }, changes);
  return asTreePlan(rows, "json");
}

async function* placedPairs(batches: AsyncIterable<unknown[]>): AsyncGenerator<Placed<never>[], void> {
  for await (const pairs of batches as AsyncIterable<[number, never][]>)
    yield pairs.map(([line, record]) => ({ record, line, text: "" }));
}

export function batchesOfJson(
  call: Running,
  options: ValidateOptions,
  changes: Partial<Plan>,
): AsyncIterable<unknown[]> {
  const plan = planOf(options, changes, true);
  const batches = decodeJsonLines<never>(runPlan(call, plan));
  if (!options.validate) return batches;
  return validated(call.run, options, (plan.writesOneOutput ? placedPairs : withPlaces)(batches));
}

export function linesOfJson(
  call: Running,
  options: ValidateOptions,
  changes: Partial<Plan>,
): AsyncIterable<Uint8Array> {
  if (options.validate) return toJsonLines(batchesOfJson(call, options, changes));
  return runPlan(call, planOf(options, changes, false));
}
