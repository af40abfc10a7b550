// Questions and answers between two threads, for one of the calls that share a worker.
import { type ErrorStub, errorStub, reviveError } from "./packing.js";

export type Message = { call: number; question: number } & (
  | { method: string; args: unknown[] }
  | { answer: unknown }
  | { error: ErrorStub }
);

export type Post = (message: Message, transfer: ArrayBuffer[]) => void;

type Methods<Side> = { [Name in keyof Side]: (...args: never[]) => unknown };

/** Bytes that stand directly in an argument or an answer are given away rather than copied. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return [value as ArrayBuffer];
  return ArrayBuffer.isView(value) ? [value.buffer as ArrayBuffer] : [];
}

function transferables(value: unknown): ArrayBuffer[] {
  const direct = buffersIn(value);
  return direct.length > 0 ? direct : Object.values(value ?? {}).flatMap((member) => buffersIn(member));
}

export class Link<Own extends Methods<Own>, Other extends Methods<Other>> {
  readonly #call: number;
  readonly #post: Post;
  readonly #own: Own;
  readonly #waiting = new Map<number, { resolve(answer: unknown): void; reject(error: unknown): void }>();
  #questions = 0;
  #closed: { reason: unknown } | undefined;

  constructor(call: number, post: Post, own: Own) {
    this.#call = call;
    this.#post = post;
    this.#own = own;
  }

  ask<Name extends keyof Other & string>(method: Name, ...args: Parameters<Other[Name]>) {
    const answer = new Promise((resolve, reject) => {
      if (this.#closed) throw this.#closed.reason;
      const question = this.#questions++;
      this.#post({ call: this.#call, question, method, args }, args.flatMap(transferables));
      this.#waiting.set(question, { resolve, reject });
    });
    // A question that was asked ahead may never be awaited.
    answer.catch(() => {});
    return answer as Promise<Awaited<ReturnType<Other[Name]>>>;
  }

  receive(message: Message): void {
    if ("method" in message) return void this.#answer(message.question, message.method as keyof Own, message.args);
    const waiting = this.#waiting.get(message.question);
    this.#waiting.delete(message.question);
    if ("error" in message) waiting?.reject(reviveError(message.error));
    else waiting?.resolve(message.answer);
  }

  /** Open and later questions fail with `reason`. */
  close(reason: unknown): void {
    this.#closed ??= { reason };
    for (const waiting of this.#waiting.values()) waiting.reject(reason);
    this.#waiting.clear();
  }

  async #answer(question: number, method: keyof Own, args: unknown[]): Promise<void> {
    try {
      const answer = await this.#own[method](...(args as never[]));
      this.#post({ call: this.#call, question, answer }, transferables(answer));
    } catch (error) {
      this.#post({ call: this.#call, question, error: errorStub(error) }, []);
    }
  }
}
