// Each option is declared once, here or beside its job. Validation, flags, help and the reference derive from that.
import { distance } from "fastest-levenshtein";
import * as v from "valibot";

export interface Described {
  /** One sentence for --help and the reference. */
  help: string;
}

export type Shape = Record<string, v.GenericSchema & Described & { wrapped: v.GenericSchema; default: unknown }>;

/** What a caller passes, and what a job receives: the same with defaults filled in. */
export type Given<Entries extends v.ObjectEntries> = v.InferInput<v.StrictObjectSchema<Entries, undefined>>;
export type Parsed<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, undefined>>;

export function option<Schema extends v.GenericSchema>(
  schema: Schema,
  help: string,
): Described & v.OptionalSchema<Schema, undefined>;
export function option<Schema extends v.GenericSchema, const Default extends v.InferInput<Schema>>(
  schema: Schema,
  help: string,
  byDefault: Default,
): Described & v.OptionalSchema<Schema, Default>;
export function option(schema: v.GenericSchema, help: string, byDefault?: unknown): Described & v.GenericSchema {
  return Object.assign(v.optional(schema, byDefault), { help });
}

export function required<Schema extends v.GenericSchema>(schema: Schema, help: string): Described & Schema {
  return { ...schema, help: `${help} Required.` };
}

/** The valid name that a wrong one is a slip or a part of, letter case aside. Nothing if none is close. */
export function nearest(name: string, valid: readonly string[]): string | undefined {
  const given = name.slice(0, 100).toLowerCase();
  const mostEdits = given.length < 4 ? 1 : Math.max(2, Math.floor(given.length / 4));
  const isPart = (part: string, whole: string): boolean => part.length >= 4 && whole.includes(part);
  return valid
    .map((each) => ({ each, folded: each.toLowerCase(), edits: distance(given, each.toLowerCase()) }))
    .filter(({ folded, edits }) => edits <= mostEdits || isPart(given, folded) || isPart(folded, given))
    .sort((a, b) => a.edits - b.edits)[0]?.each;
}

/** '; did you mean "…"?' for the end of a cause, or nothing. */
export function didYouMean(name: unknown, valid: readonly string[]): string {
  const guess = typeof name === "string" ? nearest(name, valid) : undefined;
  return guess === undefined || guess === name ? "" : `; did you mean ${JSON.stringify(guess)}?`;
}

const MOST_LISTED_MEMBERS = 12;

/** An object that refuses an unknown member. The issue has a close known one as `similar`. */
export function object<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "Object") return `must be an object, not ${issue.received}`;
    if (issue.expected !== "never") return "is missing";
    const known = Object.keys(entries);
    const { similar } = Object.assign(issue, { similar: nearest(String(issue.input), known) });
    return similar || known.length > MOST_LISTED_MEMBERS ? "is not an option" : `is none of ${known.join(", ")}`;
  });
}

export function oneOf<const Choices extends readonly string[]>(
  choices: Choices,
): v.PicklistSchema<Choices, v.ErrorMessage<v.PicklistIssue>> {
  return v.picklist(
    choices,
    ({ input, received }) => `must be one of ${choices.join(", ")}, not ${received}${didYouMean(input, choices)}`,
  );
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `from ${least}` : `from ${least} to ${most}`;
  const message = ({ input, received }: { input: unknown; received: string }): string =>
    `must be a whole number ${range}, not ${typeof input === "number" ? input : received}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

/** An array that a caller may have written `as const`. */
export function listOf<Schema extends v.GenericSchema>(
  items: Schema,
): v.GenericSchema<readonly v.InferInput<Schema>[], v.InferOutput<Schema>[]> {
  return v.array(items);
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** An object whose keys are the user's. valibot's `record` silently drops a key such as "constructor". */
export function mapOf<Schema extends v.GenericSchema>(
  values: Schema,
): v.GenericSchema<Record<string, v.InferInput<Schema>>, Record<string, v.InferOutput<Schema>>> {
  return v.pipe(
    v.custom<Record<string, v.InferInput<Schema>>>(
      isPlainObject,
      (issue) => `must be an object, not ${issue.received}`,
    ),
    v.transform((given) => new Map(Object.entries(given))),
    v.map(v.string(), values),
    v.transform((parsed) => Object.fromEntries(parsed)),
  );
}

/** A value that only a program can give, so it has no flag. Its result is awaited where the help says so. */
export function callback<Argument>(): v.GenericSchema<(argument: Argument) => unknown> {
  return v.function() as v.GenericSchema<(argument: Argument) => unknown>;
}
