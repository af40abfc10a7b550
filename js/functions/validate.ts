// The `validate` option: the caller's own check of each record, for any function that gives records.
import * as v from "valibot";
import { option } from "../base/declare.js";
import { RowtreeError } from "../base/errors.js";
import type { RowIssue } from "../base/report.js";
import type { Run } from "../engine/run.js";

interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type SchemaResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] };

/** What is used here of the Standard Schema interface, which zod, valibot and others have. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
  };
}

export interface FoundIssue {
  field?: string;
  message: string;
}

type Verdict = FoundIssue | readonly FoundIssue[] | undefined | null | void;

/** A function gives what is wrong with the record, or nothing. */
export type Validator<Item> = StandardSchema | ((record: Item) => Verdict | Promise<Verdict>);

function isSchema(value: unknown): value is StandardSchema {
  return "~standard" in Object(value);
}

export function validateOption<Item>() {
  return option(
    v.custom<Validator<Item>>(
      (value) => typeof value === "function" || isSchema(value),
      "must be a Standard Schema, as of zod or valibot, or a function",
    ),
    "A zod or valibot schema, or a function that gives { field, message } issues. A failure makes the row invalid.",
  );
}

/** A record, and where it came from. */
export interface Placed<Item> {
  record: Item;
  line: number;
  /** As it stands in the file. */
  text: string;
}

/** The core adds these members (cpp/stages/fields.cpp). A nested object has no text. */
export async function* withPlaces<Item>(batches: AsyncIterable<Item[]>): AsyncGenerator<Placed<Item>[], void> {
  for await (const batch of batches as AsyncIterable<Record<string, unknown>[]>) {
    yield batch.map(({ "\0line": line, "\0text": text = "", ...record }) => ({ record, line, text }) as Placed<Item>);
  }
}

const CODE = "ROW_INVALID";
const MOST_WARNINGS = 100;

function asResult(record: unknown, verdict: Verdict): SchemaResult<unknown> {
  const found = [verdict ?? []].flat();
  if (found.some((issue) => typeof issue.message !== "string")) {
    const cause = "must give { field, message }, a list of those, or nothing";
    throw new RowtreeError({ code: "OPTION_INVALID", subject: "validate", cause });
  }
  const issues = found.map(({ field, message }) => ({ message, path: field === undefined ? [] : [field] }));
  return issues.length > 0 ? { issues } : { value: record };
}

function toRowIssue(record: unknown, { path = [], message }: SchemaIssue): RowIssue {
  const keys = path.map((step) => (typeof step === "object" ? step.key : step));
  const value = keys.reduce<unknown>((part, key) => Reflect.get(Object(part), key), record);
  const isCell = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return { field: keys.map(String).join("."), value: isCell ? String(value) : "", code: CODE, message };
}

/** The records that pass, as the schema gives them. The others are invalid rows of the file that is being read. */
export async function* validated<Item>(
  run: Run,
  { validate, onInvalidRow }: { validate: Validator<Item>; onInvalidRow?: "error" | "warn" | "drop" },
  batches: AsyncIterable<Iterable<Placed<Item>>>,
): AsyncGenerator<unknown[], void> {
  let warnings = 0;
  const reject = async ({ record, line, text }: Placed<Item>, found: readonly SchemaIssue[]): Promise<void> => {
    const issues = found.map((issue) => toRowIssue(record, issue));
    const cause = issues
      .map(({ field, message }) => (field ? `${JSON.stringify(field)}: ${message}` : message))
      .join("; ");
    const file = run.files.at(-1)?.name ?? "";
    if (onInvalidRow !== "warn" && onInvalidRow !== "drop") {
      const remedies = [{ option: "onInvalidRow", value: "warn", effect: "skips such rows" }];
      throw new RowtreeError({ code: CODE, cause, remedies, file, line });
    }
    run.countRejected();
    if (onInvalidRow === "drop") return;
    if (++warnings > MOST_WARNINGS) run.logEntriesOmitted++;
    else await run.log({ level: "warning", code: CODE, cause: `skipped the row: ${cause}`, file, line });
    const endLine = line + (text.match(/\r\n?|\n/g)?.length ?? 0);
    await run.reject({ file, line, endLine, text, code: CODE, reason: cause, issues });
  };
  for await (const batch of batches) {
    let passed: unknown[] = [];
    for (const placed of batch) {
      const { record } = placed;
      const pending = isSchema(validate) ? validate["~standard"].validate(record) : validate(record);
      const answer = "then" in Object(pending) ? await run.wait<unknown>(pending) : pending;
      const result = isSchema(validate) ? (answer as SchemaResult<unknown>) : asResult(record, answer as Verdict);
      if (!result.issues) {
        passed.push(result.value);
        continue;
      }
      // The records before a fault come out first.
      if (passed.length > 0 && onInvalidRow !== "warn" && onInvalidRow !== "drop") {
        yield passed;
        passed = [];
      }
      await reject(placed, result.issues);
    }
    if (passed.length > 0) yield passed;
  }
}

/** For the JSON Lines of validated records, which the core cannot write. */
export async function* toJsonLines(batches: AsyncIterable<unknown[]>): AsyncGenerator<Uint8Array, void> {
  const encoder = new TextEncoder();
  for await (const batch of batches)
    yield encoder.encode(batch.map((record) => `${JSON.stringify(record)}\n`).join(""));
}
