// Runs one subcommand: gathers its options and inputs, and finishes or removes its files however it ends.
import { resolve } from "node:path";
import { messageOf, RowtreeError } from "../base/errors.js";
import type { LogEntry, Progress, RejectedRow, Report } from "../base/report.js";
import { isPlainObject } from "../base/declare.js";
import { optionError } from "../base/parse-options.js";
import { adaptSource } from "../io/adapt.js";
import type { Call, Command } from "./command.js";
import { gatherOptions } from "./config.js";
import { optionsFromFlags } from "./flags.js";
import { inputOptions, type Inputs, openInputs } from "./inputs.js";
import { Outputs, RejectsFile, type Write } from "./outputs.js";
import { Terminal } from "./terminal.js";
import { requestFiles } from "./url-inputs.js";

export const Exit = { done: 0, failed: 1, usage: 2, someFilesFailed: 3 } as const;

export interface FrameFlags extends Record<string, unknown> {
  output?: string;
  config?: string;
  report?: string;
  rejects?: string;
}

function isClosedPipe(error: unknown): boolean {
  return error instanceof RowtreeError && (error.cause as NodeJS.ErrnoException | undefined)?.code === "EPIPE";
}

class Execution {
  readonly #command: Command;
  readonly #flags: FrameFlags;
  readonly #terminal: Terminal;
  readonly #stopping = new AbortController();
  #inputs: Inputs = { sources: [] };
  #outputs = new Outputs([]);
  /** Apart from the outputs, because it is written after a failure too. */
  #reportOutput = new Outputs([]);
  #writeReport: Write | undefined;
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
      await this.#inputs.close?.();
    }
  }

  async #convert(operands: string[]): Promise<number> {
    const command = this.#command;
    const flags = this.#flags;
    const options = gatherOptions(flags.config, optionsFromFlags(flags, command.options));
    if (command.inputs !== "own") this.#inputs = await openInputs(operands, flags, this.#stopping.signal);
    const { sources } = this.#inputs;
    if (command.inputs === "one" && sources.length > 1) {
      throw optionError(`${command.name} takes one input, not ${sources.length}`);
    }
    this.#guardInputs(operands, options);
    const rejects =
      flags.rejects === undefined ? undefined : new RejectsFile(this.#outputs.create(flags.rejects), flags.rejects);
    let write: Write | undefined;
    const call: Call = {
      operands,
      sources: sources as Call["sources"],
      options: this.#withCallbacks(options, rejects),
      flags,
      output: flags.output,
      track: (report) => void (this.#report = report),
      describe: (error) => this.#terminal.describe(error),
      createFile: (path) => this.#outputs.create(path),
      write: async (result) => {
        write ??= this.#open(this.#outputs, flags.output);
        if (typeof result === "string") {
          await write(Buffer.from(result));
          return;
        }
        call.track(result.report);
        await result.writeTo(write);
      },
    };
    await command.run(call);
    rejects?.flush();
    const report = await this.#saveReport();
    this.#outputs.commit(this.#inputs.confirm !== undefined);
    this.#reportOutput.commit(false);
    await this.#inputs.confirm?.(sources.map((_, at) => report?.files[at]?.status === "done"));
    return report?.allFilesTransformed === false ? Exit.someFilesFailed : Exit.done;
  }

  #guardInputs(operands: string[], { dtd, schemas }: Record<string, unknown>): void {
    const sources = [...this.#inputs.sources, dtd, ...(isPlainObject(schemas) ? Object.values(schemas) : [])];
    const paths = [
      0,
      this.#flags.config ?? [],
      ...operands,
      ...requestFiles(this.#flags),
      ...sources.map((source) => adaptSource(source).path ?? []),
    ].flat();
    this.#outputs = new Outputs(paths);
    this.#reportOutput = new Outputs(paths);
    const { report, output, rejects } = this.#flags;
    if (report === undefined) return;
    if ([output, rejects].some((other) => other !== undefined && resolve(other) === resolve(report)))
      throw optionError(`${report} is named for two outputs`);
    this.#writeReport = this.#open(this.#reportOutput, report);
  }

  #open(outputs: Outputs, path: string | undefined): Write {
    if (path === undefined) return outputs.openStdout();
    const file = outputs.create(path);
    return (bytes) => file.write(bytes);
  }

  #withCallbacks(options: Record<string, unknown>, rejects: RejectsFile | undefined): object {
    const terminal = this.#terminal;
    const extras = {
      signal: this.#stopping.signal,
      onWarning(entry: LogEntry): void {
        if (entry.level === "error" || options.logLevel !== "error") terminal.say(entry.level, terminal.worded(entry));
      },
      ...(Terminal.wantsBar(this.#flags.output) && { onProgress: (now: Progress) => terminal.showProgress(now) }),
      // Whoever asks for the rejected rows wants the run to go on past them.
      ...(rejects && { onInvalidRow: "warn", onRejected: (row: RejectedRow) => rejects.add(row) }),
    };
    return {
      ...Object.fromEntries(Object.entries(extras).filter(([name]) => name in this.#command.options)),
      ...options,
    };
  }

  async #saveReport(): Promise<Report | undefined> {
    const report = await this.#report;
    for (const entry of report?.log ?? []) {
      if (entry.level === "debug" || entry.code === "LOG_TRUNCATED")
        this.#terminal.say(entry.level, this.#terminal.worded(entry));
    }
    await this.#writeReport?.(Buffer.from(`${JSON.stringify(report ?? { status: "done" }, undefined, 2)}\n`));
    return report;
  }

  async #fail(error: unknown): Promise<number> {
    if (isClosedPipe(error)) return Exit.done;
    this.#outputs.discard();
    this.#terminal.say("error", this.#terminal.describe(error));
    if (error instanceof RowtreeError && error.code.startsWith("OPTION_")) return Exit.usage;
    try {
      // A conversion that was never read has a report that never settles.
      const settled = this.#report && (await Promise.race([this.#report, Promise.resolve(undefined)]));
      const report = { ...settled, status: "failed", error };
      await this.#writeReport?.(Buffer.from(`${JSON.stringify(report, undefined, 2)}\n`));
      this.#reportOutput.commit(false);
    } catch (secondError) {
      if (messageOf(secondError) !== messageOf(error)) this.#terminal.say("error", messageOf(secondError));
    }
    return Exit.failed;
  }

  #discard(): void {
    this.#terminal.clearBar();
    this.#outputs.discard();
    this.#reportOutput.discard();
  }

  #interrupt(signal: NodeJS.Signals): void {
    this.#discard();
    this.#terminal.say("error", `stopped by ${signal === "SIGINT" ? "Ctrl-C" : signal}`);
    // Dying of the signal tells a shell to stop its script too, and does not wait for a blocked read.
    process.kill(process.pid, signal);
  }
}

/** Resolves to the exit code. */
export function execute(command: Command, operands: string[], flags: FrameFlags): Promise<number> {
  return new Execution(command, flags).run(operands);
}
