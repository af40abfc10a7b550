// Which of the modules in cmake/wasm.cmake runs a job: the smallest that holds the job and the formats of its inputs.
import { Input } from "../io/input/input.js";
import type { Job, JobInput } from "./job.js";
import type { Run } from "./run.js";
import type { WasmName } from "./wasm-files.js";

const ROWS = ["csv", "frames"];
const TABLES = [...ROWS, "html", "ods", "spreadsheetml", "xls", "xlsx"];
/** Whatever is read of a PDF is the XML in it. */
const TREES = ["json", "pdf", "xml"];

/** A job that uses no reader of tables has no list of formats. */
const MODULES: [name: WasmName, jobs: string[], formats?: string[]][] = [
  ["sheetsWasm", ["convert"], TABLES],
  ["treesWasm", ["convert"], TREES],
  ["nodesWasm", ["copy-json", "document-to-json", "inspect-xml", "read-nested", "split-xml"]],
  ["schemaWasm", ["generate", "inspect-xsd", "suggest-links"], TABLES],
  ["transformWasm", ["generate"], [...ROWS, ...TREES]],
  ["validateWasm", ["validate-xml"]],
];

const MOST_LOOKED_AT = 100;

/** Looks at a few files in memory, which costs less than the download that it may save. Others wait for their turn. */
export async function identifyFiles(run: Run, files: readonly JobInput[]): Promise<void> {
  for (const [at, file] of files.slice(0, files.length > MOST_LOOKED_AT ? 1 : undefined).entries()) {
    if (!(file instanceof Input) || file.expected === "bytes") continue;
    if (at > 0 && (file.expected === "xml" || file.path !== undefined || file.expectedSize() === undefined)) continue;
    // A file that cannot be identified fails in its turn.
    await file.identify(run).catch(() => {});
    if (at > 0) file.rest();
  }
}

/** Of one file among several, if it is known yet. */
function formatAhead(file: JobInput): string | undefined {
  if (!(file instanceof Input) || file.holdsObjects) return file.format;
  return file.expected === "xml" ? "xml" : file.identified;
}

/** The smallest module lacks the stages of these options, and the core refuses them there. */
function onlyReads(options: object): boolean {
  const { to, checks, computed, filter, optionalColumns, requiredColumns } = options as Record<string, unknown>;
  return to === "objects" && (checks ?? computed ?? filter ?? optionalColumns ?? requiredColumns) === undefined;
}

export function moduleFor({ name, input, files = [], others = {}, options }: Job): WasmName {
  const open = [input ?? [], Object.values(others)].flat().map(({ format }) => format);
  const areAmong = (formats: (string | undefined)[]): boolean =>
    open.every((format) => formats.includes(format)) && files.every((file) => formats.includes(formatAhead(file)));
  if (name === "convert" && onlyReads(options) && areAmong(ROWS)) return "tableWasm";
  return MODULES.find(([, jobs, formats]) => jobs.includes(name) && (!formats || areAmong(formats)))?.[0] ?? "wasm";
}
