// Runs one subcommand: gathers its options and inputs, and finishes or removes its files however it ends.
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { messageOf, RowtreeError } from "../base/errors.js";
import type { LogEntry, Progress, RejectedRow, Report } from "../index.js";
import { isPlainObject } from "../base/declare.js";
import { optionError } from "../base/parse-options.js";
import { saveInFolder } from "../functions/to-file.js";
import { adaptSource } from "../io/adapt.js";
import { statsOf } from "../io/node/from-folder.js";
import { type Writer, writerTo } from "../io/node/writer.js";
import { Outputs } from "../io/node/outputs.js";
import { PendingFile } from "../io/node/pending-file.js";
import { fromFolder } from "../node.js";
import type { Call, Command } from "./command.js";
import { gatherOptions } from "./config.js";
import { optionsFromFlags } from "./flags.js";
import { inputOptions, type Inputs, openInputs } from "./inputs.js";
import { asJson } from "./json.js";
import { formatOfName, type Target, targetOf } from "./output-format.js";
import { openStdout, RejectsFile, type Write } from "./outputs.js";
import { recipeHint } from "./recipe-hint.js";
import { isTerminal, Terminal } from "./terminal.js";
import { requestFiles } from "./url-inputs.js";

export const Exit = { done: 0, failed: 1, usage: 2, someFilesFailed: 3 } as const;

export interface FrameFlags extends Record<string, unknown> {
  output?: string;
  config?: string;
  report?: string;
  rejects?: string;
}

/** Such a folder is one source, whose files the mapping picks by name. Any other stands for its files. */
function holdsRelatedTables(
  [folder, ...others]: string[],
  { tables, links }: Record<string, unknown>,
  target: Target,
): boolean {
  if (folder === undefined || others.length > 0 || !statsOf(folder)?.isDirectory()) return false;
  if (links === undefined) return target.format === "xml" && existsSync(join(folder, "rowtree_mapping.json"));
  return isPlainObject(tables) && Object.values(tables).some((table) => isPlainObject(table) && !table.source);
}

