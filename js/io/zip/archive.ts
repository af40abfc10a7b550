// A zip's members as sources. This file and zip.js are loaded only when a zip is met.
import * as zipJs from "@zip.js/zip.js/lib/zip-core-reader.js";
import { type ErrorDetails, messageOf, RowtreeError } from "../../base/errors.js";
import { inOrder } from "../file-kinds.js";
import type { Ranges } from "../sources/chunks.js";
import { LazySource, type Reading } from "../sources/source.js";
import { Method } from "./record.js";
import { type Member, unpack } from "./unpack.js";

/** What any zip may unpack to, however small it is. */
const FREE_BYTES = 64 * 2 ** 20;
const LEADS_OUT = /^[a-z]:|^\/|(^|[/\\])\.\.([/\\]|$)/i;

/** Where a zip came from. */
export interface Provenance {
  name: string;
  origin?: string | undefined;
  path?: string | undefined;
}

/** Some Windows programs write their own separator. In Shift-JIS and Big5, the same byte may end a character. */
function nameOf({ filename, filenameUTF8 }: zipJs.Entry): string {
  return filename.replace(filenameUTF8 ? /\\/g : /(?<!\P{ASCII})\\/gu, "/");
}

/** How many more bytes a zip, and the zips inside it, may unpack to. */
export interface Allowance {
  bytes: number;
}

function memberOf(entry: zipJs.Entry): Member {
  return {
    name: nameOf(entry),
    size: entry.uncompressedSize,
    packedSize: entry.compressedSize,
    offset: entry.offset,
    method: entry.compressionMethod,
    crc32: entry.crc32 ?? 0,
    isEncrypted: entry.encrypted,
  };
}

function explain(error: unknown, file: string): RowtreeError {
  const failure = (code: string, cause: string): RowtreeError =>
    new RowtreeError({ code, cause, file }, { cause: error });
  // zip.js tells its errors apart by these constants.
  switch (messageOf(error)) {
    case zipJs.ERR_ENCRYPTED_CENTRAL_DIRECTORY:
      return failure("ZIP_ENCRYPTED", "the zip is protected by a password; unpack it first");
    case zipJs.ERR_SPLIT_ZIP_FILE:
      return failure("ZIP_UNSUPPORTED", "this is one part of a split zip; join or unpack the parts first");
    case zipJs.ERR_EOCDR_NOT_FOUND:
    case zipJs.ERR_BAD_FORMAT:
      return failure(
        "ZIP_DAMAGED",
        "the file is cut short or damaged: the zip directory that should end it is missing",
      );
    default:
      return failure("ZIP_DAMAGED", `the zip's directory cannot be read (${messageOf(error)})`);
  }
}

/** Why a member cannot be read, whatever its bytes are. */
function faultOf({ name, isEncrypted, method }: Member): ErrorDetails | undefined {
  if (LEADS_OUT.test(name))
    return { code: "ZIP_UNSAFE_NAME", cause: "this entry's name leads out of the zip's folder" };
  if (isEncrypted) return { code: "ZIP_ENCRYPTED", cause: "this entry is protected by a password; unpack it first" };
  if (Object.values<number>(Method).includes(method)) return undefined;
  const cause = `this entry is compressed with method ${method}, and only stored and deflated ones are read; unpack it first`;
  return { code: "ZIP_UNSUPPORTED", cause };
}

function pastLimit(maxExpansion: number): ErrorDetails {
  return {
    code: "LIMIT_EXPANSION",
    cause: `this entry would unpack the zip to more than ${maxExpansion} times its size`,
    remedies: [{ option: "maxExpansion", effect: "raises the limit" }],
  };
}

export class Archive {
  /** Its files, in the order of its directory. Folders and links are left out. */
  readonly members: Member[] = [];
  readonly #bytes: Ranges;
  readonly #provenance: Provenance;
  /** Only for a folder. */
  #files: Map<Member, LazySource> | undefined;

  private constructor(bytes: Ranges, provenance: Provenance) {
    this.#bytes = bytes;
    this.#provenance = provenance;
  }

