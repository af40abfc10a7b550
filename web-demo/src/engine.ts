// The wasm and the workers' script are part of the bundle, so nothing is fetched.
import wasm from "rowtree/rowtree.wasm";
import transformWasm from "rowtree/rowtree-transform.wasm";
import validateWasm from "rowtree/rowtree-validate.wasm";
import { init } from "rowtree/worker";
import workerScript from "script:./worker.ts";

export function startEngine(): void {
  const url = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  // Each of these modules holds a smaller one, and stands in for it.
  const modules = { wasm, transformWasm, schemaWasm: transformWasm, validateWasm };
  // A failure here is met again, and shown, by the first preview.
  init({ ...modules, worker: () => new Worker(url) }).catch(() => {});
}
