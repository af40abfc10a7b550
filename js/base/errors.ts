export interface Place {
  file?: string;
  /** From 1, as an editor shows it. */
  line?: number;
  /** From 1, in characters. */
  column?: number;
  /** From 0, in the input as UTF-8. */
  byteOffset?: number;
}

export interface ErrorDetails extends Place {
  code: string;
  /** The cause, without the place. Options are named in backticks. */
  reason: string;
}

/** The name of a source that has none. */
export const UNNAMED = "input";

/** "orders.csv, line 3: " + `text`. */
export function withPlace({ file, line, column }: Place, text: string): string {
  const parts = [file !== UNNAMED && file, line && `line ${line}`, column && `column ${column}`].filter(Boolean);
  return parts.length > 0 ? `${parts.join(", ")}: ${text}` : text;
}

/** Every failure of rowtree's own. An abort's reason and a callback's exception pass through unchanged. */
export class RowtreeError extends Error {
  override readonly name = "RowtreeError";
  /** Stable, such as "CSV_UNCLOSED_QUOTE". */
  readonly code: string;
  /** The message without its place. */
  readonly reason: string;
  /** The option that mends it, if the message names one. */
  readonly option: string | undefined;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly byteOffset: number | undefined;

  constructor(details: ErrorDetails, options?: ErrorOptions) {
    super(withPlace(details, details.reason), options);
    this.code = details.code;
    this.reason = details.reason;
    this.option = /`([a-z]\w*)[^`]*`/.exec(details.reason)?.[1];
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.byteOffset = details.byteOffset;
  }

  toJSON(): ErrorDetails & { message: string; option?: string } {
    const { code, message, reason, option, file, line, column, byteOffset } = this;
    return { code, message, reason, option, file, line, column, byteOffset };
  }
}

/** What a thrown value says. It need not be an `Error` of this realm. */
export function messageOf(thrown: unknown): string {
  return typeof thrown === "object" && thrown !== null && "message" in thrown ? String(thrown.message) : String(thrown);
}
