import * as v from "valibot";
import { type Remedy, RowtreeError } from "./errors.js";
import { object, type Parsed } from "./declare.js";

type Issue = v.BaseIssue<unknown> & { similar?: string };

/** For a fault that no one option has. */
export function optionError(cause: string, remedies?: Remedy[]): RowtreeError {
  return new RowtreeError({ code: "OPTION_INVALID", cause, remedies });
}

/** `cause` goes on from the option's name: "must be a path". */
export function badOption(subject: string, cause: string, remedies?: Remedy[]): RowtreeError {
  return new RowtreeError({ code: "OPTION_INVALID", subject, cause, remedies });
}

function pathOf(keys: unknown[]): string {
  return keys.map((key, at) => (typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${String(key)}`)).join("");
}

const KINDS: Record<string, string> = {
  Array: "a list",
  Function: "a function",
  Object: "an object",
  boolean: "true or false",
  number: "a number",
  string: "text",
};

function plainMessage({ expected, received }: Issue): string {
  const kinds = (expected ?? "valid").replace(/^\((.*)\)$/, "$1").split(" | ");
  return `must be ${kinds.map((kind) => KINDS[kind] ?? kind).join(" or ")}, not ${KINDS[received] ?? received}`;
}

/** A union lists each alternative's issue. The one that got furthest into the value says the most. */
function deepest(issue: Issue): { keys: unknown[]; issue: Issue } {
  const keys = issue.path?.map((step) => step.key) ?? [];
  const inner = (issue.issues ?? [])
    .map((alternative) => deepest(alternative))
    .filter((found) => found.keys.length > 0 || found.issue.kind === "validation")
    .sort((a, b) => b.keys.length - a.keys.length)[0];
  return inner ? { keys: [...keys, ...inner.keys], issue: inner.issue } : { keys, issue };
}

/** Whether its JSON says all about it. */
function isJson(value: unknown, depth = 0): boolean {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object") return Number.isFinite(value);
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && depth < 8 && Object.values(value).every((member) => isJson(member, depth + 1));
}

const MOST_REMEMBERED_CHARACTERS = 2 ** 14;
const latest = new WeakMap<object, { json: string; parsed: object }>();

/**
 * Checks options against their declarations, and fills in the defaults. Options like the last call's give the same
 * frozen object, which the core then need not read again.
 */
export function parseOptions<const Entries extends v.ObjectEntries>(entries: Entries, given: unknown): Parsed<Entries> {
  const json = given === undefined ? "{}" : isJson(given) ? JSON.stringify(given) : undefined;
  if (json === undefined || json.length > MOST_REMEMBERED_CHARACTERS) return parseAnew(entries, given);
  if (latest.get(entries)?.json !== json)
    latest.set(entries, { json, parsed: Object.freeze(parseAnew(entries, JSON.parse(json))) });
  return latest.get(entries)!.parsed as Parsed<Entries>;
}

function parseAnew<const Entries extends v.ObjectEntries>(entries: Entries, given: unknown): Parsed<Entries> {
  const result = v.safeParse(object(entries), given ?? {}, { message: plainMessage });
  if (result.success) return result.output;
  const { keys, issue } = deepest(result.issues[0]);
  if (keys.length === 0) throw optionError(`the options ${issue.message}`);
  throw new RowtreeError({
    code: issue.expected === "never" ? "OPTION_UNKNOWN" : "OPTION_INVALID",
    subject: pathOf(keys),
    cause: issue.message,
    remedies: issue.similar ? [{ option: pathOf([...keys.slice(0, -1), issue.similar]), effect: "may be meant" }] : [],
  });
}
