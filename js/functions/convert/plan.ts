// What a conversion runs: the job, and its options under the names that `convert` gives them.
import type { Job, Output } from "../../engine/job.js";
import type { Call } from "../../engine/results.js";
import type { Source } from "../../io/sources/source.js";
import { withDtdText } from "../xml-options.js";

export interface CoreOptions {
  /** As registered in cpp/formats. */
  to: string;
  /** Each table or document is an output with a name. */
  takesSeveral?: boolean;
  dtd?: Source | undefined;
  repair?: boolean;
  [option: string]: unknown;
}

export interface Plan extends Partial<Job> {
  options: CoreOptions;
  /** Called before any output, by when the job has looked at all of its files. */
  checkInputs?: () => void;
  /** Its job has no named outputs, even if `takesSeveral` is set. */
  writesOneOutput?: boolean;
}

/** What a plan needs of a call. */
export type Running = Omit<Call<never>, "options">;

export function tablesPlan(options: CoreOptions, changes?: Partial<Plan>): Plan {
  return { name: "convert", ...changes, options };
}

async function* checkedFirst<Item>(items: AsyncIterable<Item>, check: () => void): AsyncGenerator<Item, void> {
  let isChecked = false;
  for await (const item of items) {
    if (!isChecked) check();
    isChecked = true;
    yield item;
  }
  if (!isChecked) check();
}

export function runPlan<Out extends Output = Uint8Array>(call: Running, plan: Plan): AsyncGenerator<Out, void> {
  const { dtd, repair, reconcile } = plan.options;
  async function* prepared(): AsyncGenerator<Out, void> {
    const job = { ...plan, options: { ...(await withDtdText(call.run, plan.options)) } };
    yield* reconcile ? (await import("../reconcile/index.js")).reconciled<Out>(call, job) : call.runJob<Out>(job);
  }
  if (plan.options.to === "cells") call.run.expectedLosses = ["CHARACTERS_REMOVED", "FILE_FAILED"];
  const output = dtd !== undefined || repair || reconcile ? prepared() : call.runJob<Out>(plan);
  return plan.checkInputs ? checkedFirst(output, plan.checkInputs) : output;
}

const derived = new WeakMap<object, Record<string, CoreOptions>>();

/** Options that are used again give the same object, which the core then need not read again. */
export function remembered(parsed: object, purpose: string, make: () => CoreOptions): CoreOptions {
  if (!Object.isFrozen(parsed)) return make();
  if (!derived.has(parsed)) derived.set(parsed, {});
  return (derived.get(parsed)![purpose] ??= Object.freeze(make()));
}
