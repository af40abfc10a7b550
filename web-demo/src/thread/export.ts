// The whole conversion, in a thread of its own: there the output can go from the wasm's memory straight to a file.
import {
  csvToXml,
  FileNames,
  generateXml,
  init,
  readCsv,
  RowtreeError,
  splitXml,
  xmlToCsv,
  xmlToTables,
  xmlToXlsx,
} from "rowtree";
import type { Progress, RejectedRow, Report } from "rowtree";
import { convert, fileOptions, sourceOf, stem, unchecked, writesManyDocuments, writesZip } from "../job/job.js";
import { problemOf, problemOfEntry } from "../job/problem.js";
import { TARGETS } from "../job/settings.js";
import type { ExportRequest, ExportResult, Summary, ThreadMessage } from "./messages.js";
import { Rejects } from "./rejects.js";
import { Relay, type Sink, Spill } from "./sinks.js";
import { type Entry, writeZip } from "./zip.js";

const MOST_WARNINGS = 100;
const api = { csvToXml, readCsv, splitXml, xmlToCsv, xmlToTables, xmlToXlsx };

function post(message: ThreadMessage): void {
  self.postMessage(message);
}

function sizeOf(files: File[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

class Export {
  readonly #request: ExportRequest;
  readonly #rejects: Rejects;
  readonly #names = new FileNames();
  readonly #totalBytes: number;
  #bytesDone = 0;
  readonly #summary: Summary = {
    rowsRead: 0,
    rowsWritten: 0,
    rowsRejected: 0,
    rowsLeftOut: 0,
    bytesWritten: 0,
    documents: 0,
    failures: [],
    warnings: [],
    warningsOmitted: 0,
  };

  constructor(request: ExportRequest) {
    this.#request = request;
    this.#rejects = new Rejects(request.folder);
    this.#totalBytes = sizeOf(request.files);
  }

  async run(): Promise<ExportResult> {
    const { modules, job, files, folder, isRelayed } = this.#request;
    const summary = this.#summary;
    await init(modules);
    const spill = new Spill(folder, "output");
    const sink: Sink = isRelayed ? new Relay() : spill;
    const write = (chunk: Uint8Array): Promise<void> => {
      summary.bytesWritten += chunk.length;
      return sink.write(chunk);
    };
    await (writesZip(job, files) ? writeZip(this.#entries(), write) : this.#convert(files, write));
    const output = await sink.finish();
    const rejects = await this.#rejects.finish();
    return { summary, output, rejects, usesFolder: spill.isOnDisk || this.#rejects.spill.isOnDisk };
  }

  #callbacks(files: File[]): object {
    const share = sizeOf(files);
    return {
      onProgress: ({ fraction = 0, rows }: Progress) =>
        post({
          kind: "progress",
          fraction: (this.#bytesDone + fraction * share) / (this.#totalBytes || 1),
          rows: this.#summary.rowsRead + rows,
        }),
      // Rows that are only to be counted would be listed in part: the package passes on those with a bad date.
      ...(this.#request.job.settings.onInvalidRow === "warn" && {
        onRejected: (row: RejectedRow) => this.#rejects.add({ ...row, file: row.file ?? files[0]?.name }),
      }),
    };
  }

  #count(report: Report): void {
    const summary = this.#summary;
    summary.record = report.detected.nodePath;
    summary.mapping = report.mapping;
    summary.tables = report.tables?.map(({ name }) => name);
    for (const file of report.files) {
      if (file.status === "failed") summary.failures.push(problemOf(file.error));
      else
        for (const count of ["rowsRead", "rowsWritten", "rowsRejected", "rowsLeftOut"] as const)
          summary[count] += file[count];
    }
    const failed = new Set(report.files.filter(({ status }) => status === "failed").map(({ name }) => name));
    this.#rejects.settle(failed);
    const warnings = (report.log ?? []).filter(({ level, file = "" }) => level === "warning" && !failed.has(file));
    const kept = warnings.slice(0, MOST_WARNINGS - summary.warnings.length);
    summary.warnings.push(...kept.map(problemOfEntry));
    summary.warningsOmitted += warnings.length - kept.length + report.logEntriesOmitted;
  }

  async #convert(files: File[], write: Sink["write"]): Promise<void> {
    const conversion = convert(api, this.#request.job, files, this.#callbacks(files));
    await conversion.writeTo(write);
    this.#count(await conversion.report);
  }

  /** Of several files, a bad one stops no other. */
  async *#entries(): AsyncGenerator<Entry> {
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
        if (files.length === 1 || !(error instanceof RowtreeError) || error.code.startsWith("OPTION_")) throw error;
        this.#rejects.settle(new Set([file.name]));
        if (this.#summary.failures.push({ file: file.name, ...problemOf(error) }) === files.length) throw error;
      }
      this.#bytesDone += file.size;
    }
  }

  async *#documents(file: File): AsyncGenerator<Entry> {
    const { job } = this.#request;
    const documents = generateXml(
      sourceOf(file, job.encodings),
      unchecked({ ...job.settings, ...fileOptions(job), ...this.#callbacks([file]) }),
    );
    for await (const { id, xml } of documents) {
      yield { name: this.#names.take(`${stem(file.name)}-${id}`, ".xml"), input: xml };
    }
    this.#count(await documents.report);
  }

  /** An entry cannot be taken back, so a file is converted in full before it goes into the zip. */
  async *#converted(file: File): AsyncGenerator<Entry> {
    const { job, folder } = this.#request;
    const spill = new Spill(folder, "entry");
    const input = await this.#convert([file], (chunk) => spill.write(chunk))
      .then(() => spill.finish())
      .finally(() => spill.close());
    yield { name: this.#names.take(stem(file.name), TARGETS[job.target].extension), input };
  }
}

/** Serves one request. The page then ends the thread, which frees its memory and its files. */
export function serveExport(): void {
  const serve = ({ data }: MessageEvent<ExportRequest>): void =>
    void new Export(data).run().then(
      (result) => post({ kind: "done", result }),
      (error: unknown) => post({ kind: "failed", problem: problemOf(error) }),
    );
  self.addEventListener("message", serve, { once: true });
}
