// ${workflow.input.KEY} and ${REFERENCE.output.KEY}. They are looked up, and what they give is never searched again.
import { RowtreeError } from "../../base/errors.js";
import { didYouMean } from "../../base/declare.js";
import type { TaskContext } from "./options.js";

const REFERENCE = /\$\{([^${}]*)\}/g;

function badReference(reference: string, problem: string): RowtreeError {
  return new RowtreeError({ code: "OPTION_TASK_REFERENCE", cause: `\${${reference}} ${problem}` });
}

/** Only own members count, so "constructor" leads nowhere. */
function member(holder: unknown, key: string, reference: string): unknown {
  const members = typeof holder === "object" && holder !== null ? holder : {};
  const value: unknown = Object.hasOwn(members, key) ? Reflect.get(members, key) : undefined;
  if (value !== undefined) return value;
  throw badReference(
    reference,
    `has no value: there is no ${JSON.stringify(key)}${didYouMean(key, Object.keys(members))}`,
  );
}

function lookUp(reference: string, { input, outputs }: TaskContext): unknown {
  const [owner = "", side, ...keys] = reference.trim().split(".");
  const isInput = owner === "workflow" && side === "input";
  if (keys.length === 0 || !(isInput || side === "output")) {
    throw badReference(reference, "must have the form ${workflow.input.KEY} or ${REFERENCE.output.KEY}");
  }
  const start = isInput ? input : member(outputs, owner, reference);
  const whole = keys.join(".");
  const path = Object.hasOwn(Object(start) as object, whole) ? [whole] : keys;
  return path.reduce((holder, key) => member(holder, key, reference), start);
}

/** A string that is one reference becomes its value. Within other text, the value must be text or a number. */
export function resolveReferences(value: unknown, context: TaskContext): unknown {
  if (Array.isArray(value)) return value.map((each) => resolveReferences(each, context));
  if (typeof value !== "string") return value;
  const [first] = value.matchAll(REFERENCE);
  if (first?.[0] === value) return lookUp(first[1] ?? "", context);
  return value.replace(REFERENCE, (_, reference: string) => {
    const found = lookUp(reference, context);
    if (typeof found === "string" || typeof found === "number") return String(found);
    throw badReference(reference, "is inside other text, so it must be text or a number");
  });
}
