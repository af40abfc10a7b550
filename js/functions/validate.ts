// The `validate` option: the caller's own check of each record, for any function that gives records.
import * as v from "valibot";
import { option } from "../base/declare.js";
import { RowtreeError } from "../base/errors.js";
import type { RejectedRow, RowIssue } from "../base/report.js";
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

export function isValidator(value: unknown): value is Validator<never> {
  return typeof value === "function" || isSchema(value);
}

export function validateOption<Item>() {
  return option(
    v.custom<Validator<Item>>(
      (value) => isValidator(value) || value instanceof RemoteValidator,
      "must be a Standard Schema, as of zod or valibot, or a function",
    ),
    "A zod or valibot schema, or a function that returns { field, message } issues. A failure makes the row invalid.",
  );
}

/** A record, and where it came from. */
export interface Placed<Item> {
  record: Item;
  line: number;
  /** As it stands in the file. */
  text: string;
}

/** The core adds these properties (cpp/stages/fields.cpp). A nested object has no text. */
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
    const cause = "must return { field, message }, a list of those, or nothing";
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

export interface Check {
  records: unknown[];
  /** No record is checked after one that fails. */
  stopsAtIssue?: boolean;
  /** The records have null for their bad cells. A validator that cannot cope with that finds nothing in them. */
  isPartial?: boolean;
}

/** For each record, its issues, or else what the validator makes of it. */
export type Outcome = { issues: RowIssue[] } | { issues?: undefined; value: unknown };

export async function runCheck(run: Run, validate: Validator<never>, check: Check): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const record of check.records) {
    try {
      const pending = isSchema(validate) ? validate["~standard"].validate(record) : validate(record as never);
      const answer = "then" in Object(pending) ? await run.wait<unknown>(pending) : pending;
      const result = isSchema(validate) ? (answer as SchemaResult<unknown>) : asResult(record, answer as Verdict);
      outcomes.push(result.issues ? { issues: result.issues.map((issue) => toRowIssue(record, issue)) } : result);
      if (result.issues && check.stopsAtIssue) break;
    } catch (error) {
      if (!check.isPartial || run.isStopped) throw error;
      outcomes.push({ issues: [] });
    }
  }
  return outcomes;
}

type Checker = (check: Check) => Promise<Outcome[]>;

/** A worker's stand-in for its caller's validator. It takes records in batches, since each call crosses threads. */
export class RemoteValidator {
  readonly check: Checker;

  constructor(check: Checker) {
    this.check = check;
  }
}

/** With a row's bad cells, the core lists the good ones: without a code, and with their type as the message. */
function valueOf({ value, message: type }: RowIssue): unknown {
  if (type === "text") return value;
  if (value === "") return null;
  return type === "number" ? Number(value) : type === "boolean" ? value === "true" : value;
}

/** Adds the validator's issues to a row that the core rejected, so that its author need not upload twice. */
async function withAllIssues(row: RejectedRow, check: Checker | undefined): Promise<RejectedRow> {
  const bad = row.issues.filter(({ code }) => code !== "");
  const good = row.issues.filter(({ code, field }) => code === "" && !field.startsWith("\0"));
  if (!check || good.length === 0) return { ...row, issues: bad };
  const cells = [...bad.map(({ field }) => [field, null]), ...good.map((cell) => [cell.field, valueOf(cell)])];
  const [outcome] = await check({ records: [Object.fromEntries(cells)], isPartial: true });
  // Any other issue may stem from a null.
  const names = new Set(good.map(({ field }) => field));
  const found = outcome?.issues?.filter(({ field }) => names.has(field)) ?? [];
  return { ...row, reason: [row.reason, ...found.map(inWords)].join("; "), issues: [...bad, ...found] };
}

function inWords({ field, message }: RowIssue): string {
  return field ? `${JSON.stringify(field)}: ${message}` : message;
}

export interface ValidateOptions {
  validate?: Validator<never> | undefined;
  onInvalidRow?: "error" | "warn" | "drop";
  hierarchy?: unknown;
}

/** The records that pass, as the schema gives them. The others are invalid rows of the file that is being read. */
export async function* validated(
  run: Run,
  { validate, onInvalidRow = "error", hierarchy }: ValidateOptions,
  batches: AsyncIterable<Placed<unknown>[]>,
): AsyncGenerator<unknown[], void> {
  const check: Checker = (records) =>
    validate instanceof RemoteValidator ? run.wait(validate.check(records)) : runCheck(run, validate!, records);
  // A rejected parent lacks its children, so it is no record to check.
  run.completeRejection = (row) => withAllIssues(row, hierarchy ? undefined : check);
  let warnings = 0;
  const reject = async ({ line, text }: Placed<unknown>, issues: RowIssue[]): Promise<void> => {
    const cause = issues.map(inWords).join("; ");
    const file = run.files.at(-1)?.name ?? "";
    if (onInvalidRow === "error") {
      const remedies = run.safestFirst([{ option: "onInvalidRow", value: "warn", effect: "skips such rows" }]);
      throw new RowtreeError({ code: CODE, cause, remedies, file, line });
    }
    run.countRejected();
    if (onInvalidRow === "drop") return;
    if (++warnings > MOST_WARNINGS) run.logEntriesOmitted++;
    else await run.log({ level: "warning", code: CODE, cause: `skipped the row: ${cause}`, file, line });
    const endLine = line + (text.match(/\r\n?|\n/g)?.length ?? 0);
    await run.reject({ file, line, endLine, text, code: CODE, reason: cause, issues });
  };
  const stopsAtIssue = onInvalidRow === "error";
  for await (const batch of batches) {
    const outcomes = await check({ records: batch.map(({ record }) => record), stopsAtIssue });
    const passed = outcomes.flatMap((outcome) => (outcome.issues ? [] : [outcome.value]));
    // The records before an error come out first.
    if (stopsAtIssue && passed.length > 0) yield passed;
    for (const [at, { issues }] of outcomes.entries()) if (issues) await reject(batch[at]!, issues);
    if (!stopsAtIssue && passed.length > 0) yield passed;
  }
}

/** For the JSON Lines of validated records, which the core cannot write. */
export async function* toJsonLines(batches: AsyncIterable<unknown[]>): AsyncGenerator<Uint8Array, void> {
  const encoder = new TextEncoder();
  for await (const batch of batches)
    yield encoder.encode(batch.map((record) => `${JSON.stringify(record)}\n`).join(""));
}
