import type { Counts, Progress } from "../base/report.js";

const INTERVAL_MS = 50;

/** `onProgress` is not awaited. If its promise rejects, the next call throws that, and so ends the run. */
export function unawaited(callback: (progress: Progress) => unknown): (progress: Progress) => void {
  let failure: { error: unknown } | undefined;
  return (progress) => {
    if (failure) throw failure.error;
    Promise.resolve(callback(progress)).catch((error: unknown) => (failure ??= { error }));
  };
}

/** Turns positions in passes and files into one fraction that never goes back, at a rate that a page can draw. */
export class ProgressMeter {
  readonly #callback: (progress: Progress) => unknown;
  /** Of files already finished. */
  #before = { bytes: 0, rows: 0 };
  #allFilesBytes: number | undefined;
  #hasManyFiles = false;
  /** The part of the whole that the current file, and within it the current pass, stands for. */
  #fileEnd = 1;
  #passStart = 0;
  #passEnd = 1;
  #fraction = 0;
  #lastCall = -Infinity;

  constructor(callback: (progress: Progress) => unknown) {
    this.#callback = unawaited(callback);
  }

  /** For several files: gives what to call as each begins, with the report of the one before it in this sweep. */
  forFiles(
    files: readonly { expectedSize(): number | undefined }[],
    sweeps: number,
  ): (sweep: number, at: number, previous: Counts | undefined) => void {
    let total = 0;
    const ends = files.map((file) => (total += file.expectedSize() ?? NaN));
    this.#allFilesBytes = Number.isNaN(total) ? undefined : total;
    this.#hasManyFiles = true;
    this.#fileEnd = 0;
    return (sweep, at, previous) => {
      const { bytes, rows } = this.#before;
      this.#before = previous
        ? { bytes: bytes + previous.bytesRead, rows: rows + previous.rowsRead }
        : { bytes: 0, rows: 0 };
      this.#fraction = this.#fileEnd;
      const share = total ? (ends[at] ?? total) / total : (at + 1) / files.length;
      this.#fileEnd = Math.max(this.#fileEnd, (sweep + share) / sweeps);
    };
  }

  /** `passesLeft` includes this one. */
  startPass(passesLeft: number): void {
    this.#passStart = this.#fraction;
    this.#passEnd = this.#fraction + (this.#fileEnd - this.#fraction) / Math.max(passesLeft, 1);
  }

  update(bytesRead: number, fileBytes: number | undefined, rows: number): void {
    if (Date.now() - this.#lastCall < INTERVAL_MS) return;
    this.#lastCall = Date.now();
    if (fileBytes) {
      this.#fraction = this.#passStart + (this.#passEnd - this.#passStart) * Math.min(1, bytesRead / fileBytes);
    }
    this.#callback({
      bytesRead: this.#before.bytes + bytesRead,
      bytesTotal: this.#hasManyFiles ? this.#allFilesBytes : fileBytes,
      fraction: this.#hasManyFiles || fileBytes !== undefined ? this.#fraction : undefined,
      rows: this.#before.rows + rows,
    });
  }

  finish({ bytesRead, rowsRead: rows }: Counts): void {
    this.#callback({ bytesRead, bytesTotal: bytesRead, fraction: 1, rows });
  }
}
