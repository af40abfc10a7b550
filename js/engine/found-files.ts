// Which of the files that a folder or a zip holds a job reads. The usual extension is enough, and any other file is
// judged by its content.
import { RowtreeError } from "../base/errors.js";
import { counted, type NewEntry } from "../base/report.js";
import { type FileKind, hasExtensionOf, inOrder, listSome } from "../io/file-kinds.js";
import { Input } from "../io/input/input.js";
import { LazySource } from "../io/sources/source.js";
import type { Allowance } from "../io/zip/archive.js";
import type { Run } from "./run.js";

const SHEETS = ["xlsx", "xls", "ods", "spreadsheetml"];
const READABLE: Record<FileKind, string[]> = { csv: SHEETS, xml: ["xml"], any: [...SHEETS, "xml", "json"] };
/** These are XML, zips or compound files, but lie beside the data: schemas, pictures, letters. */
const NO_DATA = /\.(xsd|xslt?|sch|dtd|svg|html?|rels|docx?|pptx?|od[tp]|msg|epub|jar)$|rowtree_mapping\.json$/i;
const PROSE = /(^|\/)(readme|licen[cs]e|notice|changelog)[^/]*$|\.md$/i;
/** A zip can hold itself. */
const MOST_NESTED_ZIPS = 3;
/** A header may lie below a title. */
const HEAD_LINES = 20;
const MOST_COMPARED_FILES = 100;

type File = LazySource & { name: string };

export interface FoundFiles {
  files: LazySource[];
  /** All that is no data, also where `files` has it for want of any. */
  others: LazySource[];
  /** Names those that are left out. */
  note?: NewEntry;
}

/** Gives nothing for a file that cannot be read. */
async function look<Seen>(run: Run, file: File, at: (input: Input) => Promise<Seen>): Promise<Seen | undefined> {
  const input = new Input(file, "any");
  try {
    return await at(input);
  } catch (error) {
    if (!(error instanceof RowtreeError) || run.isStopped) throw error;
    return undefined;
  } finally {
    input.close();
  }
}

/** The first lines, each as the names that it would hold as a header, in any order and with any delimiter. */
async function headersIn(run: Run, file: File): Promise<string[]> {
  const head = await look(run, file, async (input) => {
    for await (const chunk of input.pass(run, false)) return new TextDecoder().decode(chunk.subarray(0, 2 ** 16));
    return "";
  });
  const lines = (head ?? "").toLowerCase().split(/[\r\n]+/, HEAD_LINES);
  const names = lines.map((line) => line.split(/[,;\t|]/).map((name) => name.replace(/^[\s"']+|[\s"']+$/g, "")));
  return names.flatMap((each, at) => (each.filter(Boolean).length > Math.min(at, 1) ? each.toSorted().join() : []));
}

class Search {
  /** In order. One of text is read only if the others say so. */
  readonly found: { file: File; verdict: "read" | "text" | "skip" }[] = [];
  readonly #run: Run;
  readonly #kind: FileKind;

  constructor(run: Run, kind: FileKind) {
    this.#run = run;
    this.#kind = kind;
  }

  async add(files: LazySource[], depth: number, allowance: Allowance | undefined): Promise<void> {
    for (const file of inOrder(files as File[])) {
      const isUsual = !NO_DATA.test(file.name) && hasExtensionOf(this.#kind, file.name);
      const verdict = isUsual ? "read" : NO_DATA.test(file.name) ? "skip" : await this.#judge(file, depth, allowance);
      if (verdict) this.found.push({ file, verdict });
    }
  }

  /** Nothing for a zip, whose files are added in its place. */
  async #judge(file: File, depth: number, outer: Allowance | undefined): Promise<"read" | "text" | "skip" | undefined> {
    const run = this.#run;
    const seen = await look(run, file, async (input) => {
      const format = await input.identify(run);
      const archive = format === "zip" && depth < MOST_NESTED_ZIPS ? await input.archive(run) : undefined;
      if (archive) input.keepZipBytes();
      return { format, archive };
    });
    // What cannot be looked into may be data, and fails in its turn with the reason.
    if (!seen) return "read";
    if (!seen.archive) {
      if (seen.format === "pdf" && run.takesPdfs) return "read";
      if (seen.format === "zip" || READABLE[this.#kind].includes(seen.format)) return "read";
      return seen.format === "csv" && this.#kind !== "xml" ? "text" : "skip";
    }
    const allowance = outer ?? seen.archive.allowance(run.options.maxExpansion);
    const entries = seen.archive.sources(inOrder(seen.archive.members), run.options.maxExpansion, allowance);
    const named = entries.map(({ parts }) => new LazySource({ ...parts, name: `${file.name}/${parts.name}` }));
    await this.add(named, depth + 1, allowance);
    return undefined;
  }

  withVerdict(verdict: string): File[] {
    return this.found.flatMap((each) => (each.verdict === verdict ? each.file : []));
  }

  /** Text is a table if it has the header of another, or if there is nothing else. */
  async tablesAmongTexts(): Promise<File[]> {
    const texts = this.withVerdict("text").filter(({ name }) => !PROSE.test(name));
    const sure = this.withVerdict("read");
    if (texts.length === 0 || sure.length === 0) return texts;
    const headers = new Set<string>();
    for (const file of sure.filter(({ name }) => /sv(\.gz)?$/i.test(name)).slice(0, MOST_COMPARED_FILES))
      for (const header of await headersIn(this.#run, file)) headers.add(header);
    const tables: File[] = [];
    for (const file of texts)
      if ((await headersIn(this.#run, file)).some((each) => headers.has(each))) tables.push(file);
    return tables;
  }
}

/** `allowance` is that of the zip that holds them. If none can be read, all are given, so that each says why. */
export async function chooseFiles(
  run: Run,
  all: LazySource[],
  kind: FileKind,
  allowance?: Allowance,
): Promise<FoundFiles> {
  const search = new Search(run, kind);
  await search.add(all, allowance ? 1 : 0, allowance);
  const chosen = new Set([...search.withVerdict("read"), ...(await search.tablesAmongTexts())]);
  const found = search.found.map(({ file }) => file);
  const others = found.filter((file) => !chosen.has(file));
  const leftOut = others.filter(({ name }) => !name.endsWith("rowtree_mapping.json"));
  if (chosen.size === 0) return { files: leftOut, others };
  const files = found.filter((file) => chosen.has(file));
  if (leftOut.length === 0) return { files, others };
  const wanted = { csv: "table like the others", xml: "XML data", any: "data like the others" }[kind];
  const cause = `left out ${counted(leftOut.length, "file")} with no ${wanted}: ${listSome(leftOut)}`;
  return { files, others, note: { level: "warning", code: "FILES_LEFT_OUT", cause } };
}
