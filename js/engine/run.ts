// One call of the API while it runs: its log, its files' counts, its progress and its abort.
import { nextTurn } from "#platform";
import type { CommonOptions } from "../base/common-options.js";
import { ProgressMeter } from "./progress.js";
import { counted, LOG_LEVELS, zeroCounts } from "../base/report.js";
import type { Counts, FileReport, LogEntry, RejectedRow, Report, Status } from "../base/report.js";

const MOST_LOG_ENTRIES = 1000;
const LONGEST_TURN_MS = 16;

export class Run {
  readonly options: Partial<CommonOptions>;
  readonly progress: ProgressMeter;
  readonly files: FileReport[] = [];
  /** Further members of the report, such as `columns`. */
  readonly extras: Record<string, unknown> = {};
  logEntriesOmitted = 0;
  hasManyFiles = false;

  readonly #log: LogEntry[] = [];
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
  async breathe(): Promise<void> {
    if (Date.now() - this.#turnStart > LONGEST_TURN_MS) {
      await nextTurn();
      this.#turnStart = Date.now();
    }
    this.signal.throwIfAborted();
  }

  async log(entry: LogEntry): Promise<void> {
    const rank = LOG_LEVELS.indexOf(entry.level);
    if (rank <= LOG_LEVELS.indexOf(this.options.logLevel ?? "info")) {
      // Notes on thousands of files may not crowd out a later warning.
      const room = rank <= LOG_LEVELS.indexOf("warning") ? MOST_LOG_ENTRIES : MOST_LOG_ENTRIES / 2;
      if (this.#log.length < room) this.#log.push(entry);
      else this.logEntriesOmitted++;
    }
    if (rank <= LOG_LEVELS.indexOf("warning")) await this.wait(this.options.onWarning?.(entry));
  }

  /** Returns a promise only if the caller's `onRejected` does. */
  reject(row: RejectedRow): Promise<unknown> | undefined {
    const pending = this.options.onRejected?.(row);
    return pending === undefined ? undefined : this.wait(pending);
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
      const message = `the log leaves out ${counted(this.logEntriesOmitted, "further message")}`;
      log.push({ level: "warning", code: "LOG_TRUNCATED", message });
    }
    if (lastEntry) log.push(lastEntry);
    return {
      status,
      ...(error !== undefined && { error }),
      ...this.totals(),
      files: this.files,
      allFilesTransformed: status === "done" && this.files.every((file) => file.status === "done"),
      detected: this.files[0]?.detected ?? {},
      ...this.extras,
      ...(!this.options.skipReport && { log }),
      logEntriesOmitted: this.logEntriesOmitted,
    };
  }
}
