// One job in a wasm instance: feeds it chunks, and takes its events and its output.
import { type ErrorDetails, type Message, type Place, messageOf, RowtreeError } from "../base/errors.js";
import type { FileReport } from "../base/report.js";
import type { Room } from "../io/sources/source.js";
import { parseEvents } from "./events.js";
import type { Instance } from "./instance.js";
import type { Job, JobInput, Output, Parts, Piece, Summary } from "./job.js";
import { parseLines } from "./json-lines.js";
import type { Pool } from "./pool.js";
import type { Run } from "./run.js";
import { type Core, Has, Part, type State, Status, STATUS_MASK } from "./wasm.js";

/** One reading of a file. */
export interface Turn {
  input: JobInput | undefined;
  file: FileReport;
  /** Passes that later turns will make over the same input. */
  laterPasses: number;
  /** It repeats an earlier turn, whose events were already passed on. */
  isRepeat?: boolean;
}

/** Further tables may be sheets of one file. So the core knows each by this mark and its own name. */
const OTHER = "\0";
const decoder = new TextDecoder();

function toPieces(index: Uint8Array, bytes: Uint8Array): Piece[] {
  let end = 0;
  return parseLines<[string, number, unknown?]>(decoder.decode(index)).map(([name, size, details]) => ({
    name,
    bytes: bytes.subarray(end, (end += size)),
    isLast: details !== undefined,
    details,
  }));
}

export class Session {
  /** How often the job goes through all its files. */
  readonly sweeps: number;
  readonly #run: Run;
  readonly #job: Job;
  readonly #pool: Pool;
  readonly #instance: Instance;
  readonly #core: Core;
  /** By the core's numbers: the current file, and then the others. */
  readonly #inputs: (JobInput | undefined)[];
  #file: JobInput | undefined;
  /** The parts of packages that are being read, by the core's serial numbers. */
  #openParts: Map<number, AsyncGenerator<Uint8Array, void>> | undefined;
  #latest: { json: string; encoding: string | undefined; summary: Summary } | undefined;
  /** After a trap the instance is in an unknown state: it is neither asked again nor reused. */
  #isSound = true;

