// The option `reconcile`. A first job reads each file's rows as text, and a step corrects and compares them. They then
// reach the planned job as one plain document for each file, so formulas, types and writers need know nothing of this.
import type { RowtreeError } from "../../base/errors.js";
import { unpackInputs } from "../../engine/containers.js";
import { runJob } from "../../engine/driver.js";
import type { Job, JobInput, Output, Piece } from "../../engine/job.js";
import { parseLines } from "../../engine/json-lines.js";
import { failsOnlyItsFile } from "../../engine/many-files.js";
import type { Call } from "../../engine/results.js";
import type { Run } from "../../engine/run.js";
import { Spool } from "../../io/bytes/spool.js";
import { Input } from "../../io/input/input.js";
import { CHUNK_BYTES, LazySource } from "../../io/sources/source.js";
import { Invoices } from "./invoices.js";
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
  const listed = tables.map((table, at) => ({ ...without(table, OF_ROWS), to: "jsonl", name: String(at) }));
  const options = { ...without(shared, OF_ROWS), to: "jsonl", takesSeveral: true, tables: listed };
  const passesOn = (code: string): boolean => !EXPECTED.test(code);
  const job = { name: "convert", options, input, isInner: true, isUnpacked: true, passesOn };
  const decoders = tables.map(() => new TextDecoder());
  const unfinished = tables.map(() => "");
  for await (const pieces of runJob<Piece[]>(run, job)) {
    for (const { name, bytes } of pieces) {
      const at = Number(name);
      const text = unfinished[at] + decoders[at]!.decode(bytes, { stream: true });
      const end = text.lastIndexOf("\n") + 1;
      unfinished[at] = text.slice(end);
      if (end > 0) yield [at, parseLines<Row>(text.slice(0, end))] as [number, Row[]];
    }
  }
}

const escaped = (text: string): string => text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The documents that stand for the files, one after the other in a spool. */
class StandIns {
  readonly #spool = new Spool();
  readonly #encoder = new TextEncoder();
  readonly #ranges = new Map<number, { start: number; end: number }>();
  /** For each table, the number of each column. */
  readonly #columns: Map<string, number>[];

  constructor(names: string[][]) {
    this.#columns = names.map((each) => new Map([...new Set(each)].map((name, at) => [name, at])));
  }

  add(file: number, table: number, rows: Row[]): void {
    const columns = this.#columns[table]!;
    let xml = "";
    for (const row of rows) {
      xml += `<t${table}>`;
      for (const name in row) {
        const at = columns.get(name) ?? columns.set(name, columns.size).size - 1;
        if (row[name]) xml += `<c${at}>${escaped(row[name])}</c${at}>`;
      }
      xml += `</t${table}>`;
    }
    const start = this.#ranges.get(file)?.start ?? this.#spool.size;
    this.#spool.append(this.#encoder.encode(xml));
    this.#ranges.set(file, { start, end: this.#spool.size });
  }

  optionsOf(table: number): Options {
    const columns = [...this.#columns[table]!].map(([heading, at]) => ({ heading, path: `c${at}` }));
    return { nodePath: [`/rows/t${table}`], columns, optionalColumns: columns.map(({ heading }) => heading) };
  }

  /** With a `failure`, it fails as its file did. */
  inputFor({ name, origin }: JobInput, file: number, failure: RowtreeError | undefined): Input {
    const { start = 0, end = 0 } = this.#ranges.get(file) ?? {};
    const spool = this.#spool;
    const encoder = this.#encoder;
    async function* chunks(): AsyncGenerator<Uint8Array, undefined> {
      if (failure) throw failure;
      yield encoder.encode("<rows>");
      for (let at = start; at < end; at += CHUNK_BYTES) yield await spool.readAt(at, Math.min(CHUNK_BYTES, end - at));
      yield encoder.encode("</rows>");
    }
    const open = () => {
      const rest = chunks();
      return { isRepeatable: true, encoding: "utf-8", read: async () => (await rest.next()).value, close() {} };
    };
    return new Input(new LazySource({ name, origin, size: () => end - start + "<rows></rows>".length, open }), "xml");
  }

  close(): void {
    this.#spool.close();
  }
}

/** Gives each file's error, if it has one. */
async function addFiles(run: Run, step: Step, files: readonly JobInput[], isMany: boolean) {
  const failures: (RowtreeError | undefined)[] = [];
  for (const [at, input] of files.entries()) {
    try {
      await step.add(input, at);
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
  const step = options.reconcile === "statements" ? new Statements(context) : new Invoices(context);
  const names = tables.map((table) => step.columnsOf(table, table.columns?.map(({ heading }) => heading) ?? []));
  const standIns = new StandIns(names);
  try {
    const { failures, isComplete } = await addFiles(run, step, files, !input);
    if (isComplete) for await (const { file, table, rows } of step.finish()) standIns.add(file, table, rows);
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
    for (const each of [...files, step, standIns]) each.close();
  }
}
