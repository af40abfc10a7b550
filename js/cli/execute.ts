// Runs one subcommand: gathers its options and inputs, and finishes or removes its files however it ends.
import { constants } from "node:os";
import { messageOf, RowtreeError } from "../base/errors.js";
import type { LogEntry, Progress, RejectedRow, Report } from "../index.js";
import { isPlainObject } from "../base/declare.js";
import { optionError } from "../base/parse-options.js";
import { adaptSource } from "../io/adapt.js";
import { Outputs } from "../io/node/outputs.js";
import { PendingFile } from "../io/node/pending-file.js";
import type { Call, Command } from "./command.js";
import { gatherOptions } from "./config.js";
import { optionsFromFlags } from "./flags.js";
import { inputOptions, type Inputs, openInputs } from "./inputs.js";
import { asJson } from "./json.js";
import { openStdout, RejectsFile, type Write } from "./outputs.js";
import { isTerminal, Terminal } from "./terminal.js";
import { requestFiles } from "./url-inputs.js";

export const Exit = { done: 0, failed: 1, usage: 2, someFilesFailed: 3 } as const;

export interface FrameFlags extends Record<string, unknown> {
  output?: string;
  config?: string;
  report?: string;
  rejects?: string;
}

class Execution {
  readonly #command: Command;
  readonly #flags: FrameFlags;
  readonly #terminal: Terminal;
  readonly #stopping = new AbortController();
  #inputs: Inputs = { sources: [] };
  #outputs = new Outputs([]);
  /** Apart from the outputs, because it is written after a failure too. */
  #reportFile: PendingFile | undefined;
  #hasReaderLeft = false;
  #report: Promise<Report> | undefined;

  constructor(command: Command, flags: FrameFlags) {
    this.#command = command;
    this.#flags = { ...flags, output: flags.output === "-" ? undefined : flags.output };
    this.#terminal = new Terminal({ ...inputOptions, ...command.options });
  }

