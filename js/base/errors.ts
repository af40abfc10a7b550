import type { Code } from "./code.js";

export interface Place {
  file?: string;
  /** From 1, as an editor shows it. */
  line?: number;
  /** From 1, in characters. */
  column?: number;
  /** From 0, in the input as UTF-8. */
  byteOffset?: number;
}

/** An option that helps. */
export interface Remedy {
  option: string;
  /** Absent when only the user can know it. */
  value?: unknown;
  /** What the option does, going on from its name: "skips such rows". */
  effect?: string;
}

/** What an error or a warning says. */
export interface Message {
  /** In plain words, without the place, and naming no option. */
  cause: string;
  /** Best first. */
  remedies?: readonly Remedy[];
  /** The option at fault, such as "fields[2].type". The cause then goes on from its name. */
  subject?: string;
  /** Where the mistake lies in the formula that `subject` names. From 1, in code points. */
  character?: number;
}

/** `reason` is the library's wording, which is made from the message unless it is given. */
export type ErrorDetails = Place & { code: string } & (
    | (Message & { reason?: string })
    | (Partial<Message> & { reason: string })
  );

/** The name of a source that has none. */
export const UNNAMED = "input";

/** "orders.csv, line 3: " + `text`. */
export function withPlace({ file, line, column }: Place, text: string): string {
  const parts = [file !== UNNAMED && file, line && `line ${line}`, column && `column ${column}`].filter(Boolean);
  return parts.length > 0 ? `${parts.join(", ")}: ${text}` : text;
}

export function asCode({ option, value }: Remedy): string {
  return value === undefined ? `\`${option}\`` : `\`${option}: ${JSON.stringify(value)}\``;
}

/** Words an error or a warning. `spell` writes each option as the reader would set it, by default as code. */
export function explain({ subject, cause, remedies = [] }: Message, spell = asCode): string {
  const advice = remedies.map((remedy) => `${spell(remedy)} ${remedy.effect ?? "helps"}`);
  return [subject ? `${spell({ option: subject })} ${cause}` : cause, ...advice].join("; ");
}

/** Every failure of rowtree's own. An abort's reason and a callback's exception pass through unchanged. */
export class RowtreeError extends Error {
  override readonly name = "RowtreeError";
  /** Stable, such as "CSV_UNCLOSED_QUOTE". */
  readonly code: Code;
  /** The plain cause as text or, where another error lies behind this one, that error. `toJSON` always has the text. */
  declare readonly cause: unknown;
  readonly remedies: readonly Remedy[];
  readonly subject: string | undefined;
  readonly character: number | undefined;
  /** The message without its place. */
  readonly reason: string;
  /** The option at fault, or else that of the first remedy. */
  readonly option: string | undefined;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly byteOffset: number | undefined;
  readonly #plainCause: string;

  constructor(details: ErrorDetails, options?: ErrorOptions) {
    const cause = details.cause ?? details.reason ?? "";
    const reason = details.reason ?? explain({ ...details, cause });
    super(withPlace(details, reason), { cause: options?.cause ?? cause });
    this.code = details.code as Code;
    this.#plainCause = cause;
    this.remedies = details.remedies ?? [];
    this.subject = details.subject;
    this.character = details.character;
    this.reason = reason;
    this.option = (this.subject ?? this.remedies[0]?.option)?.split(/[.[]/)[0];
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.byteOffset = details.byteOffset;
  }

  toJSON(): Place & Message & { code: string; message: string; reason: string; option?: string } {
    const { code, message, reason, remedies, subject, character, option, file, line, column, byteOffset } = this;
    return {
      code,
      message,
      reason,
      cause: this.#plainCause,
      remedies,
      subject,
      character,
      option,
      file,
      line,
      column,
      byteOffset,
    };
  }
}

/** What a thrown value says. It need not be an `Error` of this realm. */
export function messageOf(thrown: unknown): string {
  return typeof thrown === "object" && thrown !== null && "message" in thrown ? String(thrown.message) : String(thrown);
}
