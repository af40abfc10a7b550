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
    run.signal.throwIfAborted();
    job = await unpackInputs(run, given);
    const { input, files } = job;
    const first = input ?? files?.[0];
    await first?.open(run);
    for (const other of Object.values(job.others ?? {})) await other.open(run);
    file.name = first?.name ?? "";
    session = new Session(run, job, await acquireInstance(job.wasm ?? "wasm"), first);
    if (files) return yield* readFiles(run, session, files, file) as AsyncGenerator<Out, void>;
    turn = { input, file, laterPasses: session.sweeps };
    for (let sweep = 0; sweep < session.sweeps; sweep++) {
      turn.laterPasses--;
      const opening = session.call((core) => core.beginSweep(sweep), turn);
      if (opening) yield* opening as AsyncGenerator<Out, void>;
      yield* session.read(turn) as AsyncGenerator<Out, void>;
      const closing = session.call((core) => core.endSweep(), turn);
      if (closing) yield* closing as AsyncGenerator<Out, void>;
    }
    session.sumUp(turn);
    turn = undefined;
    if (!job.isInner) await finishFile(run, file);
  } catch (error) {
    if (!run.signal.aborted && !(job.files && session)) Object.assign(file, { status: "failed", error });
    throw error;
  } finally {
    if (turn) session?.sumUp(turn);
    session?.close();
    for (const each of new Set([...inputsOf(job), ...inputsOf(given)])) if (each) await each.close();
  }
}