function pathsOf(source: unknown): string | string[] {
  const { files, path } = adaptSource(source);
  return files?.flatMap((file) => pathsOf(file)) ?? path ?? [];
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
    this.#terminal = new Terminal({ ...inputOptions, ...command.options }, command.inputs === "own");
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
    const typed = optionsFromFlags(flags, command.options);
    const { to: storedFormat, ...options } = gatherOptions(flags.config, typed);
    const target = this.#target(operands, storedFormat);
    try {
      if (holdsRelatedTables(operands, options, target)) this.#inputs = { sources: [fromFolder(operands[0]!)] };
      else if (command.inputs !== "own")
        this.#inputs = await openInputs(
          operands,
          command.reads === "xml" || command.reads === "any" ? command.reads : "csv",
          flags,
          this.#stopping.signal,
          options,
        );
    } finally {
      // A mailbox that cannot be read must not leave the report of an earlier run.
      this.#guardInputs(operands, options);
    }
    const { sources } = this.#inputs;
    if (command.inputs === "one" && sources.length > 1) {
      throw optionError(
        `${command.name} takes one input, not ${sources.length}${command.isPreset ? "; `rowtree convert` takes several" : ""}`,
      );
    }
    const rejects =
      flags.rejects === undefined ? undefined : new RejectsFile(this.#outputs.create(flags.rejects), flags.rejects);
    const name = sources.length === 1 ? adaptSource(sources[0]).name : undefined;
    let main: Writer | undefined;
    let stdout: Write | undefined;
    const call: Call = {
      operands,
      sources: sources as Call["sources"],
      options: this.#withCallbacks(options, rejects && ((row) => rejects.add({ ...row, file: row.file ?? name }))),
      configNames: Object.keys(options).filter((each) => !(each in typed)),
      flags: command.hasJsonFlag && target.format === "json" ? { ...flags, json: true } : flags,
      output: flags.output,
      target,
      track: (report) => void (this.#report = report),
      describe: (error) => this.#terminal.describe(error),
      createFile: (path) => this.#outputs.create(path),
      writeFolder: async (result, folder) => {
        call.track(result.report);
        await saveInFolder(result, folder, this.#outputs, call.options);
      },
      print: (text) => (stdout ??= this.#openStdout())(Buffer.from(text)),
      write: async (result) => {
        const { write } = (main ??= await this.#openMain());
        if (typeof result === "object" && "report" in result) {
          this.#report ??= result.report;
          if (flags.output === undefined && /zip|sheet/.test(result.mediaType) && isTerminal("stdout"))
            throw optionError("the result is not text; name a file for it with -o");
          return result.writeTo(write);
        }
        for await (const piece of typeof result === "string" ? [result] : result) await write(Buffer.from(piece));
      },
    };
    const verdict = await command.run(call);
    await main?.end();
    rejects?.flush();
    const report = await this.#saveReport();
    this.#outputs.commit(this.#inputs.confirm !== undefined);
    this.#reportFile?.commit();
    if (verdict) return verdict === "failed" ? Exit.failed : Exit.someFilesFailed;
    const hint = await recipeHint(command.name, options, this.#inputs.sources[0]);
    if (hint && options.logLevel !== "error") this.#terminal.say("note", hint);
    await this.#inputs.confirm?.(report, (text) => this.#terminal.say("warning", text));
    return report?.allFilesTransformed === false ? Exit.someFilesFailed : Exit.done;
  }

  /** `storedFormat` is the `to` of a config, which counts where neither --to nor the extension says. */
  #target(operands: string[], storedFormat: unknown): Target {
    const { name, writes } = this.#command;
    const { output, to } = this.#flags;
    if (!writes) return { kind: "folder" };
    const last = operands.at(-1) ?? "";
    if (
      output === undefined &&
      operands.length > 1 &&
      formatOfName(last) &&
      !/[*?[{:]/.test(last) &&
      !existsSync(last) &&
      writes.length > 1
    )
      throw optionError(`there is no input ${last}; -o ${last} makes it the output`);
    const target = targetOf(output, to);
    target.format ??= targetOf(undefined, storedFormat).format;
    if (target.format && !writes.includes(target.format))
      throw optionError(`${name} cannot write ${target.format}; it writes ${writes.join(" or ")}`);
    return target;
  }

  #guardInputs(operands: string[], { dtd, sample, schemas, rules, tables }: Record<string, unknown>): void {
    const others = Object.values(tables ?? {}).map((table) => (isPlainObject(table) ? table.source : undefined));
    const sources = [
      ...this.#inputs.sources,
      dtd,
      sample,
      ...others,
      ...[schemas, rules].flatMap((files) => (isPlainObject(files) ? Object.values(files) : [])),
    ];
    const paths = [
      0,
      this.#flags.config ?? [],
      ...operands,
      ...requestFiles(this.#flags),
      ...sources.map((source) => pathsOf(source)),
    ].flat();
    this.#outputs = new Outputs(paths);
    if (this.#flags.report !== undefined) this.#reportFile = this.#outputs.reserve(this.#flags.report);
  }

  #openStdout(): Write {
    this.#outputs.reserveStdout();
    return openStdout();
  }

  /** A reader of the result may leave early, as `head` does. Any other closed pipe is a failure. */
  async #openMain(): Promise<Writer> {
    const { output } = this.#flags;
    const writer =
      output === undefined
        ? { write: this.#openStdout(), end() {} }
        : await writerTo(this.#outputs.create(output), output);
    const write: Write = async (bytes) => {
      try {
        await writer.write(bytes);
      } catch (error) {
        this.#hasReaderLeft = ((error as Error).cause as NodeJS.ErrnoException).code === "EPIPE";
        throw error;
      }
    };
    return { ...writer, write };
  }

  #withCallbacks(options: Record<string, unknown>, onRejected: ((row: RejectedRow) => void) | undefined): object {
    const terminal = this.#terminal;
    const { allow = [] } = options;
    const extras = {
      signal: this.#stopping.signal,
      onWarning(entry: LogEntry): void {
        // The file's own error has just been printed.
        if (entry.code === "FILE_FAILED") return;
        if (entry.level === "error" || options.logLevel !== "error") terminal.log(entry);
      },
      ...(Terminal.wantsBar(this.#flags.output) && { onProgress: (now: Progress) => terminal.showProgress(now) }),
      // Whoever asks for the rejected rows wants the run to go on past them.
      ...(onRejected && { onInvalidRow: "warn", onRejected }),
    };
    return {
      ...Object.fromEntries(Object.entries(extras).filter(([name]) => name in this.#command.options)),
      ...options,
      // The other files are still written, and the exit code says that one failed.
      ...("allow" in this.#command.options && Array.isArray(allow) && { allow: [...allow, "FILE_FAILED"] }),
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
