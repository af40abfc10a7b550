// Several files through one job. Nothing of a file is written until all of it is known to convert.
import { RowtreeError } from "../base/errors.js";
import type { FileReport } from "../base/report.js";
import { soleFileOrFailure } from "./containers.js";
import { finishFile, newFileReport } from "./file-reports.js";
import type { JobInput, Output } from "./job.js";
import { errorEntry, type Run } from "./run.js";
import type { Session, Turn } from "./session.js";

/** A file's output is kept up to this size. A larger one is converted twice, to keep memory flat. */
const MOST_KEPT_BYTES = 4 * 2 ** 20;
const BATCH_BYTES = 2 ** 16;

/** Bad content fails its file. A source that cannot be read, or a bad option, fails them all. */
export function failsOnlyItsFile(run: Run, error: unknown): error is RowtreeError {
  if (!(error instanceof RowtreeError) || error === run.fatalWarning) return false;
  return /^SOURCE_(ENCODING|FORMAT)$/.test(error.code) || !/^(SOURCE_|OPTION_|WASM_|INTERNAL)/.test(error.code);
}

/** Throws, unless the run may go on without the file. */
async function leaveOut(run: Run, file: string, error: RowtreeError): Promise<void> {
  const code = "FILE_FAILED";
  await run.log(errorEntry(error));
  if (run.expectedLosses.includes(code)) return run.countLoss(code, 1);
  const { allow = [] } = run.options;
  if (allow.includes(code) || run.isInspection)
    return run.log({ level: "warning", code, file, cause: "this file is left out" });
  const own = error.toJSON();
  const remedies = [
    ...error.remedies,
    { option: "allow", value: [...allow, code], effect: "continues without such files" },
  ];
  throw new RowtreeError({ ...own, file: own.file ?? file, reason: undefined, code, remedies }, { cause: error });
}

function copyOf(output: Output): Output {
  return Array.isArray(output) ? output.map((piece) => ({ ...piece, bytes: piece.bytes.slice() })) : output.slice();
}

/** The file's whole output if it is small. Nothing if it is not, or if the file has failed. */
async function tryFile(run: Run, session: Session, turn: Turn & { input: JobInput }): Promise<Output[] | undefined> {
  const { input, file } = turn;
  const bytesBefore = file.bytesWritten;
  let kept: Output[] | undefined = [];
  try {
    if (!input.opensAtOnce?.()) await input.open(run);
    file.name = input.name;
    for await (const output of session.read(turn)) {
      if (file.bytesWritten > MOST_KEPT_BYTES) kept = undefined;
      kept?.push(copyOf(output));
    }
    session.sumUp(turn);
    // A download that a sweep leaves half read would keep its connection while all other files are read.
    if (turn.laterPasses > 1 && !input.isRepeatable && input.bytesRead !== input.size)
      for await (const _ of input.pass(run, true));
  } catch (error) {
    if (run.isStopped) throw error;
    kept = undefined;
    if (turn.input === session.file) session.sumUp(turn);
    Object.assign(file, { status: "failed", error, rowsWritten: 0, charactersRemoved: 0, cellsGuarded: 0 });
    if (!failsOnlyItsFile(run, error)) throw error;
    await leaveOut(run, file.name, error);
  }
  if (!kept) file.bytesWritten = bytesBefore;
  return kept;
}

/** In the last sweep, for a file that has failed or whose output was too large to keep. */
async function* writeAnew(session: Session, turn: Turn & { input: JobInput }): AsyncGenerator<Output, void> {
  const { input, file } = turn;
  const again = { ...turn, laterPasses: 0, isRepeat: true };
  if (input !== session.file) session.beginFile(input);
  yield* session.call((core) => core._undo_file(file.status === "failed"), again) ?? [];
  if (file.status !== "failed") yield* session.read(again);
}

/** The output of small files. Handing on each by itself, and writing it, would cost as much as converting it. */
class Batch {
  readonly #bytes = new Uint8Array(BATCH_BYTES);
  #size = 0;

  /** False if it does not fit. Named outputs never do. */
  add([output, ...more]: Output[]): boolean {
    if (!output) return true;
    if (Array.isArray(output) || more.length > 0 || this.#size + output.length > BATCH_BYTES) return false;
    this.#bytes.set(output, this.#size);
    this.#size += output.length;
    return true;
  }

  /** Lent, like any output. */
  take(): Uint8Array[] {
    const size = this.#size;
    this.#size = 0;
    return size > 0 ? [this.#bytes.subarray(0, size)] : [];
  }
}

/** `first` is the first file's report, which is already in the run's. */
export async function* readFiles(
  run: Run,
  session: Session,
  files: readonly JobInput[],
  first: FileReport,
): AsyncGenerator<Output, void> {
  const batch = new Batch();
  try {
    yield* sweepFiles(run, session, files, first, batch);
  } catch (error) {
    // The files before a fault come out, however small they are.
    if (!run.isStopped) yield* batch.take();
    throw error;
  }
}

async function* sweepFiles(
  run: Run,
  session: Session,
  files: readonly JobInput[],
  first: FileReport,
  batch: Batch,
): AsyncGenerator<Output, void> {
  const inputs = [...files];
  const reports = [first];
  const progress = run.progress?.forFiles(inputs, session.sweeps);
  let isRepeat = false;
  for (let sweep = 0; sweep < session.sweeps; sweep += isRepeat ? 0 : 1) {
    const isLast = sweep === session.sweeps - 1;
    let outside: Turn = { input: undefined, file: first, laterPasses: 0, isRepeat };
    let hasLostFile = false;
    yield* session.call((core) => core._begin_sweep(sweep), outside) ?? [];
    for (const [at, given] of inputs.entries()) {
      // Nothing waits for a file that may be slow.
      if (isLast && !given.opensAtOnce?.()) yield* batch.take();
      const input = (inputs[at] = await soleFileOrFailure(run, given));
      const file = (reports[at] ??= newFileReport(input.name));
      if (run.files.length === at) run.files.push(file);
      progress?.(sweep, at, reports[at - 1]);
      const turn = { input, file, laterPasses: isLast ? 1 : 2, isRepeat };
      if (isLast) {
        const kept = file.status === "failed" ? undefined : await tryFile(run, session, turn);
        if (!kept || !batch.add(kept)) {
          yield* batch.take();
          yield* kept ?? writeAnew(session, turn);
        }
        if (file.status !== "failed") await finishFile(run, file);
        input.close();
      } else if (file.status !== "failed") {
        if (!(await tryFile(run, session, turn))) {
          hasLostFile = true;
          if (input === session.file) yield* session.call((core) => core._undo_file(false), turn) ?? [];
        }
        input.rest?.();
      }
      outside = { ...outside, file };
    }
    yield* batch.take();
    isRepeat = hasLostFile;
    if (!isRepeat) yield* session.call((core) => core._end_sweep(), outside) ?? [];
  }
  session.sumUp(undefined);
}
