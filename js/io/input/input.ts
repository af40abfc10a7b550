// One source as a job sees it: UTF-8 in bounded chunks, from the start as often as it asks.
import { encodeUtf8 } from "#platform";
import { messageOf, RowtreeError, UNNAMED } from "../../base/errors.js";
import type { CommonOptions } from "../../base/common-options.js";
import { counted, type Detected, type NewEntry } from "../../base/report.js";
import { adaptSource } from "../adapt.js";
import { type Chunks, concatBytes, prepend, type Ranges, readHead } from "../sources/chunks.js";
import { findEncoding, showsEncoding, transcode } from "./encoding.js";
import { gunzip, isGzip } from "./gzip.js";
import { isZip, refuseOtherFormats, refuseWebPage, showsItsStart } from "./other-formats.js";
import { quietly } from "../sources/readings.js";
import { CHUNK_BYTES, type LazySourceParts, type Reading, type Room, type Source } from "../sources/source.js";
import { Spool } from "./spool.js";

/**
 * "schema" is XML beside the main input, such as an XSD or a DTD: the `encoding` option does not apply to it.
 * "bytes" are neither unpacked nor decoded.
 */
export type Format = "csv" | "xml" | "schema" | "bytes";

/** What reading needs of the engine's run. */
interface Run {
  readonly options: Partial<CommonOptions>;
  readonly signal: AbortSignal;
  wait<Value>(pending: Value | PromiseLike<Value>): Promise<Value>;
  log(entry: NewEntry): Promise<void>;
}

/** Text may take three bytes for each character, and must still fit one chunk. */
const LONGEST_WHOLE = CHUNK_BYTES / 4;
const LONE_SURROGATE = /\p{Surrogate}/u;

function* slices(chunk: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
}

export class Input {
  name: string;
  size: number | undefined;
  /** In the current pass, as the source gives them: before unpacking and decoding. */
  bytesRead = 0;
  charactersRemoved = 0;
  /** Known once it is open. */
  isRepeatable = false;
  readonly detected: Detected = {};

  readonly #source: LazySourceParts;
  readonly #format: Format;
  #holdsFrames = false;
  #whole: Uint8Array | undefined;
  /** Set once it is known that the rest of a pass goes to the core as it is read. */
  #room: Room | undefined;
  #spool: Spool | undefined;
  #reading: Reading | undefined;
  /** The part of the source's last chunk that no pass has taken yet. */
  #rest: Iterator<Uint8Array> | undefined;
  #state: "new" | "open" | "read" | "closed" = "new";
  #hasEnded = false;
  #firstVersion: string | undefined;
  /** The start of the source, which was looked at and is the first pass's to take. */
  #peeked: Uint8Array | undefined;
  #zip: Promise<Ranges | undefined> | undefined;
  #zipCopy: Spool | undefined;

  constructor(source: Source, format: Format) {
    this.#source = adaptSource(source);
    this.#format = format;
    this.name = this.#source.name ?? UNNAMED;
  }

  /** Final once it is open. */
  get format(): Format | "frames" {
    return this.#holdsFrames ? "frames" : this.#format;
  }

  get origin(): string | undefined {
    return this.#source.origin;
  }

  get path(): string | undefined {
    return this.#source.path;
  }

  /** What is known of the size without opening the source. */
  expectedSize(): number | undefined {
    return this.#source.size?.();
  }

