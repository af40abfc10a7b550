// Runs every job, in the order that cpp/jobs/job.h gives, and pulls input only as output is taken.
import { RowtreeError } from "../base/errors.js";
import { unpackInputs } from "./containers.js";
import { finishFile, newFileReport } from "./file-reports.js";
import type { Job, Output } from "./job.js";
import { readFiles } from "./many-files.js";
import { identifyFiles, moduleFor } from "./module-choice.js";
import { Pool } from "./pool.js";
import type { Run } from "./run.js";
import { Session, type Turn } from "./session.js";

export type { Job, Piece } from "./job.js";

/** Gives the job with the inputs that it is to read. */
async function openInputs(run: Run, given: Job): Promise<Job> {
  const job = given.isUnpacked ? given : await unpackInputs(run, given);
  try {
    for (const each of [job.input ?? job.files?.[0], ...Object.values(job.others ?? {})]) await each?.open(run);
    if (job.files) await identifyFiles(run, job.files);
    return job;
  } catch (error) {
    closeInputs(job);
    throw error;
  }
}

function closeInputs({ input, files, others }: Job): void {
  input?.close();
  if (files) for (const file of files) file.close();
  if (others) for (const other of Object.values(others)) other.close();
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
  /** Until it is summed up. */
  let turn: Turn | undefined;
  try {
    run.throwIfStopped();
    if (given.files || given.others || !given.input?.opensAtOnce?.()) job = await openInputs(run, given);
    const { input, files } = job;
    const first = input ?? files?.[0];
    file.name = first?.name ?? "";
    const pool = Pool.of(moduleFor(job));
    session = new Session(run, job, pool, await pool.acquire(), first);
    if (files) return yield* readFiles(run, session, files, file) as AsyncGenerator<Out, void>;
    turn = { input, file, laterPasses: session.sweeps };
    for (let sweep = 0; sweep < session.sweeps; sweep++) {
      turn.laterPasses--;
      const opening = session.call((core) => core._begin_sweep(sweep), turn);
      if (opening) yield* opening as AsyncGenerator<Out, void>;
      yield* session.read(turn) as AsyncGenerator<Out, void>;
      const closing = session.call((core) => core._end_sweep(), turn);
      if (closing) yield* closing as AsyncGenerator<Out, void>;
    }
    session.sumUp(turn);
    turn = undefined;
    if (!job.isInner) await finishFile(run, file);
  } catch (error) {
    if (!run.isStopped && !(job.files && session)) Object.assign(file, { status: "failed", error });
    throw error;
  } finally {
    if (turn) session?.sumUp(turn);
    session?.close();
    if (!job.isInner) closeInputs(job);
    if (job !== given && !job.isInner) closeInputs(given);
  }
}
