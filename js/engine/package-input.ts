// A file of several parts, such as a workbook, as a job's input. The core asks for each part as it needs it.
import { RowtreeError } from "../base/errors.js";
import type { Detected } from "../base/report.js";
import { Input } from "../io/input/input.js";
import type { LazySource, Room } from "../io/sources/source.js";
import type { JobInput, Parts } from "./job.js";
import type { Run } from "./run.js";

/** The core opens a package once, however many inputs stand for it. */
const numbers = new WeakMap<Input, number>();
let lastNumber = 0;

export class PackageInput implements JobInput, Parts {
  readonly format: string;
  readonly isRepeatable = true;
  readonly charactersRemoved = 0;
  readonly detected: Detected = {};
  readonly parts: Parts = this;
  readonly number: number;
  readonly names: string;
  /** As large a share of the file as has been read of the part that holds the rows. */
  bytesRead = 0;

  readonly #file: Input;
  readonly #sources: (run: Run) => Promise<LazySource[]>;
  readonly #open = new Set<Input>();
  #loaded: Promise<LazySource[]> | undefined;

  /**
   * `sources` gives the parts in the order of `names`, and is asked again after `rest`. A part whose name ends in .xml
   * or .rels is decoded, and any other is given as it is.
   */
  constructor(file: Input, format: string, names: string[], sources: (run: Run) => Promise<LazySource[]>) {
    this.#file = file;
    this.format = format;
    this.names = names.map((name) => `${name.replaceAll("\0", "")}\0`).join("");
    this.#sources = sources;
    if (!numbers.has(file)) numbers.set(file, (lastNumber = (lastNumber % 2 ** 31) + 1));
    this.number = numbers.get(file)!;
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

  /** It has no bytes but those of its parts. */
  async *pass(): AsyncGenerator<Uint8Array, void> {}

  async *read(run: Run, index: number, room: Room): AsyncGenerator<Uint8Array, void> {
    const source = (await (this.#loaded ??= this.#sources(run)))[index]!;
    const part = new Input(source, /\.(xml|rels)$/i.test(source.parts.name ?? "") ? "schema" : "bytes");
    this.#open.add(part);
    try {
      yield* part.pass(run, false, room);
    } catch (error) {
      throw error instanceof RowtreeError && error.file === part.name ? this.#blamed(error) : error;
    } finally {
      this.#open.delete(part);
      part.close();
    }
  }

  measure(hasEnded: boolean): void {
    const shares = [...this.#open].map(({ bytesRead, size }) => bytesRead / (size || 1));
    const share = hasEnded ? 1 : shares.length > 0 ? Math.min(...shares, 1) : 0;
    this.bytesRead = Math.max(this.bytesRead, Math.round((this.size ?? 0) * share));
  }

  rest(): void {
    this.bytesRead = 0;
    this.#loaded = undefined;
    this.#file.rest();
  }

  close(): void {
    this.#file.close();
  }

  /** The user knows the file, not its parts. */
  #blamed(error: RowtreeError): RowtreeError {
    const { reason: _, ...details } = error.toJSON();
    return new RowtreeError({ ...details, cause: `in its part ${error.file}, ${details.cause}`, file: this.name });
  }
}
