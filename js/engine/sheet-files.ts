// The workbooks that are no zips, each as a package of one part. containers.ts loads this when it meets one.
import { Spool } from "../io/bytes/spool.js";
import type { Input } from "../io/input/input.js";
import type { Ranges } from "../io/sources/chunks.js";
import { CHUNK_BYTES, LazySource } from "../io/sources/source.js";
import type { JobInput } from "./job.js";
import { PackageInput } from "./package-input.js";
import type { Run } from "./run.js";

const PART = "content";

function partOf(bytes: Ranges): LazySource[] {
  const open: LazySource["parts"]["open"] = () => {
    let offset = 0;
    const read = async (): Promise<Uint8Array | undefined> => {
      if (offset >= bytes.size) return undefined;
      const chunk = await bytes.readAt(offset, Math.min(bytes.size - offset, CHUNK_BYTES));
      offset += chunk.length;
      return chunk.length > 0 ? chunk : undefined;
    };
    return { isRepeatable: true, read, close() {} };
  };
  return [new LazySource({ name: PART, size: () => bytes.size, open })];
}

/** A text's sheets are read from several places at once, so it is copied, as UTF-8 and as Excel 2003 XML. */
class Copy {
  readonly #file: Input;
  readonly #isPage: boolean;
  #spool = new Spool();
  #filled: Promise<Ranges> | undefined;
  #hasWarned = false;

  constructor(file: Input, isPage: boolean) {
    this.#file = file;
    this.#isPage = isPage;
  }

  bytes(run: Run): Promise<Ranges> {
    return (this.#filled ??= this.#fill(run, this.#spool));
  }

  drop(): void {
    this.#spool.close();
    this.#spool = new Spool();
    this.#filled = undefined;
  }

  async #fill(run: Run, spool: Spool): Promise<Ranges> {
    this.#file.expect("any");
    const chunks = this.#file.pass(run, false);
    if (!this.#isPage) {
      for await (const chunk of chunks) spool.append(chunk);
      return spool;
    }
    const { rewriteTables } = await import("../io/sheets/html.js");
    const encoder = new TextEncoder();
    const isWhole = await rewriteTables(
      chunks,
      (xml) => spool.append(encoder.encode(xml)),
      run.options.maxBufferedBytes,
    );
    if (isWhole || this.#hasWarned) return spool;
    this.#hasWarned = true;
    const cause = "the page ends inside a table, so it may have been cut short";
    await run.log({ level: "warning", code: "HTML_UNCLOSED_TABLE", cause, file: this.#file.name });
    return spool;
  }
}

/** Several of a job's tables may lie in one file. */
const copies = new WeakMap<Input, Copy>();

class TextWorkbook extends PackageInput {
  readonly #file: Input;
  readonly #copy: Copy;

  constructor(file: Input, format: string) {
    const copy = copies.get(file) ?? new Copy(file, format === "html");
    copies.set(file, copy);
    super(file, format, [PART], async (run) => partOf(await copy.bytes(run)));
    this.#file = file;
    this.#copy = copy;
  }

  override rest(): void {
    if (this.#file.isRepeatable) this.#copy.drop();
    super.rest();
  }

  override close(): void {
    this.#copy.drop();
    super.close();
  }
}

export function sheetFile(file: Input, format: string): JobInput {
  if (format !== "xls") return new TextWorkbook(file, format);
  return new PackageInput(file, format, [PART], async (run) => partOf(await file.ranges(run)));
}
