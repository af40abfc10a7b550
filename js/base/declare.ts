// Each option is declared once, here or beside its job. Validation, flags, help and the reference derive from that.
import { closest } from "fastest-levenshtein";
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

/** The valid name that is nearest to a wrong one, letter case aside. */
export function nearest(name: string, valid: readonly string[]): string | undefined {
  const folded = valid.map((candidate) => candidate.toLowerCase());
  return valid[folded.indexOf(closest(name.slice(0, 100).toLowerCase(), folded))];
}

/** An object that refuses an unknown member, and names the nearest known one. */
export function object<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "Object") return `must be an object, not ${issue.received}`;
    if (issue.expected !== "never") return "is missing";
    return `is not an option; did you mean \`${nearest(String(issue.input), Object.keys(entries))}\`?`;
  });
}

export function oneOf<const Choices extends readonly string[]>(
  choices: Choices,
): v.PicklistSchema<Choices, v.ErrorMessage<v.PicklistIssue>> {
  return v.picklist(choices, (issue) => {
    const guess = typeof issue.input === "string" ? `; did you mean "${nearest(issue.input, choices)}"?` : "";
    return `must be one of ${choices.join(", ")}, not ${issue.received}${guess}`;
  });
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `from ${least}` : `from ${least} to ${most}`;
  const message = (issue: { input: unknown }): string => `must be a whole number ${range}, not ${String(issue.input)}`;
  return v.pipe(v.number(), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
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
