// One call of the API while it runs: its log, its files' counts, its progress and its abort.
import { nextTurn } from "#platform";
import { type Code, isLoss, kindOf } from "../base/code.js";
import type { CommonOptions } from "../base/common-options.js";
import { explain, messageOf, type Remedy, RowtreeError } from "../base/errors.js";
import { ProgressMeter } from "./progress.js";
import { counted, LOG_LEVELS, zeroCounts } from "../base/report.js";
import type { Counts, FileReport, LogEntry, LogLevel, NewEntry, RejectedRow, Report, Status } from "../base/report.js";

const MOST_LOG_ENTRIES = 1000;
const LONGEST_TURN_MS = 16;

/** When a run last let the event loop turn. */
let lastTurn = 0;

function worded(entry: NewEntry): LogEntry {
  return Object.assign({ remedies: [] }, entry, { message: explain(entry) }) as LogEntry;
}

export function errorEntry(error: unknown): LogEntry {
  if (!(error instanceof RowtreeError))
    return worded({ level: "error", code: "CALLBACK_FAILED", cause: messageOf(error) });
  const { code, cause, remedies, subject, file, line } = error.toJSON();
  return worded({ level: "error", code, cause, remedies, subject, file, line });
}

function sumOfRepairs(files: readonly FileReport[]): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [kind, count] of files.flatMap((file) => Object.entries(file.repairs ?? {}))) {
    sums[kind] = (sums[kind] ?? 0) + count;
  }
  return sums;
}

export class Run {
  readonly options: Partial<CommonOptions>;
  /** Only for a caller who listens. */
  readonly progress: ProgressMeter | undefined;
  readonly files: FileReport[] = [];
  /** Further members of the report, such as `columns`. */
  readonly extras: Record<string, unknown> = {};
  logEntriesOmitted = 0;
  /** The warning that `failOnWarning` made an error. */
  fatalWarning: RowtreeError | undefined;

  /** An inspection lists its losses, and stops for none. */
  isInspection = false;
  /** The PDFs of a folder or a zip are among its data. */
  takesPdfs = false;

  /** The losses that the job itself defines, and that so need no `allow`. */
  expectedLosses: readonly Code[] = [];
  /** The file in which the core last gave the place of a character that it removed. */
  placedRemovalsIn: string | undefined;

  /** Puts what the core says of a row's cells in the user's own column names. */
  reword: ((cause: string, code: string) => string) | undefined;
  /** Adds to what the core says of a row that it rejected. */
  completeRejection: ((row: RejectedRow) => Promise<RejectedRow>) | undefined;

  #losses: Report["losses"];
  /** The omitted entries that are neither warnings nor errors. */
  #notesOmitted = 0;
  /** Notes are worded only for the report, which most small calls never ask for. */
  readonly #log: (NewEntry | LogEntry)[] = [];
  #rejectedHere: Map<FileReport, number> | undefined;
  /** Made when first needed, since it costs as much as reading a few dozen rows. */
  #stopping: AbortController | undefined;
  #interrupt: ((reason: unknown) => void) | undefined;
  readonly #started = Date.now();

  constructor(options: Partial<CommonOptions>) {
    this.options = options;
    this.progress = options.onProgress && new ProgressMeter(options.onProgress);
  }

  /** Fires when the caller aborts or stops reading. */
  get signal(): AbortSignal {
    return (this.#stopping ??= new AbortController()).signal;
  }

  get isStopped(): boolean {
    return this.#stopping?.signal.aborted === true;
  }

  throwIfStopped(): void {
    this.#stopping?.signal.throwIfAborted();
  }

  stop(reason: unknown): void {
    (this.#stopping ??= new AbortController()).abort(reason);
    this.#interrupt?.(reason);
  }

  /** Waits for a source or a callback, unless the run is stopped first. One wait at a time. */
  wait<Value>(pending: Value | PromiseLike<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      Promise.resolve(pending).then(resolve, reject);
      this.throwIfStopped();
    });
  }

