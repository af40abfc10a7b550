// "#thread" for browsers. It is apart from "#platform", which the worker itself imports.
import { VITE_ADVICE } from "../engine/wasm-files.js";
import type { Message } from "./link.js";
import type { Thread, ThreadListeners, WorkerLike } from "./thread.js";

export function startThread(given: WorkerLike | undefined, listeners: ThreadListeners): Thread {
  // Bundlers find the worker's script by exactly this form.
  const worker = (given as Worker) ?? new Worker(new URL("./worker-thread.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", (event: MessageEvent<Message>) => listeners.onMessage(event.data));
  worker.addEventListener("messageerror", () => listeners.onFailure("a message from it could not be read"));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    listeners.onFailure(
      event.message || `its script is missing, or the Content-Security-Policy forbids it; ${VITE_ADVICE}`,
    );
  });
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive() {},
    end: () => worker.terminate(),
  };
}

/** A clone shares the Blob's data, so the worker reads a File without the main thread. */
export const clonesBlobs: boolean = true;
