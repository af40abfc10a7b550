// Starts workers as calls need them, shares them once there are many, and ends those that fall idle.
import { startThread } from "#thread";
import { messageOf, RowtreeError } from "../base/errors.js";
import { compiledModule } from "../engine/engine.js";
import { Link } from "./link.js";
import { type CallerSide, type ModuleLender, MODULES_LINK, type WorkerSide } from "./protocol.js";
import type { Thread, WorkerLike } from "./thread.js";

/** Further calls share these. They never queue, since one call may be the source of another. */
const MOST_WORKERS = 4;
const IDLE_MS = 5000;

const workers = new Set<PooledWorker>();
let makeWorker: (() => WorkerLike) | undefined;
let calls = 0;

function workerFailure(failure: unknown): RowtreeError {
  const cause = `the worker failed (${messageOf(failure)}); if it cannot be found, init({ worker }) can supply it`;
  return new RowtreeError({ code: "WORKER_FAILED", cause }, { cause: failure });
}

/** One call's place on a worker. */
export interface Seat {
  link: Link<CallerSide, WorkerSide>;
  /** Keeps a Node process alive until `pending` settles, and no longer: a result may be dropped half read. */
  hold<Value>(pending: Promise<Value>): Promise<Value>;
  /** A worker that `isStuck` takes no further calls. */
  leave(isStuck: boolean): void;
}

class PooledWorker {
  readonly links = new Map<number, Link<CallerSide, WorkerSide>>();
  readonly #thread: Thread;
  readonly #modules = new Link<ModuleLender, object>(MODULES_LINK, (...args) => this.#thread.post(...args), {
    module: (name) => compiledModule(name),
  });
  #holds = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    try {
      this.#thread = startThread(makeWorker?.(), {
        onMessage: (message) =>
          (message.call === MODULES_LINK ? this.#modules : this.links.get(message.call))?.receive(message),
        onFailure: (cause) => {
          for (const link of this.links.values()) link.close(workerFailure(cause));
          this.links.clear();
          this.retire();
        },
      });
    } catch (cause) {
      throw workerFailure(cause);
    }
    this.#thread.keepAlive(false);
    workers.add(this);
  }

  seat(own: CallerSide): Seat {
    clearTimeout(this.#idleTimer);
    const call = calls++;
    const link = new Link<CallerSide, WorkerSide>(call, this.#thread.post, own);
    this.links.set(call, link);
    return {
      link,
      hold: (pending) => {
        this.#thread.keepAlive(++this.#holds > 0);
        return pending.finally(() => this.#thread.keepAlive(--this.#holds > 0));
      },
      leave: (isStuck) => {
        this.links.delete(call);
        if (isStuck || !workers.has(this)) this.retire();
        else if (this.links.size === 0) this.#retireWhenIdle();
      },
    };
  }

  /** It ends with its last call. */
  retire(): void {
    clearTimeout(this.#idleTimer);
    workers.delete(this);
    if (this.links.size === 0) this.#thread.end();
  }

  #retireWhenIdle(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.retire(), IDLE_MS);
    // A browser's timer is a number.
    if (typeof this.#idleTimer === "object") this.#idleTimer.unref();
  }
}

export function takeSeat(own: CallerSide): Seat {
  const [quietest] = [...workers].sort((a, b) => a.links.size - b.links.size);
  const isUsable = quietest && (quietest.links.size === 0 || workers.size >= MOST_WORKERS);
  return (isUsable ? quietest : new PooledWorker()).seat(own);
}

/** Later calls get workers from `make`. */
export function useWorkers(make: () => WorkerLike): void {
  makeWorker = make;
  for (const worker of workers) worker.retire();
}
