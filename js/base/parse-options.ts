import * as v from "valibot";
import { RowtreeError } from "./errors.js";
import { object, type Parsed } from "./declare.js";

type Issue = v.BaseIssue<unknown>;

export function optionError(reason: string): RowtreeError {
  return new RowtreeError({ code: "OPTION_INVALID", reason });
}

function plainMessage({ expected, received }: Issue): string {
  const kinds = (expected ?? "valid").replace(/^\((.*)\)$/, "$1").replaceAll(" | ", " or ");
  return `must be ${kinds}, not ${received}`;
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

/** Checks options against their declarations, and fills in the defaults. */
export function parseOptions<const Entries extends v.ObjectEntries>(entries: Entries, given: unknown): Parsed<Entries> {
  const result = v.safeParse(object(entries), given ?? {}, { message: plainMessage });
  if (result.success) return result.output;
  const { keys, issue } = deepest(result.issues[0]);
  const path = keys.map((key, at) => (typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${String(key)}`));
  const reason = `${keys.length > 0 ? `\`${path.join("")}\`` : "the options"} ${issue.message}`;
  throw new RowtreeError({ code: issue.expected === "never" ? "OPTION_UNKNOWN" : "OPTION_INVALID", reason });
}
