// What a worker has for its caller. One delivery is on its way while the next is made, and then the job waits.
import type { RejectedRow } from "../base/report.js";
import type { Check, Outcome } from "../functions/validate.js";
import { type CallbackName, type CallerSide, copyInto, type Delivery } from "./protocol.js";

/** In characters, roughly. */
const MOST_WAITING = 2 ** 17;
const EVENT_OVERHEAD = 128;

export class Outbox {
  readonly #deliver: CallerSide["deliver"];
  #events: Delivery["events"] = [];
  #waiting = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Settles when the caller has taken all that was sent. */
  #taken: Promise<unknown> = Promise.resolve();
  readonly #spares: ArrayBuffer[] = [];
  #outcomes: Outcome[] = [];

  constructor(deliver: CallerSide["deliver"]) {
    this.#deliver = deliver;
  }

  /** Gives a promise only when the job must wait. */
  addEvent(name: CallbackName, argument: unknown): Promise<void> | undefined {
    this.#events.push([name, argument]);
    this.#waiting += EVENT_OVERHEAD + ((argument as Partial<RejectedRow>).text?.length ?? 0);
    if (this.#waiting > MOST_WAITING) return this.send({});
    // A job may go long without output: in its first pass, or behind a slow source.
    this.#timer ??= setTimeout(() => void this.send({}));
    return undefined;
  }

  sendBytes(chunk: Uint8Array, fileName: string): Promise<void> {
    return this.send({ item: copyInto(this.#spares.pop(), chunk), fileName });
  }

  async check(check: Check): Promise<Outcome[]> {
    await this.send({ check });
    await this.#taken;
    return this.#outcomes.splice(0);
  }

  /** Resolves once this delivery has left, which is when the one before it was taken. */
  async send(result: Omit<Delivery, "events">): Promise<void> {
    const delivery = { ...result, events: this.#takeEvents() };
    const before = this.#taken;
    this.#taken = before.then(async () => {
      const { spare, outcomes } = await this.#deliver(delivery);
      if (outcomes) this.#outcomes = outcomes;
      if (spare) this.#spares.push(spare);
    });
    // Only a stopped call refuses a delivery, and its signal ends the job.
    this.#taken = this.#taken.catch(() => {});
    await before;
  }

  /** Resolves once the caller has taken everything. */
  async drain(): Promise<void> {
    if (this.#events.length > 0) await this.send({});
    await this.#taken;
  }

  #takeEvents(): Delivery["events"] {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting = 0;
    return this.#events.splice(0);
  }
}