  async run(operands: string[]): Promise<number> {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.once(signal, () => this.#interrupt(signal));
    try {
      return await this.#convert(operands);
    } catch (error) {
      return await this.#fail(error);
    } finally {
      this.#discard();
    }
  }

  async #convert(operands: string[]): Promise<number> {
    const command = this.#command;
    const flags = this.#flags;
    const options = gatherOptions(flags.config, optionsFromFlags(flags, command.options));
    try {
      if (command.inputs !== "own")
        this.#inputs = await openInputs(
          operands,
          command.reads === "xml" ? "xml" : "csv",
          flags,
          this.#stopping.signal,
        );
    } finally {
      // A mailbox that cannot be read must not leave the report of an earlier run.
      this.#guardInputs(operands, options);
    }
    const { sources } = this.#inputs;
    if (command.inputs === "one" && sources.length > 1) {
      throw optionError(`${command.name} takes one input, not ${sources.length}`);
    }
    const rejects =
      flags.rejects === undefined ? undefined : new RejectsFile(this.#outputs.create(flags.rejects), flags.rejects);
    const name = sources.length === 1 ? adaptSource(sources[0]).name : undefined;
    let write: Write | undefined;
    let stdout: Write | undefined;
    const call: Call = {
      operands,
      sources: sources as Call["sources"],
      options: this.#withCallbacks(options, rejects && ((row) => rejects.add({ ...row, file: row.file ?? name }))),
      flags,
      output: flags.output,
      track: (report) => void (this.#report = report),
      describe: (error) => this.#terminal.describe(error),
      createFile: (path) => this.#outputs.create(path),
      createFolder: (path) => this.#outputs.createFolder(path),
      print: (text) => (stdout ??= this.#openStdout())(Buffer.from(text)),
      write: async (result) => {
        write ??= this.#openMain();
        if (typeof result === "object" && "report" in result) {
          call.track(result.report);
          if (flags.output === undefined && /zip|sheet/.test(result.mediaType) && isTerminal("stdout"))
            throw optionError("the result is no text; name a file for it with -o");
          return result.writeTo(write);
        }
        for (const piece of typeof result === "string" ? [result] : result) await write(Buffer.from(piece));
      },
    };
    const verdict = await command.run(call);
    rejects?.flush();
    const report = await this.#saveReport();
    this.#outputs.commit(this.#inputs.confirm !== undefined);
    this.#reportFile?.commit();
    if (verdict === "failed") return Exit.failed;
    await this.#inputs.confirm?.(report, (text) => this.#terminal.say("warning", text));
    return report?.allFilesTransformed === false ? Exit.someFilesFailed : Exit.done;
  }

  #guardInputs(operands: string[], { dtd, sample, schemas, tables }: Record<string, unknown>): void {
    const others = Object.values(tables ?? {}).map((table) => (isPlainObject(table) ? table.source : undefined));
    const sources = [
      ...this.#inputs.sources,
      dtd,
      sample,
      ...others,
      ...(isPlainObject(schemas) ? Object.values(schemas) : []),
    ];
    const paths = [
      0,
      this.#flags.config ?? [],
      ...operands,
      ...requestFiles(this.#flags),
      ...sources.map((source) => adaptSource(source).path ?? []),
    ].flat();
    this.#outputs = new Outputs(paths);
    if (this.#flags.report !== undefined) this.#reportFile = this.#outputs.reserve(this.#flags.report);
  }

  #openStdout(): Write {
    this.#outputs.reserveStdout();
    return openStdout();
  }

  /** A reader of the result may leave early, as `head` does. Any other closed pipe is a failure. */
  #openMain(): Write {
    const { output } = this.#flags;
    const file = output === undefined ? undefined : this.#outputs.create(output);
    const write = file ? (bytes: Uint8Array) => file.write(bytes) : this.#openStdout();
    return async (bytes) => {
      try {
        await write(bytes);
      } catch (error) {
        this.#hasReaderLeft = ((error as Error).cause as NodeJS.ErrnoException).code === "EPIPE";
        throw error;
      }
    };
  }

  #withCallbacks(options: Record<string, unknown>, onRejected: ((row: RejectedRow) => void) | undefined): object {
    const terminal = this.#terminal;
    const extras = {
      signal: this.#stopping.signal,
      onWarning(entry: LogEntry): void {
        if (entry.level === "error" || options.logLevel !== "error") terminal.log(entry);
      },
      ...(Terminal.wantsBar(this.#flags.output) && { onProgress: (now: Progress) => terminal.showProgress(now) }),
      // Whoever asks for the rejected rows wants the run to go on past them.
      ...(onRejected && { onInvalidRow: "warn", onRejected }),
    };
    return {
      ...Object.fromEntries(Object.entries(extras).filter(([name]) => name in this.#command.options)),
      ...options,
    };
  }

  async #saveReport(): Promise<Report | undefined> {
    const report = await this.#report;
    for (const entry of report?.log ?? []) {
      if (entry.level === "debug" || (entry.code === "LOG_TRUNCATED" && entry.level === "warning"))
        this.#terminal.log(entry);
    }
    if (this.#reportFile) for (const piece of asJson(report ?? { status: "done" })) this.#reportFile.write(piece);
    return report;
  }

  async #fail(error: unknown): Promise<number> {
    if (this.#hasReaderLeft) return Exit.done;
    this.#discard();
    this.#terminal.say("error", this.#terminal.describe(error));
    if (error instanceof RowtreeError && error.code.startsWith("OPTION_")) return Exit.usage;
    if (!this.#reportFile) return Exit.failed;
    try {
      // A conversion that was never read has a report that never settles.
      const settled = this.#report && (await Promise.race([this.#report, Promise.resolve(undefined)]));
      // It starts afresh, since the failure may have come after the report of a success was written.
      const file = (this.#reportFile = new PendingFile(this.#flags.report as string));
      for (const piece of asJson({ ...settled, status: "failed", error })) file.write(piece);
      file.commit();
    } catch (secondError) {
      if (messageOf(secondError) !== messageOf(error)) this.#terminal.say("error", messageOf(secondError));
    }
    return Exit.failed;
  }

  #discard(): void {
    this.#terminal.clearBar();
    this.#outputs.discard();
    this.#reportFile?.discard();
  }

  #interrupt(signal: NodeJS.Signals): void {
    this.#discard();
    this.#terminal.say("error", `stopped by ${signal === "SIGINT" ? "Ctrl-C" : signal}`);
    // Dying of the signal tells a shell to stop its script too, and does not wait for a blocked read.
    process.kill(process.pid, signal);
    // The first process of a container cannot die of a signal.
    process.exit(128 + constants.signals[signal]);
  }
}

/** Resolves to the exit code. */
export function execute(command: Command, operands: string[], flags: FrameFlags): Promise<number> {
  return new Execution(command, flags).run(operands);
}