  /** A folder, which jobs read as they do a zip. */
  static ofFiles(files: LazySource[], provenance: Provenance): Archive {
    const archive = new Archive({ size: 0, readAt: () => new Uint8Array() }, provenance);
    archive.#files = new Map(files.map((file) => [{ name: file.name } as Member, file]));
    for (const member of archive.#files.keys()) archive.members.push(member);
    return archive;
  }

  /** `breathe` is called for each member, and may throw to stop. */
  static async open(bytes: Ranges, provenance: Provenance, breathe: () => Promise<void>): Promise<Archive> {
    const archive = new Archive(bytes, provenance);
    let readFailure: unknown;
    const readUint8Array = async (offset: number, length: number): Promise<Uint8Array> => {
      try {
        return await bytes.readAt(offset, length);
      } catch (error) {
        throw (readFailure = error);
      }
    };
    const reader = { size: bytes.size, readUint8Array };
    // A bad name fails its member alone, when that is read.
    const entries = new zipJs.ZipReader(reader as zipJs.Reader<unknown>, {
      filenameValidation: "tolerant",
    }).getEntriesGenerator();
    for (;;) {
      const { done, value: entry } = await entries.next().catch((error: unknown) => {
        throw readFailure ?? explain(error, provenance.name);
      });
      if (done) return archive;
      if (!entry.directory && !entry.symlink) archive.members.push(memberOf(entry));
      await breathe();
    }
  }

  #has(name: string): boolean {
    return this.members.some((member) => member.name.toLowerCase() === name);
  }

  /** What a message calls it. */
  get kind(): "zip" | "folder" {
    return this.#files ? "folder" : "zip";
  }

  get isOpenDocument(): boolean {
    return this.#has("mimetype") && (this.#has("content.xml") || this.#has("encrypted-package"));
  }

  /** It is one document, such as a workbook, and not a collection of files. */
  get isDocument(): boolean {
    const isOffice = this.#has("xl/workbook.xml") || (this.#has("[content_types].xml") && this.#has("_rels/.rels"));
    return isOffice || this.isOpenDocument;
  }

  /** In the order of their names. A glob without a slash matches in any folder, unless it is a member's whole name. */
  async matching(glob: string | undefined): Promise<Member[]> {
    if (glob === undefined) return inOrder(this.members);
    const named = this.members.filter(({ name }) => name === glob);
    if (named.length > 0) return named;
    const matches = (await import("./glob.js")).globMatcher(glob.includes("/") ? glob : `**/${glob}`);
    // A name that leads out is to fail, not to be overlooked.
    return inOrder(this.members).filter(({ name }) => matches(name.replace(/^(\.{0,2}\/)+/, "")));
  }

  /** Nothing for a folder. */
  allowance(maxExpansion = Infinity): Allowance | undefined {
    return this.#files ? undefined : { bytes: FREE_BYTES + maxExpansion * this.#bytes.size };
  }

  /** One that cannot be read, or would take the members before it past the limit, fails when it is read. */
  sources(members: Member[], maxExpansion = Infinity, allowance = this.allowance(maxExpansion)): LazySource[] {
    if (!allowance) return members.map((member) => this.#files!.get(member)!);
    const { name, origin = name, path } = this.#provenance;
    return members.map((member) => {
      const isPastLimit = member.size > allowance.bytes;
      if (!isPastLimit) allowance.bytes -= member.size;
      const fault = faultOf(member) ?? (isPastLimit ? pastLimit(maxExpansion) : undefined);
      const open = (): Reading => {
        const chunks = unpack(this.#bytes, member);
        const read = async (): Promise<Uint8Array | undefined> => {
          if (fault) throw new RowtreeError(fault);
          return (await chunks.next()).value ?? undefined;
        };
        return { isRepeatable: true, read, close: () => chunks.return() };
      };
      return new LazySource({
        name: member.name,
        origin: `${origin}/${member.name}`,
        path,
        size: () => member.size,
        open,
      });
    });
  }
}
