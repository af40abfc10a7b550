// What "#thread" gives in Node (thread-node.ts) and in browsers (thread-web.ts).
import type { Message, Post } from "./link.js";

export interface ThreadListeners {
  onMessage(message: Message): void;
  /** It could not be loaded, or it has crashed. */
  onFailure(cause: unknown): void;
}

export interface Thread {
  post: Post;
  /** Whether it keeps a Node process from ending. */
  keepAlive(isKept: boolean): void;
  end(): void;
}

/** A browser's Worker, or one from node:worker_threads. */
export interface WorkerLike {
  postMessage(message: never): void;
  terminate(): unknown;
}
