// The one loop between a source and the core: feed a chunk, take the events and the output, and repeat.
import type { Input } from "../io/sources/input.js";
import { acquireInstance, type WasmName } from "./engine.js";
import { type ErrorDetails, messageOf, RowtreeError } from "../base/errors.js";
import { createHost } from "./host.js";
import { parseLines } from "./json-lines.js";
import { counted, zeroCounts } from "../base/report.js";
import type { Counts, Detected, FileReport, LogEntry, RejectedRow } from "../base/report.js";
import type { Run } from "./run.js";
import { type Session, Step } from "./wasm.js";

export interface Job {
  /** As registered in cpp/jobs. */
  name: string;
  /** The half of the core that holds it, if not the usual one. */
  wasm?: WasmName;
  /** JSON, and bytes for texts such as schemas. Callbacks and the signal are left out here. */
  options: object;
  /** Absent for a job that works on its options alone. */
  input?: Input;
}

/** How a job takes part in a conversion of several files. */
export interface Part {
  file: FileReport;
  /** Passes that another job will make over the same input. */
  laterPasses: number;
  /** It repeats an earlier job, whose events were already passed on. */
  isRepeat: boolean;
}

interface Summary {
  counts: Partial<Counts>;
  detected: Detected;
  extras: Record<string, unknown>;
  entriesOmitted: number;
}

/** Runs a job, adds it to the report, and closes its input. Each chunk is lent until the next is asked for. */
export async function* runJob(run: Run, job: Job): AsyncGenerator<Uint8Array, void> {
  const file = startFile(run, job.input);
  try {
    yield* runPart(run, job, { file, laterPasses: 0, isRepeat: false });
    await finishFile(run, file);
  } catch (error) {
    if (!run.signal.aborted) Object.assign(file, { status: "failed", error });
    throw error;
  } finally {
    await job.input?.close();
  }
}

export function startFile(run: Run, input: Input | undefined): FileReport {
  const file: FileReport = { name: input?.name ?? "", status: "aborted", ...zeroCounts(), detected: {} };
  if (input) run.files.push(file);
  return file;
}

export async function finishFile(run: Run, file: FileReport): Promise<void> {
  file.status = "done";
  const log = (level: LogEntry["level"], code: string, message: string): Promise<void> =>
    run.log({ level, code, message, file: file.name });
  if (file.charactersRemoved > 0) {
    const removed = counted(file.charactersRemoved, "character");
    await log("warning", "CHARACTERS_REMOVED", `removed ${removed} that the output cannot hold, such as control codes`);
  }
  if (file.cellsGuarded > 0) {
    const cells = counted(file.cellsGuarded, "cell");
    const message = `put ' before ${cells} that a spreadsheet would run as a formula; \`escapeFormulas\` turns this off`;
    await log("warning", "CELLS_GUARDED", message);
  }
  if (file.rowsRejected > 0)
    await log("warning", "ROWS_REJECTED", `left out ${counted(file.rowsRejected, "invalid row")}`);
  await log("debug", "DETECTED", `detected ${JSON.stringify(file.detected)}`);
  await log("info", "FILE_DONE", `read ${counted(file.rowsRead, "row")} and wrote ${counted(file.rowsWritten, "row")}`);
}

/** `runJob` for a caller that keeps the input open and the file's status itself. */
export async function* runPart(run: Run, job: Job, part: Part): AsyncGenerator<Uint8Array, void> {
  const { name, wasm = "wasm", options, input } = job;
  const { file } = part;
  run.signal.throwIfAborted();
  await input?.open(run);
  if (input) file.name = input.name;
  const instance = await acquireInstance(wasm);
  const coreOptions = { ...withoutCallbacks(options), inputName: input?.name, inputOrigin: input?.origin };
  // After a trap the instance is in an unknown state: it is neither asked again nor reused.
  let isSound = true;
  const guarded = <Value>(call: () => Value): Value => {
    try {
      return call();
    } catch (cause) {
      isSound = false;
      const reason = `a fault in rowtree itself stopped the job (${messageOf(cause)})`;
      throw new RowtreeError({ code: "INTERNAL", reason, file: input?.name }, { cause });
    }
  };
  const session = guarded(() => new instance.core.Session(name, coreOptions, createHost()));
  let passesLeft = session.passes() + part.laterPasses;
  let chunks: AsyncGenerator<Uint8Array, void> | undefined;
  file.bytesWritten = 0;
  try {
    for (;;) {
      const step = guarded(() => session.run());
      if (!part.isRepeat) await passOnEvents(run, session, input);
      if (input && chunks) run.progress.update(input.bytesRead, input.size, session.rows());
      const output = session.output();
      file.bytesWritten += output.length;
      if (output.length > 0) yield output;
      await run.breathe();
      if (step === Step.done) break;
      if (step === Step.rewind) {
        await chunks?.return();
        chunks = undefined;
        passesLeft--;
      } else if (step === Step.needInput) {
        if (!chunks) run.progress.startPass(passesLeft);
        chunks ??= input?.pass(run, passesLeft > 1);
        const chunk = (await chunks?.next())?.value;
        guarded(() => (chunk ? feed(session, chunk) : session.end()));
      }
    }
    const error = JSON.parse(session.error()) as ErrorDetails | null;
    // It is the wrong module, and the caller may yet supply the right one.
    if (error?.code === "WASM_LOAD") isSound = false;
    if (error) throw new RowtreeError({ ...(!error.code.startsWith("OPTION_") && { file: input?.name }), ...error });
  } finally {
    if (isSound) {
      const { counts, detected, extras, entriesOmitted } = JSON.parse(session.summary()) as Summary;
      Object.assign(file, counts, { detected: { ...input?.detected, ...detected }, bytesRead: input?.bytesRead ?? 0 });
      file.charactersRemoved += input?.charactersRemoved ?? 0;
      Object.assign(run.extras, extras);
      if (!part.isRepeat) run.logEntriesOmitted += entriesOmitted;
      session.delete();
      // After an abort, a sink may still be writing the chunk that it was lent.
      if (!run.signal.aborted) instance.release();
    }
    await chunks?.return();
  }
}

function feed(session: Session, chunk: Uint8Array): void {
  const room = session.reserve(chunk.length);
  if (!room) return;
  room.set(chunk);
  session.commit(chunk.length);
}

function withoutCallbacks(options: object): object {
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => name !== "signal" && typeof value !== "function"),
  );
}

async function passOnEvents(run: Run, session: Session, input: Input | undefined): Promise<void> {
  const bytes = session.events();
  if (bytes.length === 0) return;
  for (const event of parseLines<LogEntry | RejectedRow>(new TextDecoder().decode(bytes))) {
    if ("level" in event) {
      await run.log(input ? { ...event, file: input.name } : event);
    } else {
      const pending = run.reject(run.hasManyFiles ? { ...event, file: input?.name } : event);
      if (pending) await pending;
    }
  }
}
