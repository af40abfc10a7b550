import type { Message, RowtreeError } from "rowtree";

/** An error or a warning, as plain data. */
export interface Problem extends Message {
  code?: string;
  file?: string;
  line?: number;
  column?: number;
  /** In a formula's text, from 1. */
  character?: number;
}

const NO_ROOM = "there is no room left for the result; free some disk space, or leave private browsing, and try again";
/** A browser refuses to read a file that is no longer as it was when it was chosen. */
const CHANGED = "the file has been changed or moved since you chose it; choose it again";
const OWN_CAUSES: Record<string, string> = {
  SOURCE_READ: CHANGED,
  WORKER_FAILED: "the browser stopped the conversion; it may be out of memory",
};

export function problemOf(error: unknown): Problem {
  const thrown = error as Partial<RowtreeError> & Partial<Problem>;
  if (thrown.toJSON && thrown.code) return problemOfEntry(thrown.toJSON());
  if (thrown.message === undefined && typeof thrown.cause === "string") return thrown as Problem;
  const known = { QuotaExceededError: NO_ROOM, NotReadableError: CHANGED, NotFoundError: CHANGED }[String(thrown.name)];
  return { cause: known ?? thrown.message ?? String(error) };
}

export function problemOfEntry(entry: { message: string } & Partial<Problem>): Problem {
  const { code, message, cause = message, remedies, subject, file, line, column, character } = entry;
  return { code, cause: OWN_CAUSES[code ?? ""] ?? cause, remedies, subject, file, line, column, character };
}
