// Inputs that turn out to be zips. A workbook stands for one of its sheets, and any other zip for its members.
import { RowtreeError, UNNAMED } from "../base/errors.js";
import { isUnzippedWorkbook } from "../io/input/format.js";
import { Input } from "../io/input/input.js";
import type { Archive } from "../io/zip/archive.js";
import { type Job, type JobInput, madeInput } from "./job.js";
import type { Run } from "./run.js";

/** Loaded only once a zip is met. */
const contents = (): Promise<typeof import("./contents.js")> => import("./contents.js");

function mayBeZip(input: JobInput): input is Input {
  return input instanceof Input && !input.holdsObjects && ["any", "csv", "xml"].includes(input.expected);
}

const isPlainText = (format: string | undefined): boolean => format !== undefined && !isUnzippedWorkbook(format);

/** Nothing if the input is no zip. */
export function archiveOf(run: Run, input: Input): Promise<Archive | undefined> {
  return input.archive(run);
}

/** The one file that an input means. Closing the result closes the input. */
export async function soleFile(run: Run, input: JobInput): Promise<JobInput> {
  if (!mayBeZip(input)) return input;
  // What opens at once is text, and stands for itself.
  const isText = input.expected === "xml" ? input.opensAtOnce() : isPlainText(input.identifyAtOnce(run));
  if (isText) return input;
  const format = input.expected === "xml" ? "xml" : await input.identify(run);
  if (isUnzippedWorkbook(format)) return (await import("./sheet-files.js")).sheetFile(input, format);
  const archive = await archiveOf(run, input);
  return archive ? soleFile(run, await (await contents()).soleFileIn(run, input, archive)) : input;
}

/** The same among several files, where a bad one must fail in its turn. */
export async function soleFileOrFailure(run: Run, input: JobInput): Promise<JobInput> {
  try {
    return await soleFile(run, input);
  } catch (error) {
    return failing(run, input, error);
  }
}

async function failing(run: Run, input: JobInput, error: unknown): Promise<JobInput> {
  if (!(error instanceof RowtreeError) || error === run.fatalWarning) throw error;
  input.close();
  return madeInput(error.file ?? input.name, input.format, () => {
    throw error;
  });
}

async function plainZip(run: Run, input: JobInput): Promise<Archive | undefined> {
  const archive = mayBeZip(input) ? await archiveOf(run, input) : undefined;
  return archive?.isDocument ? undefined : archive;
}

/** Files are opened one at a time, so only those that are likely to be zips are looked into beforehand. */
export async function withMembers(run: Run, files: readonly JobInput[]): Promise<JobInput[]> {
  const groups: (JobInput | JobInput[])[] = [];
  for (const file of files) {
    const isLikely =
      files.length === 1 || /\.zip$/i.test(file.name) || (file.name === UNNAMED && file.expectedSize() !== undefined);
    try {
      // Its format may call for another module.
      if (isLikely && mayBeZip(file) && file.expected !== "xml") await file.identify(run);
      const archive = isLikely ? await plainZip(run, file) : undefined;
      groups.push(archive ? await (await contents()).filesIn(run, file as Input, archive) : file);
    } catch (error) {
      groups.push([await failing(run, file, error)]);
    }
  }
  return groups.flat();
}

/** The job with the inputs that it is to read. The caller closes both these and the job's own. */
export async function unpackInputs(run: Run, job: Job): Promise<Job> {
  let { input, files, others } = job;
  if (files) files = await withMembers(run, files);
  const archive = input && job.takesMany ? await plainZip(run, input) : undefined;
  if (archive) {
    const members = await (await contents()).filesIn(run, input as Input, archive);
    [input, files] = members.length === 1 ? [members[0], undefined] : [undefined, members];
  }
  if (input) input = await soleFile(run, input);
  if (others) {
    const found: [string, JobInput][] = [];
    for (const [name, other] of Object.entries(others)) found.push([name, await soleFile(run, other)]);
    others = Object.fromEntries(found);
  }
  return input === job.input && !files && !others ? job : { ...job, input, files, others };
}

/** A zip's entry of that name, whose folder and extension may be left out. Nothing if the source is no zip. */
export async function tableIn(run: Run, input: Input, name: string | number): Promise<JobInput | undefined> {
  const archive = await archiveOf(run, input);
  return archive && soleFile(run, await (await contents()).tableNamed(run, input, archive, name));
}
