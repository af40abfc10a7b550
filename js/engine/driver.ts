// Runs every job, in the order that cpp/jobs/job.h gives, and pulls input only as output is taken.
import { RowtreeError } from "../base/errors.js";
import { unpackInputs } from "./containers.js";
import { finishFile, newFileReport } from "./file-reports.js";
import { acquireInstance } from "./instances.js";
import type { Job, JobInput, Output } from "./job.js";
import { readFiles } from "./many-files.js";
import type { Run } from "./run.js";
import { Session, type Turn } from "./session.js";

export type { Job, Piece } from "./job.js";

function inputsOf({ input, files = [], others = {} }: Job): (JobInput | undefined)[] {
  return [input, ...files, ...Object.values(others)];
}

async function* readOne(session: Session, turn: Turn): AsyncGenerator<Output, void> {
  try {
    for (let sweep = 0; sweep < session.sweeps; sweep++) {
      turn.laterPasses = session.sweeps - sweep - 1;
      yield* session.call((core) => core.beginSweep(sweep), turn);
      yield* session.read(turn);
      yield* session.call((core) => core.endSweep(), turn);
    }
  } finally {
    session.sumUp(turn);
  }
}

/**
 * Runs a job, adds it to the report, and closes its inputs. Each output is lent until the next is asked for.
 * A job with named outputs is run as `runJob<Piece[]>`.
 */
export async function* runJob<Out extends Output = Uint8Array>(run: Run, given: Job): AsyncGenerator<Out, void> {
  const named = given.input ?? given.files?.[0];
  if (given.files && !named) throw new RowtreeError({ code: "SOURCE_INVALID", cause: "the list of sources is empty" });
  const file = newFileReport(named?.name ?? "");
  if (named && !given.isInner) run.files.push(file);
  let job = given;
  let session: Session | undefined;
  try {
    run.signal.throwIfAborted();
    job = await unpackInputs(run, given);
    const { input, files } = job;
    const first = input ?? files?.[0];
    await first?.open(run);
    for (const other of Object.values(job.others ?? {})) await other.open(run);
    file.name = first?.name ?? "";
    session = new Session(run, job, await acquireInstance(job.wasm ?? "wasm"), first);
    const outputs = files ? readFiles(run, session, files, file) : readOne(session, { input, file, laterPasses: 0 });
    yield* outputs as AsyncGenerator<Out, void>;
    if (!files && !job.isInner) await finishFile(run, file);
  } catch (error) {
    if (!run.signal.aborted && !(job.files && session)) Object.assign(file, { status: "failed", error });
    throw error;
  } finally {
    session?.close();
    for (const each of new Set([...inputsOf(job), ...inputsOf(given)])) await each?.close();
  }
}
