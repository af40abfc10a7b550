// One source as a job sees it: UTF-8 in bounded chunks, from the start as often as it asks.
import { encodeUtf8 } from "#platform";
import { messageOf, RowtreeError, UNNAMED } from "../../base/errors.js";
import type { CommonOptions } from "../../base/common-options.js";
import { counted, type Detected, type NewEntry } from "../../base/report.js";
import { adaptSource } from "../adapt.js";
import { type Chunks, concatBytes, prepend, type Ranges, readHead } from "../sources/chunks.js";
import { findEncoding, transcode } from "./encoding.js";
import {
  identify,
  identifyBinary,
  type Identity,
  isText,
  isUnzippedWorkbook,
  type SourceFormat,
  startsAsTable,
  pdfWithoutRecipe,
  wrongFormat,
} from "./format.js";
import { gunzip, isGzip } from "../bytes/gzip.js";
import { quietly } from "../sources/readings.js";
import { CHUNK_BYTES, type LazySourceParts, type Reading, type Room, type Source } from "../sources/source.js";
import type { Archive } from "../zip/archive.js";
import { Spool } from "../bytes/spool.js";

/**
 * What a job expects. "any" takes every format of text, "csv" only CSV, and "xml" all but JSON.
 * "schema" is XML beside the main input, such as an XSD or a DTD: `encoding` and `inputFormat` do not apply to it.
 * "bytes" are neither unpacked nor decoded.
 */
export type Format = "any" | "csv" | "xml" | "schema" | "bytes";

/** What reading needs of the engine's run. */
interface Run {
  readonly options: Partial<CommonOptions>;
  readonly signal: AbortSignal;
  wait<Value>(pending: Value | PromiseLike<Value>): Promise<Value>;
  log(entry: NewEntry): Promise<void>;
  breathe(): Promise<void> | undefined;
}

/** Text may take three bytes for each character, and must still fit one chunk. */
const LONGEST_WHOLE = CHUNK_BYTES / 4;
const LONE_SURROGATE = /\p{Surrogate}/u;

/** A run may have 100,000 files, so they share these. */
const NOTHING_DETECTED: Readonly<Detected> = {};
const UTF_8: Readonly<Detected> = { encoding: "utf-8" };

function* slices(chunk: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
}

/** The start of a source after gzip, and the chunks that follow it. */
interface Start {
  head: Uint8Array;
  rest: Chunks;
}

/** What a source needs that does not open at once. */
class Opened {
  archive: Promise<Archive | undefined> | undefined;
  isPacked = false;
  /** Set once it is known that the rest of a pass goes to the core as it is read. */
  room: Room | undefined;
  spool: Spool | undefined;
  reading: Reading | undefined;
  /** The part of the source's last chunk that no pass has taken yet. */
  rest: Iterator<Uint8Array> | undefined;
  hasEnded = false;
  /** The start of the source, which was looked at and is the first pass's to take. */
  peeked: Uint8Array[] | undefined;
  ranges: Promise<Ranges> | undefined;
  rangesCopy: Spool | undefined;
}

export class Input {
  name: string;
  size: number | undefined;
  /** In the current pass, as the source gives them: before unpacking and decoding. */
  bytesRead = 0;
  charactersRemoved = 0;
  /** Known once it is open. */
  isRepeatable = false;
  /** What `identify` has given. */
  identified: SourceFormat | undefined;
  detected = NOTHING_DETECTED;

  readonly #source: LazySourceParts;
  #format: Format;
  #identity: Identity | undefined;
  /** How objects reach the core. */
  #made: "frames" | "json" | undefined;
  /** It opened at once. A file's bytes are then held only until `rest`. */
  #isSmall = false;
  #whole: Uint8Array | undefined;
  #state: "new" | "open" | "read" | "closed" = "new";
  #firstVersion: string | undefined;
  /** A run may have 100,000 small files, which never need it. */
  #opened: Opened | undefined;

  constructor(source: Source, format: Format) {
    this.#source = adaptSource(source);
    this.#format = format;
    this.name = this.#source.name ?? UNNAMED;
  }

  get #held(): Opened {
    return (this.#opened ??= new Opened());
  }

