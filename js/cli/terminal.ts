// What the command says on stderr: one line for each message, and on a terminal a progress bar.
import { fstatSync } from "node:fs";
import { counted, type LogEntry, type Progress } from "../base/report.js";
import type { Shape } from "../base/declare.js";
import { explain, type Message, messageOf, type Place, RowtreeError, withPlace } from "../base/errors.js";
import { asFlag, explainWithFlags } from "./flags.js";

const BAR_WIDTH = 24;
const QUIET_START_MS = 300;

/** A file's text may not move the cursor, start a new line or turn the line around. JSON stays the same JSON. */
export function printable(text: string): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, escaped);
}

/** A log that is closed or full must not end the conversion. */
export function writeStderr(text: string): void {
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(text);
}

/** A stream object takes milliseconds to make, so only a device gets one here. */
export function isTerminal(stream: "stdout" | "stderr"): boolean {
  return fstatSync(stream === "stdout" ? 1 : 2).isCharacterDevice() && process[stream].isTTY;
}

export class Terminal {
  readonly #shape: Shape;
  readonly #spellsOthers: boolean;
  readonly #started = Date.now();
  #isBarShown = false;

  /** `spellsOthers` is for a command whose options come from a file of its own, and need no flag. */
  constructor(shape: Shape, spellsOthers: boolean) {
    this.#spellsOthers = spellsOthers;
    this.#shape = shape;
  }

  /** Not when the result itself goes to the terminal. */
  static wantsBar(output: string | undefined): boolean {
    return isTerminal("stderr") && (output !== undefined || !isTerminal("stdout"));
  }

  describe(error: unknown): string {
    return error instanceof RowtreeError ? this.#worded(error.toJSON()) : messageOf(error);
  }

  log(entry: LogEntry): void {
    this.say(entry.level, this.#worded(entry));
  }

  #worded(message: Message & Place): string {
    const text = this.#spellsOthers
      ? explain(message, (remedy) => asFlag(remedy, this.#shape))
      : explainWithFlags(message, this.#shape);
    return withPlace(message, text);
  }

  say(level: string, message: string): void {
    this.clearBar();
    writeStderr(`rowtree: ${level}: ${printable(message)}\n`);
  }

  showProgress({ fraction, bytesRead, rows }: Progress): void {
    const elapsed = Date.now() - this.#started;
    if (elapsed < QUIET_START_MS) return;
    const parts = [`${(bytesRead / 1e6).toFixed(0)} MB`, counted(rows, "row")];
    if (fraction) {
      const bar = "#".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
      parts.unshift(`[${bar}] ${Math.floor(fraction * 100)}%`);
      parts.push(`${Math.ceil((elapsed / fraction - elapsed) / 1000)} s left`);
    }
    writeStderr(`\r${parts.join("  ").slice(0, (process.stderr.columns || 80) - 1)}\u001B[K`);
    this.#isBarShown = true;
  }

  clearBar(): void {
    if (this.#isBarShown) writeStderr("\r\u001B[K");
    this.#isBarShown = false;
  }
}
