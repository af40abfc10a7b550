// The wasm and the workers' script are part of the bundle, so nothing is fetched.
import wasm from "rowtree/rowtree.wasm";
import { init } from "rowtree/worker";
import workerScript from "script:./worker.ts";

export function startEngine(): void {
  const url = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  // A failure here is met again, and shown, by the first preview.
  init({ wasm, worker: () => new Worker(url) }).catch(() => {});
}
