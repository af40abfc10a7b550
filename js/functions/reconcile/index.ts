// The option `reconcile`. A first job reads each file's rows as text, and a step corrects and compares them. They then
// reach the planned job as one plain document for each file, so formulas, types and writers need know nothing of this.
import type { RowtreeError } from "../../base/errors.js";
import { unpackInputs } from "../../engine/containers.js";
import { runJob } from "../../engine/driver.js";
import type { Job, JobInput, Output, Piece } from "../../engine/job.js";
import { failsOnlyItsFile } from "../../engine/many-files.js";
import type { Call } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import { decodeFrames } from "../table/frames.js";
import { Invoices } from "./invoices.js";
import { StandIns } from "./stand-ins.js";
import { Statements } from "./statements.js";
import type { Context, Row, Step, TableOptions } from "./step.js";

type Options = Record<string, unknown>;

/** These say where values lie in the documents, and so are for the first job alone. */
const OF_DOCUMENTS = (
  "nodePath columns pivot repeated explode includeRecordName contextPaths outsideValues otherValues mixedContent " +
  "nested optionalColumns ignorePaths namespaces dtd repair"
).split(" ");
/** These work on rows, and so are for the planned job alone. */
const OF_ROWS = (
  "computed filter overrides fields select types nullValues fillDown requiredColumns includeInputFile includeLine " +
  "includePlace validate container outputEncoding bom indent tables name"
).split(" ");
/** A recipe has paths for every version and syntax, so most match nothing. Its step knows a foreign document. */
const EXPECTED =
  /^XML_(OTHER_RECORDS|PATH_UNMATCHED|RECORD_NAMES_DIFFER|NESTED_REPEATS|CONTEXT_REPLACED|OUTSIDE_RECORDS)$/;

const without = (options: Options, names: string[]): Options =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));

async function* readRows(run: Run, shared: Options, input: JobInput, tables: TableOptions[]) {
  const listed = tables.map((table, at) => ({ ...without(table, OF_ROWS), to: "objects", name: String(at) }));
  const options = { ...without(shared, OF_ROWS), to: "objects", takesSeveral: true, tables: listed };
  const passesOn = (code: string): boolean => !EXPECTED.test(code);
  const job = { name: "convert", options, input, isInner: true, isUnpacked: true, passesOn };
  // The first table streams, and the others wait for it.
  const waiting = tables.map((): Uint8Array[] => []);
  async function* chunksOf(table: number): AsyncGenerator<Uint8Array, void> {
    for await (const pieces of table === 0 ? runJob<Piece[]>(run, job) : []) {
      for (const { name, bytes } of pieces) if (bytes.length > 0) waiting[Number(name)]!.push(bytes.slice());
      yield* waiting[0]!.splice(0);
    }
    yield* waiting[table]!;
  }
  for (const table of tables.keys())
    for await (const rows of decodeFrames(chunksOf(table))) yield [table, rows] as [number, Row[]];
}

/** Gives each file's error, if it has one. */
async function addFiles(run: Run, step: Step, standIns: StandIns, files: readonly JobInput[], isMany: boolean) {
  const failures: (RowtreeError | undefined)[] = [];
  for (const [at, input] of files.entries()) {
    try {
      await step.add(input, at, standIns);
    } catch (error) {
      if (!isMany || !failsOnlyItsFile(run, error)) throw error;
      failures[at] = error;
      // The planned job stops at this file.
      if (!run.options.allow?.includes("FILE_FAILED") && !run.isInspection) return { failures, isComplete: false };
    } finally {
      input.close();
    }
  }
  return { failures, isComplete: true };
}

export async function* reconciled<Out extends Output>(
  call: Pick<Call<never>, "run" | "inputs" | "isMany" | "runJob">,
  plan: Partial<Job> & { options: Options },
): AsyncGenerator<Out, void> {
  const { run, inputs } = call;
  const { options } = plan;
  const given = { ...plan, name: "", takesMany: true };
  const { input, files = [input!] } = plan.isUnpacked
    ? plan
    : await unpackInputs(run, { ...given, ...(call.isMany ? { files: inputs } : { input: inputs[0] }) });
  const isListed = Array.isArray(options.tables);
  const tables = (isListed ? options.tables : [options]) as TableOptions[];
  const context: Context = { run, tables, read: (file, own) => readRows(run, options, file, own) };
  const step: Step = options.reconcile === "statements" ? new Statements(context) : new Invoices(context);
  const names = tables.map((table) => step.columnsOf(table, table.columns?.map(({ heading }) => heading) ?? []));
  const standIns = new StandIns(names);
  try {
    const { failures, isComplete } = await addFiles(run, step, standIns, files, !input);
    if (isComplete) await step.finish(standIns);
    const made = files.map((file, at) => standIns.inputFor(file, at, failures[at]));
    const own = tables.map((table, at) => ({ ...without(table, OF_DOCUMENTS), ...standIns.optionsOf(at) }));
    yield* call.runJob<Out>({
      ...plan,
      options: isListed ? { ...without(options, OF_DOCUMENTS), tables: own } : own[0]!,
      input: input && made[0],
      files: input ? undefined : made,
      isUnpacked: true,
      // The stand-ins are known to fit, and a file may rightly have no rows.
      passesOn: (code) => !/^XML_(OTHER_RECORDS|PATH_)/.test(code),
    });
  } finally {
    for (const [at, report] of run.files.entries())
      Object.assign(report, { bytesRead: files[at]?.bytesRead ?? 0, detected: { ...files[at]?.detected } });
    for (const each of [...files, step, standIns]) each.close?.();
  }
}
