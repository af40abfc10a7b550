// Sends values that hold things which cannot be cloned: sources, callbacks and errors.
import { type ErrorDetails, messageOf, RowtreeError } from "../base/errors.js";
import { isPlainObject } from "../base/declare.js";

type Holder = Record<string, unknown>;

/** Cloning keeps the identity of objects within a message, so each slot still points into `root`. */
export interface Packed<Stub> {
  root: Holder;
  slots: { holder: Holder; key: string; stub: Stub }[];
}

/** Copies `value`, leaving a slot wherever `stubFor` gives a stub. */
export function pack<Stub>(value: unknown, stubFor: (part: unknown, key: string) => Stub | undefined): Packed<Stub> {
  const slots: Packed<Stub>["slots"] = [];
  const copies = new Map<object, Holder>();
  function copy(original: object): Holder {
    const holder = (Array.isArray(original) ? [...(original as unknown[])] : { ...original }) as Holder;
    copies.set(original, holder);
    for (const [key, part] of Object.entries(holder)) {
      const stub = stubFor(part, key);
      if (stub !== undefined) {
        slots.push({ holder, key, stub });
        holder[key] = undefined;
      } else if (Array.isArray(part) || isPlainObject(part)) {
        holder[key] = copies.get(part) ?? copy(part);
      }
    }
    return holder;
  }
  return { root: copy({ value }), slots };
}

export function unpack<Stub>({ root, slots }: Packed<Stub>, revive: (stub: Stub) => unknown): unknown {
  for (const { holder, key, stub } of slots) holder[key] = revive(stub);
  return root.value;
}

export interface ErrorStub {
  message: string;
  /** Of a RowtreeError. */
  details?: ErrorDetails;
  cause?: string;
}

export function errorStub(error: unknown): ErrorStub {
  if (!(error instanceof RowtreeError)) return { message: messageOf(error) };
  const cause = typeof error.cause === "string" ? undefined : messageOf(error.cause);
  return { message: error.message, details: error.toJSON(), cause };
}

export function reviveError({ message, details, cause }: ErrorStub): Error {
  if (!details) return new Error(message);
  return new RowtreeError(details, cause === undefined ? undefined : { cause: new Error(cause) });
}
