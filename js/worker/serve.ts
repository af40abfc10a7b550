// The worker's side: runs the library's own functions for the calls that arrive.
import type { Conversion } from "../engine/conversion.js";
import { modules } from "../engine/engine.js";
import type { Sequence } from "../engine/sequence.js";
import { descriptors } from "../functions/descriptors.js";
import { RemoteValidator } from "../functions/validate.js";
import { borrowSource, borrowTable } from "./borrowed-source.js";
import { Link, type Message, type Post } from "./link.js";
import { Outbox } from "./outbox.js";
import { errorStub, pack, type Packed, unpack } from "./packing.js";
import { type CallerSide, type Ending, type ModuleLender, MODULES_LINK } from "./protocol.js";
import type { Request, Stub, Taking, WorkerSide } from "./protocol.js";

class ServedCall implements WorkerSide {
  readonly link: Link<WorkerSide, CallerSide>;
  readonly #outbox = new Outbox((delivery) => this.link.ask("deliver", delivery));
  readonly #stopping = new AbortController();
  readonly #onEnd: () => void;

  constructor(call: number, post: Post, onEnd: () => void) {
    this.link = new Link<WorkerSide, CallerSide>(call, post, this);
    this.#onEnd = onEnd;
  }

  async run({ name, taking, args }: Request): Promise<Packed<unknown>> {
    const ending: Ending = {};
    let result: unknown;
    try {
      const [subject, options] = unpack(args, (stub) => this.#revive(stub)) as [never, never];
      result = descriptors.find((each) => each.name === name)?.call(subject, options);
      ending.value = await this.#take(result, taking);
    } catch (error) {
      ending.failure = { error };
    }
    if (taking !== "value") ending.report = await (result as Conversion | undefined)?.report;
    await this.#outbox.drain();
    this.#onEnd();
    return pack(ending, (part) => (part instanceof Error ? errorStub(part) : undefined));
  }

  stop(): void {
    this.#stopping.abort();
    this.link.close(this.#stopping.signal.reason);
  }

  #revive(stub: Stub): unknown {
    if (stub.kind === "source") return borrowSource(this.link, stub);
    if (stub.kind === "table") return borrowTable(this.link);
    if (stub.kind === "validator") return new RemoteValidator((check) => this.#outbox.check(check));
    if (stub.kind === "signal") return this.#stopping.signal;
    if (stub.kind === "callback") return (argument: unknown) => this.#outbox.addEvent(stub.name, argument);
    // Where no function belongs, the library says so.
    return () => {};
  }

  async #take(result: unknown, taking: Taking): Promise<unknown> {
    if (taking === "value") return result;
    if (taking === "batches") {
      for await (const item of (result as Sequence<unknown>).batches()) await this.#outbox.send({ item });
    } else {
      const conversion = taking === "bytes" ? (result as Conversion) : (result as Sequence<unknown>).jsonLines();
      await conversion.writeTo((chunk) => this.#outbox.sendBytes(chunk, conversion.fileName));
    }
    return undefined;
  }
}

/** Gives the listener for the thread's messages. */
export function serve(post: Post): (message: Message) => void {
  const calls = new Map<number, ServedCall>();
  const lender = new Link<object, ModuleLender>(MODULES_LINK, post, {});
  modules.get = (name) => lender.ask("module", name);
  return (message) => {
    const { call } = message;
    if (call === MODULES_LINK) return lender.receive(message);
    if ("method" in message && message.method === "run") {
      calls.set(call, new ServedCall(call, post, () => calls.delete(call)));
    }
    calls.get(call)?.link.receive(message);
  };
}
