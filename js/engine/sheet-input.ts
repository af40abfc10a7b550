// A workbook's sheet as a job's input: each pass runs cpp/jobs/workbook/read_sheet.cpp, which gives row frames.
import { RowtreeError } from "../base/errors.js";
import type { Detected, NewEntry } from "../base/report.js";
import { Input } from "../io/input/input.js";
import { LazySource } from "../io/sources/source.js";
import type { Archive } from "../io/zip/archive.js";
import { archiveOf } from "./containers.js";
import { runJob } from "./driver.js";
import type { JobInput, Listener } from "./job.js";
import type { Run } from "./run.js";

export class SheetInput implements JobInput {
  readonly format = "frames";
  readonly charactersRemoved = 0;
  readonly detected: Detected = {};
  /** As much of the file as has been read of the sheet. */
  bytesRead = 0;

  readonly #file: Input;
  readonly #sheet: string | number | undefined;
  readonly #isOwner: boolean;
  /** A later pass meets the same warnings, and then perhaps more. */
  #entriesLogged = 0;
  #entriesOmitted = 0;

  /** One that `isOwner` closes the file. Several sheets of it may be read at once. */
  constructor(file: Input, sheet: string | number | undefined, isOwner: boolean) {
    this.#file = file;
    this.#sheet = sheet;
    this.#isOwner = isOwner;
  }

  get name(): string {
    return this.#file.name;
  }

  get origin(): string | undefined {
    return this.#file.origin;
  }

  get size(): number | undefined {
    return this.#file.size;
  }

  expectedSize(): number | undefined {
    return this.size;
  }

  async open(): Promise<void> {}

  rest(): void {
    if (this.#isOwner) this.#file.rest();
  }

  close(): void {
    if (this.#isOwner) this.#file.close();
  }

  async *pass(run: Run): AsyncGenerator<Uint8Array, void> {
    const archive = (await archiveOf(run, this.#file)) as Archive;
    const members = archive.members.filter(({ name }) => /\.(xml|rels)$/i.test(name));
    // The sheet is the last part to be opened, because it is read twice.
    let latest: Input | undefined;
    const parts = archive.sources(members, run.options.maxExpansion).map(({ parts: source }): Input => {
      const open: typeof source.open = (signal) => ((latest = part), source.open(signal));
      const part = new Input(new LazySource({ ...source, open }), "schema");
      return part;
    });
    const { maxRecordBytes, maxColumns, maxDepth, maxAttributes, maxBufferedBytes } = run.options;
    const { nullValues, sampleRows } = run.options as Record<string, unknown>;
    const frames = runJob(run, {
      name: "read-sheet",
      wasm: "workbookWasm",
      options: {
        sheet: this.#sheet,
        nullValues,
        sampleRows,
        maxRecordBytes,
        maxColumns,
        maxDepth,
        maxAttributes,
        maxBufferedBytes,
      },
      others: Object.fromEntries(parts.map((part) => [part.name, part])),
      isInner: true,
      listener: this.#listener(run),
    });
    try {
      for await (const chunk of frames) {
        this.bytesRead = Math.round(((this.size ?? 0) * (latest?.bytesRead ?? 0)) / (latest?.size || 1));
        yield chunk;
      }
    } catch (error) {
      throw error instanceof RowtreeError && error !== run.fatalWarning ? this.#blamed(error, parts) : error;
    }
  }

  #listener(run: Run): Listener {
    let entriesMet = 0;
    return {
      log: async (entry: NewEntry) => {
        if (++entriesMet <= this.#entriesLogged) return;
        this.#entriesLogged = entriesMet;
        await run.log({ ...entry, file: this.name });
      },
      sumUp: ({ detected, extras, entriesOmitted = 0 }) => {
        Object.assign(this.detected, detected);
        if (run.files.length <= 1) Object.assign(run.extras, extras);
        run.logEntriesOmitted += Math.max(entriesOmitted - this.#entriesOmitted, 0);
        this.#entriesOmitted = Math.max(entriesOmitted, this.#entriesOmitted);
      },
    };
  }

  /** The user knows the workbook, not its parts. */
  #blamed(error: RowtreeError, parts: Input[]): RowtreeError {
    const isOfPart = parts.some(({ name }) => name === error.file);
    if (error.file !== undefined && !isOfPart) return error;
    const { reason: _, ...details } = error.toJSON();
    const cause = isOfPart ? `in its part ${error.file}, ${details.cause}` : details.cause;
    return new RowtreeError({ ...details, cause, file: this.name });
  }
}