  /** The inputs are open. */
  constructor(run: Run, job: Job, pool: Pool, instance: Instance, first: JobInput | undefined) {
    this.#run = run;
    this.#job = job;
    this.#pool = pool;
    this.#instance = instance;
    this.#core = instance.core;
    this.#inputs = [first];
    this.sweeps = this.#guarded(() => {
      instance.chooseJob(job);
      this.#core._open_session();
      if (job.others) this.#addInputs(job.others);
      instance.describeSource(first, job.files !== undefined);
      return this.#core._start_job();
    });
  }

  #addInputs(others: Readonly<Record<string, JobInput>>): void {
    for (const [name, other] of Object.entries(others)) {
      this.#inputs.push(other);
      this.#instance.describeSource(other, false, this.#job.aims?.has(name) ? OTHER + name : undefined);
      this.#core.addInput(name);
    }
  }

  /** The file that the job is in, if any. */
  get file(): JobInput | undefined {
    return this.#file;
  }

  /** Makes one call outside a file's steps. Gives what it wrote or threw, and mostly that is nothing. */
  call(action: (core: Core) => State, turn: Turn): AsyncGenerator<Output, void> | undefined {
    this.#file = undefined;
    const state = this.#guarded(() => action(this.#core));
    return state === 0 ? undefined : this.#deliver(state, turn);
  }

  async *#deliver(state: State, turn: Turn): AsyncGenerator<Output, void> {
    if (state & Has.events) await this.#passOn(turn);
    if (state & (Has.output | Has.pieces)) yield this.#output(state, turn);
    if (state & Has.error) throw this.#error();
  }

  /** Gives the most passes that the job will make over it. */
  beginFile(input: JobInput | undefined): number {
    this.#inputs[0] = this.#file = input;
    return this.#guarded(() => {
      this.#instance.describeSource(input, this.#job.files !== undefined);
      return this.#core._begin_file();
    });
  }

  /** Runs the job until it is done with this file. Each output is lent until the next is asked for. */
  async *read(turn: Turn): AsyncGenerator<Output, void> {
    const run = this.#run;
    const core = this.#core;
    const { input } = turn;
    const meter = this.#job.isInner ? undefined : run.progress;
    let passesLeft = this.beginFile(input) + turn.laterPasses;
    const passes: (AsyncGenerator<Uint8Array, void> | undefined)[] = [];
    const room = (count: number): Uint8Array | undefined => this.#guarded(() => this.#instance.room(count));
    if (input?.parts) meter?.startPass(1 + turn.laterPasses);
    try {
      for (;;) {
        const state = this.#guarded(() => core._run_job());
        const status = state & STATUS_MASK;
        if (state & Has.events) await this.#passOn(turn);
        if (input?.parts && core._report_count(0) > 0) input.parts.measure(false);
        if (input && (passes[0] || input.parts)) meter?.update(input.bytesRead, input.size, core._report_count(0));
        if (state & (Has.output | Has.pieces)) yield this.#output(state, turn);
        const pause = run.breathe();
        if (pause) await pause;
        if (state & Has.error) throw this.#error();
        if (status === Status.end) {
          for (const each of this.#inputs) each?.parts?.measure(true);
          return;
        }
        const at = this.#job.others ? core._current_input() : 0;
        if (status === Status.rewind) {
          await passes[at]?.return();
          passes[at] = undefined;
          if (at === 0) passesLeft = Math.max(passesLeft - 1, 1);
        } else if (status === Status.needInput) {
          const whole = meter ? undefined : this.#inputs[at]?.whole?.(run);
          let chunk: Uint8Array | void = whole;
          const parts = this.#inputs[at]?.parts;
          if (parts) {
            chunk = await this.#nextOfPart(parts, room);
          } else if (!whole) {
            if (at === 0 && !passes[0]) meter?.startPass(passesLeft);
            passes[at] ??= this.#inputs[at]?.pass(run, at > 0 || passesLeft > 1, room);
            chunk = (await passes[at]?.next())?.value;
          }
          this.#guarded(() => {
            if (chunk) this.#instance.feed(chunk);
            if (!chunk || whole) core._end_input();
          });
        }
      }
    } finally {
      for (const pass of passes) if (pass) await pass.return();
      if (this.#openParts) for (const part of this.#openParts.values()) await part.return();
      this.#openParts = undefined;
    }
  }

  async #nextOfPart(parts: Parts, room: Room): Promise<Uint8Array | void> {
    const core = this.#core;
    const open = (this.#openParts ??= new Map<number, AsyncGenerator<Uint8Array, void>>());
    const serial = core._awaited_serial();
    if (!open.has(serial)) {
      for (const [other, part] of open) if (!core._is_part_open(other) && open.delete(other)) await part.return();
      open.set(serial, parts.read(this.#run, core._awaited_part(), room));
    }
    return (await open.get(serial)!.next()).value;
  }

  /** Copies the core's counts and findings to the report. */
  sumUp(turn: Turn | undefined): void {
    if (!this.#isSound || this.#job.isInner) return;
    const json = decoder.decode(this.#instance.fetch(Part.summary));
    const encoding = turn?.input?.detected.encoding;
    // Thousands of files mostly say the same, and then share one object.
    if (json !== this.#latest?.json || encoding !== this.#latest.encoding) {
      const summary = JSON.parse(json) as Summary;
      summary.detected = Object.assign({}, turn?.input?.detected, summary.detected);
      this.#latest = { json, encoding, summary };
    }
    const { detected, extras, entriesOmitted } = this.#latest.summary;
    // `sheets` are those of the first file.
    if (this.#run.files.length > 1) delete extras?.sheets;
    if (extras) Object.assign(this.#run.extras, extras);
    if (!turn) return;
    const { file } = turn;
    const core = this.#core;
    file.rowsRead = core._report_count(0);
    file.rowsWritten = core._report_count(1);
    file.rowsRejected = core._report_count(2);
    file.rowsSkipped = core._report_count(3);
    file.rowsLeftOut = core._report_count(4);
    file.charactersRemoved = core._report_count(5);
    file.cellsGuarded = core._report_count(6);
    file.bytesRead = 0;
    file.detected = detected;
    if (extras?.repairs) file.repairs = extras.repairs;
    this.#run.addRejected(file);
    for (const each of this.#inputs) {
      file.bytesRead += each?.bytesRead ?? 0;
      file.charactersRemoved += each?.charactersRemoved ?? 0;
    }
    if (!entriesOmitted || turn.isRepeat) return;
    const omitted = Object.entries(entriesOmitted).filter(([code]) => this.#job.passesOn?.(code) !== false);
    this.#run.countOmitted(Object.fromEntries(omitted));
  }

  close(): void {
    if (this.#isSound) this.#core._close_session();
    // After an abort, a sink may still be writing the chunk that it was lent.
    this.#pool.release(this.#instance, this.#isSound && !this.#run.isStopped);
  }

  #guarded<Value>(call: () => Value): Value {
    try {
      return call();
    } catch (trap) {
      this.#isSound = false;
      const cause = `a fault in rowtree itself stopped the job (${messageOf(trap)})`;
      throw new RowtreeError({ code: "INTERNAL", cause, file: this.#inputs[0]?.name }, { cause: trap });
    }
  }

  #fetchJson(part: number): unknown {
    return JSON.parse(decoder.decode(this.#instance.fetch(part)));
  }

  #output(state: State, { file }: Turn): Output {
    const bytes = this.#instance.fetch(Part.output);
    file.bytesWritten += bytes.length;
    return state & Has.pieces ? toPieces(this.#instance.fetch(Part.pieces), bytes) : bytes;
  }

  async #passOn({ input, isRepeat }: Turn): Promise<void> {
    const { isInner, passesOn } = this.#job;
    if (isRepeat || (isInner && !passesOn)) return;
    const file = input?.name;
    for (const event of parseEvents(this.#instance.fetch(Part.events))) {
      if ("level" in event) {
        if (passesOn?.(event.code) === false) continue;
        this.#useOwnNames(event);
        this.#nameOther(event);
        await this.#run.log(file ? { file, ...event } : event);
      } else {
        const { completeRejection, options, reword } = this.#run;
        if (reword) event.reason = reword(event.reason, event.code);
        if (event.file?.startsWith(OTHER)) event.file = this.#job.others![event.file.slice(OTHER.length)]!.name;
        const row = completeRejection && options.onRejected ? await completeRejection(event) : event;
        const pending = this.#run.reject({ file, ...row });
        if (pending) await pending;
      }
    }
  }

  #useOwnNames(message: Partial<Message> & { code: string }): void {
    const names = new Map(Object.entries(this.#job.publicNames ?? {}));
    if (message.cause && this.#run.reword) message.cause = this.#run.reword(message.cause, message.code);
    if (message.subject) message.subject = names.get(message.subject) ?? message.subject;
    for (const remedy of message.remedies ?? []) remedy.option = names.get(remedy.option) ?? remedy.option;
  }

  #nameOther(message: Partial<Message> & Place): void {
    if (!message.file?.startsWith(OTHER)) return;
    const name = message.file.slice(OTHER.length);
    message.file = this.#job.others![name]!.name;
    this.#job.aims!.get(name)!(message);
  }

  #error(): RowtreeError {
    const error = this.#fetchJson(Part.error) as ErrorDetails;
    this.#useOwnNames(error);
    // It is the wrong module, and the caller may yet supply the right one.
    if (error.code === "WASM_LOAD") this.#isSound = false;
    if (!error.code.startsWith("OPTION_")) {
      const at = this.#core._current_input();
      const other = Object.keys(this.#job.others ?? {})[at - 1] ?? "";
      error.file ??= at > 0 && this.#job.aims?.has(other) ? OTHER + other : this.#inputs[at]?.name;
    }
    this.#nameOther(error);
    // A preset writes one format.
    const usable = error.remedies?.filter(({ option }) => option !== "to" || "to" in this.#run.options);
    return new RowtreeError({ ...error, remedies: this.#run.safestFirst(usable) });
  }
}
