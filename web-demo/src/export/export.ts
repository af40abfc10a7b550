// The whole conversion of all files. The package's workers convert, and their output is saved as it arrives.
import type { Conversion, Progress, RejectedRow, Source } from "rowtree";
import { generateXml, RowtreeError, toZip } from "rowtree/worker";
import {
  callOptions,
  convert,
  type Job,
  runOptions,
  sourceOf,
  stem,
  unchecked,
  writesManyDocuments,
  writesZip,
} from "../job/job.js";
import type { InputFile } from "../files/input-file.js";
import { problemOf } from "../job/problem.js";
import { type Settings, TARGETS } from "../job/settings.js";
import { Rejects } from "./rejects.js";
import { Spill } from "./spill.js";
import { Summary } from "./summary.js";

export interface ExportRequest {
  job: Job;
  files: InputFile[];
  /** Of a file that the user picked. The caller closes it. */
  writable: FileSystemWritableFileStream | undefined;
  /** For large results, in the origin's private file system. Without it they stay in memory. */
  folder: string | undefined;
  signal: AbortSignal;
  onProgress: (fraction: number, rows: number) => void;
}

export interface ExportResult {
  summary: Summary;
  /** Absent if it went to the picked file. */
  output: Blob | undefined;
  rejects: Blob | undefined;
  /** One of those two is a file in `folder`. */
  usesFolder: boolean;
}

type Sink = Pick<Spill, "write">;

function sizeOf(files: InputFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

class Export {
  readonly #request: ExportRequest;
  readonly #output: Spill;
  readonly #rejects: Rejects;
  readonly #summary = new Summary();
  readonly #totalBytes: number;
  #entry: Spill | undefined;
  #bytesDone = 0;

  constructor(request: ExportRequest) {
    this.#request = request;
    this.#output = new Spill(request.folder, "output");
    this.#rejects = new Rejects(request.folder);
    this.#totalBytes = sizeOf(request.files);
  }

  async run(): Promise<ExportResult> {
    const { job, files, writable } = this.#request;
    const summary = this.#summary;
    const sink = writable ?? this.#output;
    summary.bytesWritten = await (writesZip(job, files)
      ? this.#save(toZip(this.#entries()), sink)
      : this.#convert(files, sink));
    const output = writable ? undefined : await this.#output.finish();
    const rejects = await this.#rejects.finish();
    return { summary, output, rejects, usesFolder: this.#output.isOnDisk || this.#rejects.spill.isOnDisk };
  }

  discard(): void {
    for (const spill of [this.#output, this.#rejects.spill, this.#entry]) spill?.discard();
  }

  #callbacks(files: InputFile[]): Settings {
    const { job, signal, onProgress } = this.#request;
    const share = sizeOf(files);
    return {
      signal,
      // The summary names each file that failed.
      allow: [...(runOptions(job, files).allow ?? []), "FILE_FAILED"],
      onProgress: ({ fraction = 0, rows }: Progress) =>
        onProgress((this.#bytesDone + fraction * share) / (this.#totalBytes || 1), this.#summary.rowsRead + rows),
      // Rows that are only to be counted would be listed in part: the package passes on those with a bad date.
      ...(job.settings.onInvalidRow === "warn" && {
        onRejected: (row: RejectedRow) => this.#rejects.add({ ...row, file: row.file ?? files[0]?.name }),
      }),
    };
  }

  /** Gives the number of bytes. */
  async #save(conversion: Conversion, sink: Sink): Promise<number> {
    let size = 0;
    await conversion.writeTo((chunk) => {
      this.#request.signal.throwIfAborted();
      size += chunk.length;
      return sink.write(chunk as Uint8Array<ArrayBuffer>);
    });
    return size;
  }

  async #convert(files: InputFile[], sink: Sink): Promise<number> {
    const conversion = convert(this.#request.job, files, this.#callbacks(files));
    const size = await this.#save(conversion, sink);
    this.#rejects.settle(this.#summary.add(await conversion.report));
    return size;
  }

  /** Of several files, a bad one stops no other. */
  async *#entries(): AsyncGenerator<Source> {
    const { job, files } = this.#request;
    for (const file of files) {
      if (file.size === 0 && files.length > 1) {
        this.#summary.failures.push({ cause: "the file is empty", file: file.name });
        continue;
      }
      try {
        for await (const entry of writesManyDocuments(job) ? this.#documents(file) : this.#converted(file)) {
          this.#summary.documents++;
          yield entry;
        }
      } catch (error) {
        if (files.length === 1 || !(error instanceof RowtreeError)) throw error;
        this.#entry?.discard();
        this.#rejects.settle(new Set([file.name]));
        if (this.#summary.failures.push({ ...problemOf(error), file: error.file ?? file.name }) === files.length)
          throw error;
      }
      this.#bytesDone += file.size;
    }
  }

  async *#documents(file: InputFile): AsyncGenerator<Source> {
    const { job } = this.#request;
    const documents = generateXml(
      sourceOf(file, job.facts),
      unchecked({ ...callOptions(job, [file]), ...this.#callbacks([file]) }),
    );
    for await (const { id, xml } of documents) yield { name: `${stem(file.name)}-${id}.xml`, data: xml };
    this.#rejects.settle(this.#summary.add(await documents.report));
  }

  /** An entry cannot be taken back, so a file is converted in full before it goes into the zip. */
  async *#converted(file: InputFile): AsyncGenerator<Source> {
    const { job, folder } = this.#request;
    this.#entry = new Spill(folder, "entry");
    await this.#convert([file], this.#entry);
    yield { name: stem(file.name) + TARGETS[job.target].extension, data: await this.#entry.finish() };
  }
}

/** Rejects as soon as it is cancelled, even while the disk stalls. */
export function runExport(request: ExportRequest): Promise<ExportResult> {
  const { signal } = request;
  const running = new Export(request);
  return new Promise<ExportResult>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    running.run().then(resolve, reject);
  }).catch((error: unknown) => {
    running.discard();
    throw error;
  });
}