  /** Lets timers, signals and painting in: work on input that is already at hand never leaves the microtask queue. */
  breathe(): Promise<void> | undefined {
    this.throwIfStopped();
    if (Date.now() - Math.max(this.#started, lastTurn) <= LONGEST_TURN_MS) return undefined;
    return nextTurn().then(() => {
      lastTurn = Date.now();
      this.throwIfStopped();
    });
  }

  keeps(level: LogLevel): boolean {
    return LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(this.options.logLevel ?? "info");
  }

  async log(fresh: NewEntry): Promise<void> {
    if (fresh.level !== "warning" && fresh.level !== "error") return this.note(fresh);
    const entry = fresh.level === "warning" && isLoss(fresh.code) ? this.#admitLoss(fresh) : worded(fresh);
    const { failOnWarning } = this.options;
    if (failOnWarning === true || (failOnWarning && failOnWarning.includes(entry.code))) {
      this.fatalWarning = new RowtreeError(entry);
      throw this.fatalWarning;
    }
    if (this.keeps(entry.level)) {
      if (this.#log.length < MOST_LOG_ENTRIES) this.#log.push(entry);
      else this.logEntriesOmitted++;
    }
    await this.wait(this.options.onWarning?.(entry));
  }

  /** Throws, unless the run may go on. */
  #admitLoss(loss: NewEntry): LogEntry {
    const code = loss.code as Code;
    const { allow = [] } = this.options;
    const remedies = [...(loss.remedies ?? [])];
    if (code === "CHARACTERS_REMOVED" && loss.line) this.placedRemovalsIn = loss.file;
    if (!allow.includes(code) && !this.expectedLosses.includes(code)) {
      if (kindOf(code) === "loss") remedies.push({ option: "allow", value: [...allow, code], effect: "accepts this" });
      if (!this.isInspection) throw new RowtreeError({ ...loss, remedies });
    }
    this.countLoss(code, 1);
    return { ...worded({ ...loss, remedies }), isLoss: true };
  }

  /** Skipping a row loses it unless `onRejected` gets it, so that is never the first advice. */
  safestFirst(remedies: readonly Remedy[] = []): readonly Remedy[] {
    if (remedies[0]?.option !== "onInvalidRow" || this.options.onRejected) return remedies;
    return [{ option: "onRejected", effect: "keeps each row that the next option skips" }, ...remedies];
  }

  countLoss(code: Code, count: number): void {
    this.#losses = { ...this.#losses, [code]: (this.#losses?.[code] ?? 0) + count };
  }

  /** For the entries that the core only counted, by code. */
  countOmitted(counts: Record<string, number>): void {
    for (const [code, count] of Object.entries(counts)) {
      this.logEntriesOmitted += count;
      if (isLoss(code)) this.countLoss(code as Code, count);
    }
  }

  /** Logs what is neither a warning nor an error. Notes on thousands of files may not crowd out a later warning. */
  note(entry: NewEntry): void {
    if (!this.keeps(entry.level)) return;
    if (this.#log.length < MOST_LOG_ENTRIES / 2) return void this.#log.push(entry);
    this.logEntriesOmitted++;
    this.#notesOmitted++;
  }

  /** Returns a promise only if the caller's `onRejected` does. */
  reject(row: RejectedRow): Promise<unknown> | undefined {
    const pending = this.options.onRejected?.(row);
    return pending === undefined ? undefined : this.wait(pending);
  }

  /** For a row of the current file that the core wrote, and that was then rejected here. */
  countRejected(): void {
    const file = this.files.at(-1);
    if (!file) return;
    this.#rejectedHere ??= new Map();
    this.#rejectedHere.set(file, (this.#rejectedHere.get(file) ?? 0) + 1);
    this.addRejected(file, 1);
  }

  /** By default, corrects counts that have just come from the core. */
  addRejected(file: FileReport, count = this.#rejectedHere?.get(file) ?? 0): void {
    file.rowsRejected += count;
    file.rowsWritten -= count;
  }

  /** For chunks that are not the core's own, such as a zip of its outputs: the report counts these. */
  async *counting(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, void> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      yield chunk;
    }
    for (const [at, file] of this.files.entries()) file.bytesWritten = at === 0 ? size : 0;
  }

  totals(): Counts {
    const totals = zeroCounts();
    for (const name of Object.keys(totals) as (keyof Counts)[]) {
      for (const file of this.files) totals[name] += file[name];
    }
    return totals;
  }

  /** `lastEntry` says why the run failed, and is kept whatever the cap. */
  report(status: Status, error?: unknown, lastEntry?: LogEntry): Report {
    const log = this.#log.map((entry) => ("message" in entry ? entry : worded(entry)));
    if (this.logEntriesOmitted > 0) {
      const cause = `the log leaves out ${counted(this.logEntriesOmitted, "further message")}`;
      const level = this.logEntriesOmitted > this.#notesOmitted ? "warning" : "info";
      log.push(worded({ level, code: "LOG_TRUNCATED", cause }));
    }
    if (lastEntry) log.push(lastEntry);
    const report: Report = {
      status,
      ...this.totals(),
      files: this.files,
      allFilesTransformed: status === "done" && this.files.every((file) => file.status === "done"),
      detected: this.files[0]?.detected ?? {},
      logEntriesOmitted: this.logEntriesOmitted,
      ...this.extras,
    };
    if (error !== undefined) report.error = error;
    if (this.#losses) report.losses = this.#losses;
    if ("repairs" in this.extras) report.repairs = sumOfRepairs(this.files);
    if (!this.options.skipReport) report.log = log;
    return report;
  }
}
