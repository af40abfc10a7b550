import type { Progress } from "../base/report.js";

const INTERVAL_MS = 50;

/** Turns positions in passes and files into one fraction that never goes back, at a rate that a page can draw. */
export class ProgressMeter {
  readonly #callback: ((progress: Progress) => unknown) | undefined;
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

  constructor(callback: ((progress: Progress) => unknown) | undefined) {
    this.#callback = callback;
  }

  get isWatched(): boolean {
    return this.#callback !== undefined;
  }

  /** For one of several files, which ends at `endFraction` of the whole. */
  startFile(endFraction: number, before: { bytes: number; rows: number }, allFilesBytes: number | undefined): void {
    if (this.#hasManyFiles) this.#fraction = this.#fileEnd;
    this.#hasManyFiles = true;
    this.#fileEnd = endFraction;
    this.#before = before;
    this.#allFilesBytes = allFilesBytes;
  }

  /** `passesLeft` includes this one. */
  startPass(passesLeft: number): void {
    this.#passStart = this.#fraction;
    this.#passEnd = this.#fraction + (this.#fileEnd - this.#fraction) / passesLeft;
  }

  update(bytesRead: number, fileBytes: number | undefined, rows: number): void {
    if (!this.#callback || Date.now() - this.#lastCall < INTERVAL_MS) return;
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

  finish(bytesRead: number, rows: number): void {
    this.#callback?.({ bytesRead, bytesTotal: bytesRead, fraction: 1, rows });
  }
}
