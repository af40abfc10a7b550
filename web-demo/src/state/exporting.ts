// The whole conversion, from the button to the saved file. Output goes to a file that the user picks, where the
// browser can ask; else through temporary storage to a download; else through memory.
import { computed, signal } from "@preact/signals";
import { type ExportResult, runExport } from "../export/export.js";
import { download, downloadMilliseconds } from "../files/download.js";
import { hasStorage, reserveFolder, type TemporaryFolder } from "../files/temporary.js";
import { outputName } from "../job/job.js";
import { type Problem, problemOf } from "../job/problem.js";
import { job } from "./job.js";
import { askBeforeLeaving, files, format } from "./session.js";

/** A smaller input is not worth a dialog. */
const LARGE_INPUT_BYTES = 20 * 2 ** 20;
const LARGE_FOR_MEMORY_BYTES = 200 * 2 ** 20;
const PROGRESS_SECONDS = 0.1;

export type Exporting =
  | { status: "idle" | "cancelled" | "noPlace" }
  | { status: "running"; fraction: number; rows: number; seconds: number }
  | { status: "failed"; problem: Problem }
  | ({ status: "done"; name: string; seconds: number; isExpired?: boolean } & ExportResult);

export const exporting = signal<Exporting>({ status: "idle" });
export const isRunning = computed(() => exporting.value.status === "running");
export const inputBytes = computed(() => files.value.reduce((sum, file) => sum + file.size, 0));

const canStore = signal(true);
void hasStorage().then((answer) => (canStore.value = answer));

/** About how much memory the result will take, if that is much and it has nowhere else to go. */
export const memoryNeeded = computed(() => {
  const guess = inputBytes.value * (format.value === "csv" ? 4 : 1);
  const hasDisk = canStore.value || (window.showSaveFilePicker && exporting.value.status !== "noPlace");
  return !hasDisk && guess > LARGE_FOR_MEMORY_BYTES ? guess : undefined;
});

let stopping = new AbortController();
/** Puts off the removal of the present result's temporary copy. */
let keepResultFor: ((milliseconds: number) => void) | undefined;

export function cancelExport(): void {
  stopping.abort();
}

// A result belongs to the files and settings that made it.
computed(() => [files.value, job.value]).subscribe(() => {
  if (!isRunning.peek()) exporting.value = { status: "idle" };
});

askBeforeLeaving(() => isRunning.value);

/** The copy must outlast the downloads that read it, and no more. */
function removeLater(folder: TemporaryFolder, done: Extract<Exporting, { status: "done" }>): typeof keepResultFor {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let deadline = 0;
  return (milliseconds) => {
    deadline = Math.max(deadline, Date.now() + milliseconds);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (exporting.value === done) exporting.value = { ...done, isExpired: true };
      void folder.remove();
    }, deadline - Date.now());
  };
}

export function downloadResult(content: Blob, name: string): void {
  download(content, name);
  keepResultFor?.(downloadMilliseconds(content.size));
}

/** What was written so far never reaches the picked file. The dialog has left that empty, and so of no use. */
async function discard(handle?: FileSystemFileHandle, writable?: FileSystemWritableFileStream): Promise<void> {
  await writable?.abort();
  if ((await handle?.getFile())?.size === 0) await handle?.remove?.();
}

/** The time to look at the summary and ask for the rejected rows. */
const REJECTS_MILLISECONDS = 10 * 60_000;

async function exportTo(handle: FileSystemFileHandle | undefined, name: string): Promise<void> {
  const began = performance.now();
  const seconds = (): number => (performance.now() - began) / 1000;
  let shownAt = -Infinity;
  const onProgress = (fraction: number, rows: number): void => {
    // Each of a thousand small files tells of its end.
    if (seconds() - shownAt < PROGRESS_SECONDS) return;
    shownAt = seconds();
    exporting.value = { status: "running", fraction, rows, seconds: seconds() };
  };
  stopping = new AbortController();
  const request = { job: job.value, files: files.value, signal: stopping.signal, onProgress };
  onProgress(0, 0);
  const folder = await reserveFolder();
  let writable: FileSystemWritableFileStream | undefined;
  try {
    writable = await handle?.createWritable();
    const result = await runExport({ ...request, folder: folder?.name, writable });
    await writable?.close();
    const done = { ...result, status: "done" as const, name, seconds: seconds() };
    exporting.value = done;
    keepResultFor = folder && result.usesFolder ? removeLater(folder, done) : undefined;
    if (result.rejects) keepResultFor?.(REJECTS_MILLISECONDS);
    if (result.output) downloadResult(result.output, name);
    if (!result.usesFolder) void folder?.remove();
  } catch (error) {
    await discard(handle, writable).catch(() => {});
    void folder?.remove();
    const wasCancelled = stopping.signal.aborted;
    exporting.value = wasCancelled ? { status: "cancelled" } : { status: "failed", problem: problemOf(error) };
  }
}

export async function startExport({ asksForPlace = true } = {}): Promise<void> {
  const suggestedName = outputName(job.value, files.value);
  if (!asksForPlace || !window.showSaveFilePicker || inputBytes.value < LARGE_INPUT_BYTES) {
    return exportTo(undefined, suggestedName);
  }
  const handle = await window.showSaveFilePicker({ suggestedName }).catch(() => undefined);
  if (handle) return exportTo(handle, handle.name);
  exporting.value = { status: "noPlace" };
}
