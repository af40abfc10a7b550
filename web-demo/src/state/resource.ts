import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Problem, problemOf } from "../job/problem.js";

export interface Loaded<Value> {
  value?: Value;
  problem?: Problem;
  isBusy?: boolean;
}

/** Returns nothing while there is nothing to ask. */
export type Load<Value> = (signal: AbortSignal) => Promise<Value> | undefined;

/** Runs `load`, and returns what stops it. The last answer stays while the next loads, so that nothing flickers. */
export function startLoading<Value>(load: Load<Value>, state: Signal<Loaded<Value>>): () => void {
  const stopping = new AbortController();
  const settle = (loaded: Loaded<Value>): void => {
    if (!stopping.signal.aborted) state.value = loaded;
  };
  const pending = load(stopping.signal);
  settle(pending ? { ...state.peek(), isBusy: true } : {});
  pending?.then(
    (value) => settle({ value }),
    (error: unknown) => settle({ problem: problemOf(error) }),
  );
  return () => stopping.abort();
}

/** An answer that follows the signals which `load` reads before its first `await`. */
export function resource<Value>(load: Load<Value>): ReadonlySignal<Loaded<Value>> {
  const state = signal<Loaded<Value>>({});
  effect(() => startLoading(load, state));
  return state;
}
