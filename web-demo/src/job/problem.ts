import type { RowtreeError } from "rowtree";

/** An error or a warning, as plain data that can leave a worker. */
export interface Problem {
  /** Options are named in backticks. */
  reason: string;
  code?: string;
  file?: string;
  line?: number;
  column?: number;
}

const NO_ROOM = "there is no room left for the result; free some disk space, or leave private browsing, and try again";

export function problemOf(error: unknown): Problem {
  const { name, message, reason, code, file, line, column } = error as Partial<RowtreeError> & Partial<Error>;
  if (reason !== undefined) return { reason, code, file, line, column };
  return { reason: String(name) === "QuotaExceededError" ? NO_ROOM : (message ?? String(error)) };
}

export function problemOfEntry({ message, ...place }: { message: string; code?: string; line?: number }): Problem {
  return { ...place, reason: message };
}
