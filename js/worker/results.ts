// Conversions, Sequences and values whose work is done on a worker. They start, stop and report as the others do.
import { Conversion, withExtension } from "../engine/conversion.js";
import { UNNAMED } from "../base/errors.js";
import type { Report } from "../base/report.js";
import type { Run } from "../engine/run.js";
import type { SequenceParts } from "../engine/sequence.js";
import { Work } from "../engine/work.js";
import type { CommonOptions } from "../base/common-options.js";
import { adaptSource } from "../io/sources/adapt.js";
import { packArguments, signalIn } from "./arguments.js";
import { LentSources } from "./lent-sources.js";
import type { Taking } from "./protocol.js";
import { RemoteCall } from "./remote-call.js";
import type { FunctionName } from "./serve.js";

const SCHEMA_FUNCTIONS = new Set(["generateXml", "inspectXsd", "suggestLinks"]);

type Options = Partial<CommonOptions> & { fileName?: string };

/** The worker knows what the job did. This thread knows how the run ended, and what its own handlers logged. */
function mergeReports(own: Report, remote: Report | undefined): Report {
  if (!remote) return own;
  const { status, error: _, log, ...counts } = remote;
  const entries = status === "failed" ? log?.slice(0, -1) : log;
  return {
    ...own,
    ...counts,
    allFilesTransformed: own.allFilesTransformed && remote.allFilesTransformed,
    logEntriesOmitted: own.logEntriesOmitted + remote.logEntriesOmitted,
    ...(own.log && { log: [...(entries ?? []), ...own.log] }),
  };
}

async function lastOf<Value>(values: AsyncIterable<Value>): Promise<Value> {
  let value!: Value;
  for await (value of values);
  return value;
}

/** A call of the library's function `name`, with a source or another subject, and options. */
export class RemoteResult {
  readonly report: Promise<Report>;
  readonly #name: string;
  readonly #subject: unknown;
  readonly #options: Options | undefined;
  readonly #sources = new LentSources();
  readonly #call = new RemoteCall(this.#sources);
  readonly #work: Work<Options>;
  #isPacked = false;

  constructor(name: FunctionName, subject: unknown, options: object | undefined) {
    this.#name = name;
    this.#subject = subject;
    const given = (this.#options = options as Options | undefined);
    this.#work = new Work<Options>(
      () => ({
        signal: signalIn(given),
        onWarning: given?.onWarning,
        logLevel: given?.logLevel,
        skipReport: given?.skipReport,
      }),
      () => {
        // Sources that were never lent are freed too.
        if (!this.#isPacked) this.#pack({});
        this.#sources.closeAll();
      },
    );
    this.report = this.#work.report.then((own) => mergeReports(own, this.#call.report));
  }

  /** Reads the result by `consume`, which runs on this thread as part of the run. */
  complete(consume: (run: Run) => Promise<void>): Promise<void> {
    return lastOf(
      this.#work.start(async function* (run) {
        yield await consume(run);
      }),
    );
  }

  items<Item>(run: Run, taking: Taking, moreOptions: object = {}): AsyncIterable<Item> {
    const readsSchemas =
      SCHEMA_FUNCTIONS.has(this.#name) || (this.#options as { layout?: unknown } | undefined)?.layout === "schema";
    const request = {
      wasm: readsSchemas ? ("schemaWasm" as const) : ("wasm" as const),
      name: this.#name,
      taking,
      args: this.#pack(moreOptions),
    };
    return this.#call.items(run, request, this.#options ?? {}) as AsyncIterable<Item>;
  }

  conversion(extension: string, mediaType: string): Conversion {
    const start = (): AsyncIterableIterator<Uint8Array> => this.#start("bytes");
    return new Conversion({ ...this.#outputParts(extension), mediaType, start });
  }

  sequenceParts<Value>(): SequenceParts<Value> {
    return {
      ...this.#outputParts(".jsonl"),
      signal: signalIn(this.#options),
      batches: () => this.#start("batches"),
      jsonLines: () => this.#start("jsonLines"),
    };
  }

  value<Value>(): Promise<Value> {
    return lastOf(this.#start<Value>("value"));
  }

  #start<Item>(taking: Taking): AsyncIterableIterator<Item> {
    return this.#work.start((run) => this.items<Item>(run, taking));
  }

  #pack(moreOptions: object): ReturnType<typeof packArguments> {
    this.#isPacked = true;
    const options = Object.keys(moreOptions).length > 0 ? { ...this.#options, ...moreOptions } : this.#options;
    return packArguments(this.#subject, options, this.#sources);
  }

  #outputParts(extension: string) {
    const isMany = Array.isArray(this.#subject) && extension !== ".jsonl";
    const sources = (isMany ? (this.#subject as unknown[]) : [this.#subject]).map((source) => adaptSource(source));
    const expectedName = withExtension(isMany ? "file" : (sources[0]?.name ?? UNNAMED), extension);
    return {
      report: this.report,
      fileName: (): string => this.#call.fileName ?? this.#options?.fileName ?? expectedName,
      inputPaths: sources.flatMap((source) => source.path ?? []),
    };
  }
}
