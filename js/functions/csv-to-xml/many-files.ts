// Several files as one document. No row of a file is written until all of it is known to convert.
import { finishFile, type Job, runPart, startFile } from "../../engine/driver.js";
import { RowtreeError } from "../../base/errors.js";
import type { FileReport } from "../../base/report.js";
import type { Run } from "../../engine/run.js";
import { errorEntry } from "../../engine/work.js";
import { Input } from "../../io/sources/input.js";

/** A file's output is kept up to this size. A larger one is converted twice, to keep memory flat. */
const MOST_KEPT_BYTES = 4 * 2 ** 20;

/** Bad content fails its file. A source that cannot be read, or a bad option, fails them all. */
function failsOnlyItsFile(error: unknown): error is RowtreeError {
  if (!(error instanceof RowtreeError)) return false;
  return /^SOURCE_(ENCODING|FORMAT)$/.test(error.code) || !/^(SOURCE_|OPTION_|WASM_|INTERNAL)/.test(error.code);
}

function withPart(job: Job, part: object, input: Input): Job {
  return { name: job.name, options: { ...job.options, part }, input };
}

/** The whole output if it is small, and nothing if it is not. */
async function tryFile(run: Run, job: Job, file: FileReport): Promise<Uint8Array[] | undefined> {
  let kept: Uint8Array[] | undefined = [];
  for await (const chunk of runPart(run, job, { file, laterPasses: 1, isRepeat: false })) {
    if (file.bytesWritten > MOST_KEPT_BYTES) kept = undefined;
    kept?.push(new Uint8Array(chunk));
  }
  return kept;
}

async function* convertFile(run: Run, job: Job, input: Input, part: object): AsyncGenerator<Uint8Array, void> {
  const file = startFile(run, input);
  const whole = withPart(job, part, input);
  let kept: Uint8Array[] | undefined;
  try {
    kept = await tryFile(run, whole, file);
  } catch (error) {
    if (run.signal.aborted) throw error;
    Object.assign(file, { status: "failed", error, rowsWritten: 0, bytesWritten: 0, charactersRemoved: 0 });
    if (!failsOnlyItsFile(error)) throw error;
    await run.log(errorEntry(error));
    const placeholder = { ...file };
    const empty = withPart(job, { ...part, failed: true }, new Input({ name: input.name, data: "" }, "csv"));
    yield* runPart(run, empty, { file: placeholder, laterPasses: 0, isRepeat: true });
    file.bytesWritten = placeholder.bytesWritten;
    return;
  }
  yield* kept ?? runPart(run, whole, { file, laterPasses: 0, isRepeat: true });
  await finishFile(run, file);
}

export async function* convertFiles(run: Run, job: Job, inputs: Input[]): AsyncGenerator<Uint8Array, void> {
  if (inputs.length === 0) throw new RowtreeError({ code: "SOURCE_INVALID", reason: "the list of sources is empty" });
  run.hasManyFiles = true;
  const sizes = inputs.map((input) => (run.progress.isWatched ? input.expectedSize() : undefined));
  const total = sizes.reduce((sum, size) => (sum === undefined || size === undefined ? undefined : sum + size), 0);
  const before = { bytes: 0, rows: 0 };
  let expectedSoFar = 0;
  for (const [at, input] of inputs.entries()) {
    expectedSoFar += sizes[at] ?? 0;
    run.progress.startFile(total ? expectedSoFar / total : (at + 1) / inputs.length, { ...before }, total);
    yield* convertFile(run, job, input, { first: at === 0, last: at === inputs.length - 1 });
    await input.close();
    before.bytes += input.bytesRead;
    before.rows += run.files[at]?.rowsRead ?? 0;
  }
}