  /** How the core reads it. Final once it is open or, where any format is expected, once it is identified. */
  get format(): Format | SourceFormat | "frames" {
    if (this.#made) return this.#made;
    // A pass refuses what is no text.
    if (this.#format === "any") return this.identified && isText(this.identified) ? this.identified : "csv";
    return this.#format;
  }

  get holdsObjects(): boolean {
    return this.#made !== undefined;
  }

  get expected(): Format {
    return this.#format;
  }

  /** For a job that chooses its reader by `identify`. Call it before the first pass. */
  expect(format: Format): void {
    this.#format = format;
  }

  get origin(): string | undefined {
    return this.#source.origin;
  }

  get path(): string | undefined {
    return this.#source.path;
  }

  /** The files on disk that it reads. */
  get paths(): string[] {
    const { files, path } = this.#source;
    return files?.flatMap((file) => file.parts.path ?? []) ?? (path === undefined ? [] : [path]);
  }

  /** What is known of the size without opening the source. */
  expectedSize(): number | undefined {
    return this.#source.size?.();
  }

  /** Whether it is small, at hand and not packed. If so it is now open, with nothing to wait for. */
  opensAtOnce(): boolean {
    if (this.#state !== "new" || this.#source.notice) return this.#isSmall;
    const file = this.#source.readSmall?.(LONGEST_WHOLE);
    const content = file?.bytes ?? this.#source.content;
    if (!content?.length || content.length > LONGEST_WHOLE) return false;
    if (typeof content === "string" && LONE_SURROGATE.test(content)) return false;
    const bytes = typeof content === "string" ? encodeUtf8(content) : content;
    const identity = identify(bytes, true);
    if (typeof identity !== "object" || identity.format === "zip" || isGzip(bytes)) return false;
    if (isUnzippedWorkbook(identity.format)) return false;
    this.#identity = identity;
    this.#whole = bytes;
    this.#firstVersion = file?.version;
    this.#state = "open";
    this.size = content.length;
    return (this.#isSmall = this.isRepeatable = true);
  }

  /** In place of a pass: all of it as one chunk, if it opened at once and needs no decoding. */
  whole(run: Run): Uint8Array | undefined {
    if (!this.#isSmall) return undefined;
    if (!this.#whole) {
      const file = this.#source.readSmall?.(LONGEST_WHOLE);
      // If it has changed, a pass says so.
      this.#isSmall = file !== undefined && file.version === this.#firstVersion;
      if (!this.#isSmall) return undefined;
      this.#whole = file?.bytes;
    }
    const bytes = this.#whole!;
    this.size = this.bytesRead = bytes.length;
    try {
      const [encoding, markLength] = this.#findEncoding(run, bytes, typeof this.#source.content === "string");
      // A pass decodes it. The driver asks again for each chunk of that.
      this.#isSmall = encoding === "utf-8";
      if (!this.#isSmall) return undefined;
      return markLength > 0 ? bytes.subarray(markLength) : bytes;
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
    this.#made = reading.holdsFrames ? "frames" : reading.holdsJson ? "json" : undefined;
    this.size = reading.size ?? this.expectedSize();
    this.isRepeatable = reading.isRepeatable;
    this.#firstVersion = reading.version?.();
  }

  /** What `identify` would give, if there is nothing to wait for. */
  identifyAtOnce(run: Run): SourceFormat | undefined {
    try {
      return this.opensAtOnce() ? (this.identified = this.#chosenIdentity(run).format) : undefined;
    } catch (error) {
      throw this.#explain(run, error);
    }
  }

  /** The format, as the content shows it after gzip, or as `inputFormat` says. Ask before the first pass. */
  async identify(run: Run): Promise<SourceFormat | "frames"> {
    try {
      await this.#look(run);
      if (this.#made) return this.#made;
      const archive = this.#identity?.format === "zip" ? await this.archive(run) : undefined;
      if (archive?.isDocument) this.#identity = { format: archive.isOpenDocument ? "ods" : "xlsx" };
      return (this.identified = this.#chosenIdentity(run).format);
    } catch (error) {
      throw this.#explain(run, error);
    }
  }

  /** Lent chunks, none of them empty. `willRepeat` says that another pass may follow. */
  async *pass(run: Run, willRepeat: boolean, room?: Room): Chunks {
    try {
      await this.open(run);
      this.#held.room = undefined;
      for await (const chunk of await this.#decode(run, this.#rawPass(run, willRepeat), room)) {
        this.#requireWholeCharacters(run);
        yield* slices(chunk);
      }
      this.#requireWholeCharacters(run);
    } catch (error) {
      throw this.#explain(run, error);
    } finally {
      this.#held.room = undefined;
    }
  }

  /** The source's bytes, if it is a zip. Ask before the first pass. They last until `close` or `rest`. */
  async zipBytes(run: Run): Promise<Ranges | undefined> {
    try {
      await this.#look(run);
      return ["zip", "xlsx", "ods"].includes(this.#identity?.format ?? "") ? await this.ranges(run) : undefined;
    } catch (error) {
      throw this.#explain(run, error);
    }
  }

  /** The source as a zip, if it is one. It lasts as long as `zipBytes`. */
  archive(run: Run): Promise<Archive | undefined> {
    if (this.#identity && isText(this.#identity.format)) return Promise.resolve(undefined);
    return (this.#held.archive ??= this.#openArchive(run));
  }

  /** The source's bytes after gzip, to be read at any place, in place of any pass. They last until `close` or `rest`. */
  ranges(run: Run): Promise<Ranges> {
    return (this.#held.ranges ??= this.#findRanges(run).catch((error: unknown) => {
      throw this.#explain(run, error);
    }));
  }

  /** Makes `zipBytes` last for as long as anything refers to them. */
  keepZipBytes(): void {
    this.#held.rangesCopy = undefined;
  }

  close(): void {
    if (this.#state === "new") quietly(() => this.#source.discard?.());
    this.#state = "closed";
    this.#closeReading();
    this.#isSmall = false;
    this.#whole = this.#firstVersion = undefined;
    this.#opened?.spool?.close();
    this.#opened?.rangesCopy?.close();
  }

  /** Lets go of a source that the next pass can open again. */
  rest(): void {
    if (this.#source.readSmall) this.#whole = undefined;
    if (!this.#opened?.reading?.isRepeatable) return;
    this.#closeReading();
    if (!this.#held.rangesCopy) return;
    this.#held.rangesCopy.close();
    this.#held.ranges = this.#held.archive = undefined;
  }

  async #openArchive(run: Run): Promise<Archive | undefined> {
    const bytes = await this.zipBytes(run);
    if (!bytes) return (this.#held.archive = undefined);
    const { Archive } = await import("../zip/archive.js");
    const { files } = this.#source;
    return files ? Archive.ofFiles(files, this) : Archive.open(bytes, this, async () => run.breathe());
  }

  async #look(run: Run): Promise<void> {
    await this.open(run);
    if (this.#source.files) this.#identity ??= { format: "zip" };
    if (!this.#identity && !this.#made) await (await this.#start(run, this.#peek(run))).rest.return();
  }

  async #findRanges(run: Run): Promise<Ranges> {
    await this.#look(run);
    const reading = this.#held.reading ?? (await this.#openReading(run));
    if (reading.readAt && !this.#held.isPacked && this.size !== undefined) {
      this.rest();
      return { size: this.size, readAt: reading.readAt };
    }
    const copy = (this.#held.rangesCopy = new Spool());
    const chunks = this.#remaining(run, reading);
    for await (const chunk of this.#held.isPacked ? gunzip(chunks) : chunks) copy.append(chunk);
    this.size = copy.size;
    return copy;
  }

  /** Chunks from the start, which are left for the first pass too. */
  async *#peek(run: Run): Chunks {
    const reading = this.#held.reading ?? (await this.#openReading(run));
    const peeked = (this.#held.peeked ??= []);
    yield* peeked;
    for (;;) {
      // The last one is lent only until the next is read.
      const last = peeked.pop();
      if (last) peeked.push(new Uint8Array(last));
      const chunk = await this.#read(run, reading);
      if (!chunk) return;
      peeked.push(chunk);
      yield chunk;
    }
  }

  #closeReading(): void {
    if (!this.#opened) return;
    const reading = this.#held.reading;
    this.#held.reading = this.#held.rest = this.#held.room = this.#held.peeked = undefined;
    if (reading) quietly(() => reading.close());
  }

  async #openReading(run: Run): Promise<Reading> {
    this.#closeReading();
    this.#held.hasEnded = false;
    const opening = (async () => {
      this.#held.reading = await this.#source.open(run.signal);
      const reading = this.#held.reading;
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

  /** Reads until the format shows, and so does any encoding that the text declares. */
  async #start(run: Run, raw: Chunks): Promise<Start> {
    let rest = raw;
    let head = await readHead(rest, (start) => start.length >= 2);
    this.#held.isPacked = isGzip(head);
    if (this.#held.isPacked) [rest, head] = [gunzip(prepend(head, raw)), new Uint8Array()];
    let found: ReturnType<typeof identify>;
    let nextLook = 0;
    const isEnough = (start: Uint8Array): boolean => {
      if (found || start.length < nextLook) return found !== undefined;
      // Looking again after each tiny chunk of a long prolog would take quadratic time.
      if (start.length > 1024) nextLook = start.length * 1.25;
      return (found = identify(start, false)) !== undefined;
    };
    head = await readHead(rest, isEnough, head);
    // A failed export leaves an empty file, which has only its name to tell that it is no empty table.
    found ??= head.length === 0 && /\.xml(\.gz)?$/i.test(this.name) ? { format: "xml" } : identify(head, true);
    const isWide = /16|ucs|unicode/i.test(this.#givenEncoding(run) ?? "");
    this.#identity ??= found === "signature" ? await identifyBinary(head, isWide) : found;
    return { head, rest };
  }

  async #decode(run: Run, raw: Chunks, room: Room | undefined): Promise<Chunks> {
    if (this.format === "bytes" || this.#made) return raw;
    const { head, rest } = await this.#start(run, raw);
    const [encoding, markLength] = this.#findEncoding(run, head, this.#held.reading?.text !== undefined);
    const chunks = prepend(head.subarray(markLength), rest);
    if (encoding !== "utf-8") return transcode(chunks, encoding);
    if (!this.#held.isPacked) this.#held.room = room;
    return chunks;
  }

  /** `inputFormat` says how text is read. A zip is unpacked all the same, so that it can apply to the entries. */
  #chosenIdentity(run: Run): Identity {
    const found = this.#identity!;
    const given = this.#format === "schema" ? undefined : run.options.inputFormat;
    if (!given || (!isText(found.format) && found.format !== "binary")) return found;
    const format = given === "tsv" ? "csv" : given === "jsonl" ? "json" : given;
    if (isText(format)) return { format };
    throw wrongFormat(found, format);
  }

  #givenEncoding(run: Run): string | undefined {
    return this.#opened?.reading?.encoding ?? (this.#format === "schema" ? undefined : run.options.encoding);
  }

  /** Refuses a format that the job does not expect. */
  #findEncoding(run: Run, head: Uint8Array, isEncoded: boolean): ReturnType<typeof findEncoding> {
    const identity = this.#chosenIdentity(run);
    const { format } = identity;
    const wanted = this.#format === "any" ? undefined : this.#format === "csv" ? "csv" : "xml";
    const isTable = this.#format === "xml" && format === "csv" && startsAsTable(head);
    const isWrong = wanted === "csv" ? format !== "csv" : wanted === "xml" && (format === "json" || isTable);
    if (format === "pdf" && !wanted) throw pdfWithoutRecipe("to" in run.options);
    if (isWrong || !isText(format)) throw wrongFormat(identity, wanted);
    const found = findEncoding(head, {
      option: isEncoded ? "utf-8" : this.#givenEncoding(run),
      syntax: format === "html" && wanted !== "xml" ? "html" : format === "csv" && wanted !== "xml" ? undefined : "xml",
      contentType: this.#opened?.reading?.contentType,
    });
    this.detected = found[0] === "utf-8" ? UTF_8 : { encoding: found[0] };
    return found;
  }

  /** Only CSV's jobs count such characters as removed. */
  #requireWholeCharacters(run: Run): void {
    if (this.charactersRemoved === 0 || this.#format === "csv") return;
    if (this.#format === "any" && this.#chosenIdentity(run).format === "csv") return;
    const cause = "the string holds half of a surrogate pair, which is not a character in any encoding";
    throw new RowtreeError({ code: "SOURCE_ENCODING", cause });
  }

  async *#rawPass(run: Run, willRepeat: boolean): Chunks {
    const isAgain = this.#state === "read";
    this.#state = "read";
    this.bytesRead = 0;
    let reading = this.#held.reading;
    if (!reading || (isAgain && reading.isRepeatable)) reading = await this.#openReading(run);
    if (isAgain) this.#requireUnchanged(reading);
    if (isAgain && this.#held.spool) {
      for await (const chunk of this.#held.spool.replay()) {
        this.bytesRead += chunk.length;
        yield chunk;
      }
    }
    for await (const chunk of this.#remaining(run, reading)) {
      if (willRepeat && !reading.isRepeatable) (this.#held.spool ??= new Spool()).append(chunk);
      this.bytesRead += chunk.length;
      yield chunk;
    }
    this.size = this.bytesRead;
    this.#requireUnchanged(reading);
  }

  async *#remaining(run: Run, reading: Reading): Chunks {
    for (let chunk; (chunk = this.#held.peeked?.shift() ?? (await this.#read(run, reading)));) yield chunk;
  }

  async #read(run: Run, reading: Reading): Promise<Uint8Array | undefined> {
    while (!this.#held.hasEnded) {
      const slice = this.#held.rest?.next();
      if (slice && !slice.done) return slice.value;
      const chunk = await run.wait(reading.read(this.#held.room));
      this.#held.hasEnded = !chunk;
      this.#held.rest = chunk && slices(chunk);
      this.charactersRemoved = reading.text?.loneSurrogates ?? 0;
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
