import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Load, type Loaded, startLoading } from "../../state/resource.js";

/** `resource` for one component: `load` runs again when one of `inputs` changes. */
export function useLoaded<Value>(load: Load<Value>, inputs: unknown[]): Loaded<Value> {
  const state = useSignal<Loaded<Value>>({});
  useEffect(() => startLoading(load, state), inputs);
  return state.value;
}