  /** Whether it is small, in memory and not packed. If so it is now open, with nothing to wait for. */
  opensAtOnce(): boolean {
    const { content } = this.#source;
    if (this.#state !== "new" || !content?.length || content.length > LONGEST_WHOLE) return this.#whole !== undefined;
    if (typeof content === "string" && LONE_SURROGATE.test(content)) return false;
    const bytes = typeof content === "string" ? encodeUtf8(content) : content;
    if (isZip(bytes) || isGzip(bytes)) return false;
    this.#whole = bytes;
    this.#state = "open";
    this.size = content.length;
    this.isRepeatable = true;
    return true;
  }

  /** In place of a pass: all of it as one chunk, if it opened at once and needs no decoding. */
  whole(run: Run): Uint8Array | undefined {
    const bytes = this.#whole;
    if (!bytes) return undefined;
    this.size = this.bytesRead = bytes.length;
    try {
      const [encoding, markLength] = this.#findEncoding(run, bytes, typeof this.#source.content === "string");
      if (encoding !== "utf-8") return undefined;
      const text = markLength > 0 ? bytes.subarray(markLength) : bytes;
      if (this.#format === "csv") this.#refuseWebPage(run, text);
      return text;
    } catch (error) {
      throw this.#explain(run, error);
    }
  }

  /** Makes the name final. */
  async open(run: Run): Promise<void> {
    if (this.opensAtOnce() || this.#state !== "new") return;
    this.#state = "open";
    if (this.#source.notice) await run.log(this.#source.notice);
    const reading = await this.#openReading(run);
    this.name = reading.name ?? this.name;
    this.#holdsFrames = reading.holdsFrames === true;
    this.size = reading.size ?? this.expectedSize();
    this.isRepeatable = reading.isRepeatable;
    this.#firstVersion = reading.version?.();
  }

  /** Lent chunks, none of them empty. `willRepeat` says that another pass may follow. */
  async *pass(run: Run, willRepeat: boolean, room?: Room): Chunks {
    try {
      await this.open(run);
      this.#room = undefined;
      for await (const chunk of await this.#decode(run, this.#rawPass(run, willRepeat), room)) yield* slices(chunk);
    } catch (error) {
      throw this.#explain(run, error);
    }
  }

  /** The source's bytes, if it is a zip. Ask before the first pass. They last until `close` or `rest`. */
  zipBytes(run: Run): Promise<Ranges | undefined> {
    return (this.#zip ??= this.#findZip(run).catch((error: unknown) => {
      throw this.#explain(run, error);
    }));
  }

  /** Makes `zipBytes` last for as long as anything refers to them. */
  keepZipBytes(): void {
    this.#zipCopy = undefined;
  }

  close(): void {
    if (this.#state === "new") quietly(() => this.#source.discard?.());
    this.#state = "closed";
    this.#closeReading();
    this.#whole = undefined;
    this.#spool?.close();
    this.#zipCopy?.close();
  }

  /** Lets go of a source that the next pass can open again. */
  rest(): void {
    if (!this.#reading?.isRepeatable) return;
    this.#closeReading();
    if (!this.#zipCopy) return;
    this.#zipCopy.close();
    this.#zip = undefined;
  }

  async #findZip(run: Run): Promise<Ranges | undefined> {
    await this.open(run);
    if (this.#whole) return undefined;
    const reading = this.#reading ?? (await this.#openReading(run));
    let head = (await this.#next(run, reading)) ?? new Uint8Array();
    while (head[0] === 0x50 && head.length < 4 && !this.#hasEnded)
      head = concatBytes([new Uint8Array(head), (await this.#next(run, reading)) ?? new Uint8Array()]);
    if (head.length > 0) this.#peeked = head;
    if (!isZip(head)) return undefined;
    if (reading.readAt && this.size !== undefined) {
      this.rest();
      return { size: this.size, readAt: reading.readAt };
    }
    const copy = (this.#zipCopy = new Spool());
    for (let chunk = await this.#next(run, reading); chunk; chunk = await this.#next(run, reading)) copy.append(chunk);
    this.size = copy.size;
    return copy;
  }

  #closeReading(): void {
    const reading = this.#reading;
    this.#reading = this.#rest = this.#peeked = undefined;
    if (reading) quietly(() => reading.close());
  }

  async #openReading(run: Run): Promise<Reading> {
    this.#closeReading();
    this.#hasEnded = false;
    const opening = (async () => {
      this.#reading = await this.#source.open(run.signal);
      const reading = this.#reading;
      if (this.#state === "closed") this.#closeReading();
      return reading;
    })();
    return run.wait(opening).catch((error: unknown) => {
      throw this.#explain(run, error);
    });
  }

  #explain(run: Run, error: unknown): unknown {
    if (run.signal.aborted) return run.signal.reason;
    if (!(error instanceof RowtreeError)) {
      const cause = `cannot read the source: ${messageOf(error)}`;
      return new RowtreeError({ code: "SOURCE_READ", cause, file: this.name }, { cause: error });
    }
    return error.file ? error : new RowtreeError({ ...error.toJSON(), file: this.name }, { cause: error.cause });
  }

  async #decode(run: Run, raw: Chunks, room: Room | undefined): Promise<Chunks> {
    if (this.format === "bytes" || this.#holdsFrames) return raw;
    let chunks = raw;
    let head = await readHead(chunks, showsEncoding);
    const isText = this.#reading?.text !== undefined;
    const isPacked = isGzip(head);
    if (isPacked) {
      chunks = gunzip(prepend(head, chunks));
      head = await readHead(chunks, showsEncoding);
    }
    const [encoding, markLength] = this.#findEncoding(run, head, isText);
    chunks = prepend(head.subarray(markLength), chunks);
    if (encoding !== "utf-8") chunks = transcode(chunks, encoding);
    if (this.format === "csv") {
      head = await readHead(chunks, showsItsStart);
      this.#refuseWebPage(run, head);
      chunks = prepend(head, chunks);
    }
    if (!isPacked && encoding === "utf-8") this.#room = room;
    return chunks;
  }

  #findEncoding(run: Run, head: Uint8Array, isText: boolean): ReturnType<typeof findEncoding> {
    refuseOtherFormats(head);
    const given = this.#reading?.encoding ?? (this.#format === "schema" ? undefined : run.options.encoding);
    const found = findEncoding(head, {
      option: isText ? "utf-8" : given,
      isXml: this.#format !== "csv",
      contentType: this.#reading?.contentType,
    });
    this.detected.encoding = found[0];
    return found;
  }

  #refuseWebPage(run: Run, head: Uint8Array): void {
    refuseWebPage(head, this.#reading?.contentType, Boolean((run.options as { delimiter?: string }).delimiter));
  }

  async *#rawPass(run: Run, willRepeat: boolean): Chunks {
    const isAgain = this.#state === "read";
    this.#state = "read";
    this.bytesRead = 0;
    let reading = this.#reading;
    if (!reading || (isAgain && reading.isRepeatable)) reading = await this.#openReading(run);
    if (isAgain) this.#requireUnchanged(reading);
    if (isAgain && this.#spool) {
      for await (const chunk of this.#spool.replay()) {
        this.bytesRead += chunk.length;
        yield chunk;
      }
    }
    for (let chunk = await this.#next(run, reading); chunk; chunk = await this.#next(run, reading)) {
      if (willRepeat && !reading.isRepeatable) (this.#spool ??= new Spool()).append(chunk);
      this.bytesRead += chunk.length;
      yield chunk;
    }
    this.size = this.bytesRead;
    this.#requireUnchanged(reading);
  }

  async #next(run: Run, reading: Reading): Promise<Uint8Array | undefined> {
    const peeked = this.#peeked;
    this.#peeked = undefined;
    if (peeked) return peeked;
    while (!this.#hasEnded) {
      const slice = this.#rest?.next();
      if (slice && !slice.done) return slice.value;
      const chunk = await run.wait(reading.read(this.#room));
      this.#hasEnded = !chunk;
      this.#rest = chunk && slices(chunk);
      this.charactersRemoved = reading.text?.loneSurrogates ?? 0;
      if (this.charactersRemoved > 0 && this.#format !== "csv") {
        const cause = "the string holds half of a surrogate pair, which is not a character in any encoding";
        throw new RowtreeError({ code: "SOURCE_ENCODING", cause });
      }
    }
    return undefined;
  }

  #requireUnchanged(reading: Reading): void {
    if (reading.version?.() === this.#firstVersion) return;
    throw new RowtreeError({ code: "SOURCE_CHANGED", cause: "the file changed while it was read" });
  }
}

/** A whole schema or DTD as UTF-8, for a job's options. */
export function loadText(run: Run, source: Source, name: string): Promise<Uint8Array> {
  const input = new Input(source, "schema");
  if (input.name === UNNAMED) input.name = name;
  return readAll(run, input);
}

/** All of an input, which is then closed. */
export async function readAll(run: Run, input: Input): Promise<Uint8Array> {
  const limit = run.options.maxBufferedBytes ?? Infinity;
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of input.pass(run, false)) {
      parts.push(new Uint8Array(chunk));
      length += chunk.length;
      if (length <= limit) continue;
      const cause = `it is larger than ${counted(limit, "byte")}`;
      const remedies = [{ option: "maxBufferedBytes", effect: "raises the limit" }];
      throw new RowtreeError({ code: "LIMIT_BUFFERED_BYTES", cause, remedies, file: input.name });
    }
    return concatBytes(parts);
  } finally {
    input.close();
  }
}
