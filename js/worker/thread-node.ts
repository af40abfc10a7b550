// "#thread" for Node.
import { Worker } from "node:worker_threads";
import type { Message } from "./link.js";
import type { Thread, ThreadListeners, WorkerLike } from "./thread.js";

export function startThread(given: WorkerLike | undefined, listeners: ThreadListeners): Thread {
  // Inherited flags such as --input-type would stop the script from loading.
  const worker = (given as Worker) ?? new Worker(new URL("./worker-thread-node.js", import.meta.url), { execArgv: [] });
  worker.on("message", (message: Message) => listeners.onMessage(message));
  worker.on("messageerror", (error) => listeners.onFailure(error));
  worker.on("error", (error) => listeners.onFailure(error));
  worker.on("exit", (code) => listeners.onFailure(`it ended with code ${code}`));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (isKept) => (isKept ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

/** Node refuses to clone a Blob that is backed by a file, and a File's clone loses its name. */
export const clonesBlobs: boolean = false;
