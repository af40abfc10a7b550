// The caller's side of one call that runs on a worker.
import { messageOf, RowtreeError } from "../base/errors.js";
import type { Report } from "../base/report.js";
import type { Run } from "../engine/run.js";
import type { LentSources } from "./lent-sources.js";
import type { LentValidator } from "./lent-validator.js";
import { type ErrorStub, type Packed, reviveError, unpack } from "./packing.js";
import { type Seat, takeSeat } from "./pool.js";
import type { CallbackName, CallerSide, Delivery, Ending, Receipt, Request } from "./protocol.js";

/** A worker that has not stopped by then is given up. */
const STOP_MS = 1000;

export type Callbacks = Partial<Record<CallbackName, (argument: never) => unknown>> & { validator?: LentValidator };

interface Arrival {
  delivery: Delivery;
  answer(receipt: Receipt): void;
}

/** Frees the worker's half of a result that was dropped half read. */
const dropped = new FinalizationRegistry<RemoteCall>((call) => void call.stop());

/** The worker holds on to this, so it keeps nothing that leads to the result: no run, and no callback. */
export class RemoteCall {
  /** As the worker last knew it. */
  fileName: string | undefined;
  report: Report | undefined;
  readonly #sources: LentSources;
  #seat: Seat | undefined;
  #ending: Promise<Ending> | undefined;
  #hasEnded = false;
  /** The worker sends no other until this one is answered. */
  #arrival: Arrival | undefined;
  #wake: (() => void) | undefined;

  constructor(sources: LentSources) {
    this.#sources = sources;
  }

  /** Yields the call's chunks (each lent), its batches or its one value, and runs its callbacks in their turn. */
  async *items(run: Run, request: Request, callbacks: Callbacks): AsyncGenerator<unknown, void> {
    run.signal.throwIfAborted();
    const seat = this.#start(request);
    dropped.register(run, this, this);
    try {
      let spare: ArrayBuffer | undefined;
      for (;;) {
        const arrival = await seat.hold(run.wait(this.#nextArrival()));
        if (!arrival) break;
        const { events, item, fileName, check } = arrival.delivery;
        arrival.answer({ spare, outcomes: check && (await callbacks.validator?.check(run, check)) });
        spare = ArrayBuffer.isView(item) ? item.buffer : undefined;
        this.fileName = fileName ?? this.fileName;
        for (const [name, argument] of events) {
          run.signal.throwIfAborted();
          const pending = callbacks[name]?.(argument as never);
          if (pending !== undefined || name === "onProgress") await run.wait(pending);
        }
        run.signal.throwIfAborted();
        if (item) yield Array.isArray(item) && callbacks.validator ? callbacks.validator.restore(item) : item;
      }
      const { failure, value } = (await this.#ending) as Ending;
      if (failure) throw failure.error;
      if (request.taking === "value") yield value;
    } finally {
      await this.stop();
    }
  }

  /** Waits a little for the worker's report, which has the counts so far. */
  async stop(): Promise<void> {
    const seat = this.#seat;
    this.#seat = undefined;
    dropped.unregister(this);
    this.#sources.closeAll();
    if (seat && !this.#hasEnded) {
      void seat.link.ask("stop");
      let timer: ReturnType<typeof setTimeout> | undefined;
      await Promise.race([this.#ending, new Promise((resolve) => (timer = setTimeout(resolve, STOP_MS)))]);
      clearTimeout(timer);
    }
    seat?.leave(!this.#hasEnded);
  }

  #start(request: Request): Seat {
    const sources = this.#sources;
    const own: CallerSide = {
      open: (source) => sources.open(source),
      read: (reading, spare) => sources.read(reading, spare),
      close: (reading) => sources.close(reading),
      readAt: (source, offset, length) => sources.readAt(source, offset, length),
      take: () => sources.take(),
      deliver: (delivery) =>
        new Promise((answer) => {
          this.#arrival = { delivery, answer };
          this.#wakeReader();
        }),
    };
    const seat = (this.#seat = takeSeat(own));
    this.#ending = seat.link
      .ask("run", request)
      .then((packed) => this.#unpackEnding(packed as Packed<ErrorStub>))
      .catch((error: unknown): Ending => ({ failure: { error: explain(error) } }))
      .then((ending) => {
        this.report = ending.report;
        this.#hasEnded = true;
        this.#wakeReader();
        return ending;
      });
    return seat;
  }

  #unpackEnding(packed: Packed<ErrorStub>): Ending {
    const { failure } = this.#sources;
    const original = failure instanceof RowtreeError ? failure.cause : failure;
    return unpack(packed, (stub) =>
      original !== undefined && stub.details?.code.startsWith("SOURCE_") && stub.cause === messageOf(original)
        ? new RowtreeError(stub.details, { cause: original })
        : reviveError(stub),
    ) as Ending;
  }

  #wakeReader(): void {
    this.#wake?.();
    this.#wake = undefined;
  }

  /** Nothing once the call has ended. */
  async #nextArrival(): Promise<Arrival | undefined> {
    if (!this.#arrival && !this.#hasEnded) await new Promise<void>((resolve) => (this.#wake = resolve));
    const arrival = this.#arrival;
    this.#arrival = undefined;
    return arrival;
  }
}

function explain(error: unknown): RowtreeError {
  if (error instanceof RowtreeError) return error;
  const cause = `an argument cannot be sent to the worker: ${messageOf(error)}`;
  return new RowtreeError({ code: "OPTION_INVALID", cause }, { cause: error });
}
