// One call of the API while it runs: its log, its files' counts, its progress and its abort.
import { nextTurn } from "#platform";
import type { CommonOptions } from "../base/common-options.js";
import { explain, messageOf, RowtreeError } from "../base/errors.js";
import { ProgressMeter } from "./progress.js";
import { counted, LOG_LEVELS, zeroCounts } from "../base/report.js";
import type { Counts, FileReport, LogEntry, LogLevel, NewEntry, RejectedRow, Report, Status } from "../base/report.js";

const MOST_LOG_ENTRIES = 1000;
const LONGEST_TURN_MS = 16;

function worded(entry: NewEntry): LogEntry {
  return Object.assign({ remedies: [] }, entry, { message: explain(entry) });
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
  readonly progress: ProgressMeter;
  readonly files: FileReport[] = [];
  /** Further members of the report, such as `columns`. */
  readonly extras: Record<string, unknown> = {};
  logEntriesOmitted = 0;
  /** The warning that `failOnWarning` made an error. */
  fatalWarning: RowtreeError | undefined;

  /** The omitted entries that are neither warnings nor errors. */
  #notesOmitted = 0;
  readonly #log: LogEntry[] = [];
  readonly #rejectedHere = new Map<FileReport, number>();
  readonly #stopping = new AbortController();
  #interrupt: ((reason: unknown) => void) | undefined;
  #turnStart = Date.now();

  constructor(options: Partial<CommonOptions>) {
    this.options = options;
    this.progress = new ProgressMeter(options.onProgress);
  }

  /** Fires when the caller aborts or stops reading. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  stop(reason: unknown): void {
    this.#stopping.abort(reason);
    this.#interrupt?.(reason);
  }

  /** Waits for a source or a callback, unless the run is stopped first. One wait at a time. */
  wait<Value>(pending: Value | PromiseLike<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      Promise.resolve(pending).then(resolve, reject);
      this.signal.throwIfAborted();
    });
  }

  /** Lets timers, signals and painting in: work on input that is already at hand never leaves the microtask queue. */
  breathe(): Promise<void> | undefined {
    this.signal.throwIfAborted();
    if (Date.now() - this.#turnStart <= LONGEST_TURN_MS) return undefined;
    return nextTurn().then(() => {
      this.#turnStart = Date.now();
      this.signal.throwIfAborted();
    });
  }

  keeps(level: LogLevel): boolean {
    return LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(this.options.logLevel ?? "info");
  }

  async log(fresh: NewEntry): Promise<void> {
    const entry = worded(fresh);
    const isSerious = entry.level === "warning" || entry.level === "error";
    const { failOnWarning } = this.options;
    if (isSerious && (failOnWarning === true || (failOnWarning && failOnWarning.includes(entry.code)))) {
      this.fatalWarning = new RowtreeError(entry);
      throw this.fatalWarning;
    }
    if (this.keeps(entry.level)) {
      // Notes on thousands of files may not crowd out a later warning.
      if (this.#log.length < (isSerious ? MOST_LOG_ENTRIES : MOST_LOG_ENTRIES / 2)) this.#log.push(entry);
      else this.logEntriesOmitted++;
      if (!isSerious && this.#log.at(-1) !== entry) this.#notesOmitted++;
    }
    if (isSerious) await this.wait(this.options.onWarning?.(entry));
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
    this.#rejectedHere.set(file, (this.#rejectedHere.get(file) ?? 0) + 1);
    this.addRejected(file, 1);
  }

  /** By default, corrects counts that have just come from the core. */
  addRejected(file: FileReport, count = this.#rejectedHere.get(file) ?? 0): void {
    file.rowsRejected += count;
    file.rowsWritten -= count;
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
    const log = [...this.#log];
    if (this.logEntriesOmitted > 0) {
      const cause = `the log leaves out ${counted(this.logEntriesOmitted, "further message")}`;
      const level = this.logEntriesOmitted > this.#notesOmitted ? "warning" : "info";
      log.push(worded({ level, code: "LOG_TRUNCATED", cause }));
    }
    if (lastEntry) log.push(lastEntry);
    // V8 assigns several times as fast as it spreads, and small conversions feel that.
    const report: Report = Object.assign({ status }, this.totals(), {
      files: this.files,
      allFilesTransformed: status === "done" && this.files.every((file) => file.status === "done"),
      detected: this.files[0]?.detected ?? {},
      logEntriesOmitted: this.logEntriesOmitted,
    });
    Object.assign(report, this.extras);
    if (error !== undefined) report.error = error;
    if ("repairs" in this.extras) report.repairs = sumOfRepairs(this.files);
    if (!this.options.skipReport) report.log = log;
    return report;
  }
}
