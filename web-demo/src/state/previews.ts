// The two previews. Both come from the file's beginning, through the same calls as the whole conversion.
import { computed } from "@preact/signals";
import type { Conversion, CsvRecord, Detected, Progress, Report } from "rowtree";
import { generateXml, readCsv } from "rowtree/worker";
import type { InputFile } from "../files/input-file.js";
import { isCausedByCut, type Start } from "../files/start.js";
import { convert, fileOptions, type Job, unchecked, writesManyDocuments } from "../job/job.js";
import { type Problem, problemOf, problemOfEntry } from "../job/problem.js";
import { isTable, patched, pick, type Settings, settingsFor } from "../job/settings.js";
import { verdict } from "./check.js";
import {
  csvInspection,
  fullTable,
  job,
  linkState,
  missingStep,
  PREVIEW_ROWS,
  schemaTop,
  xmlTree,
} from "./inspections.js";
import { shownEncoding, shownOptions } from "./options.js";
import { resource } from "./resource.js";
import { format, shown, stable, target } from "./session.js";

/** A start can expand without bound, through entities for one. */
const MOST_BYTES_MADE = 4 * 2 ** 20;
const MOST_BYTES_KEPT = 2 ** 16;
/** A filter may leave out every record. */
const MOST_BYTES_SEARCHED = 16 * 2 ** 20;
/** These would describe the rows at which a start was cut off. */
const ABOUT_THE_END = new Set(["CSV_FOOTER_SKIPPED", "CSV_NOTES_SKIPPED", "CSV_NOTES_AT_END", "CSV_TOTAL_ROW"]);

export interface Preview {
  text: string;
  /** Of a table. */
  rows?: string[][];
  isWhole: boolean;
  detected: Detected;
  sheets: Report["sheets"];
  warnings: Problem[];
  problem?: Problem;
}

function previewOf(start: Start, text: string, report: Report): Preview {
  const problem = report.status === "failed" ? problemOf(report.error) : undefined;
  return {
    text,
    isWhole: start.isWhole && report.status === "done" && report.bytesWritten <= MOST_BYTES_KEPT,
    detected: report.detected,
    sheets: report.sheets,
    warnings: (report.log ?? [])
      .filter(({ level, code }) => level === "warning" && (start.isWhole || !ABOUT_THE_END.has(code)))
      .map(problemOfEntry),
    problem: problem && !isCausedByCut(start, problem, shownOptions.value.sampleRows) ? problem : undefined,
  };
}

async function beginningOf(start: Start, conversion: Conversion, mostBytes = MOST_BYTES_MADE): Promise<Preview> {
  const decoder = new TextDecoder();
  let text = "";
  let length = 0;
  try {
    for await (const chunk of conversion) {
      text += decoder.decode(chunk.subarray(0, Math.max(0, MOST_BYTES_KEPT - length)), { stream: true });
      length += chunk.length;
      if (length > mostBytes) break;
    }
  } catch {
    // The report has the error, and the output before it is worth showing.
  }
  return previewOf(start, text, await conversion.report);
}

async function firstDocument(start: Start, current: Job, signal: AbortSignal): Promise<Preview> {
  const documents = generateXml(start.file, unchecked({ ...current.settings, ...fileOptions(current), signal }));
  const batches = documents.batches();
  const first = await batches.next().catch(() => undefined);
  await batches.return?.();
  const text = first && !first.done ? first.value[0]?.xml : undefined;
  return previewOf(start, text?.slice(0, MOST_BYTES_KEPT) ?? "", await documents.report);
}

const LINE = "SYS.LINE";
const DIALECT = [
  "sheet",
  "encoding",
  "delimiter",
  "quote",
  "escape",
  "lineEnding",
  "comment",
  "trim",
  "multilineCells",
];
const dialect = stable(() => pick(shownOptions.value, DIALECT));

/** Every row as it stands, whatever its width, and the line on which it begins. */
async function firstRows(start: Start, reading: Settings, signal: AbortSignal) {
  const asTheyStand = { headerRows: 0, raggedRight: true, keepEmptyRows: true, includeLine: true };
  const records = readCsv<CsvRecord>(start.file, unchecked({ ...reading, ...asTheyStand, signal }));
  const rows: string[][] = [];
  const lines: number[] = [];
  try {
    for await (const { [LINE]: line, ...cells } of records) {
      lines.push(Number(line));
      if (rows.push(Object.values(cells).map(String)) === PREVIEW_ROWS) break;
    }
  } catch {
    // The report has the error.
  }
  return { ...previewOf(start, "", await records.report), rows, lines };
}

export const inputGrid = resource((signal) =>
  shown.value && format.value === "csv" ? firstRows(shown.value.start, dialect.value, signal) : undefined,
);

/** Without them, a first pass would look for columns in all of a large file. */
const inspectedColumns = stable(() => {
  const table = shown.value?.start.isWhole ? undefined : fullTable.value.value?.candidates[0];
  if (!table?.columns.length) return undefined;
  const { columns = table.columns.map(({ heading, path }) => ({ heading, path })), namespaces } = job.value.settings;
  return { nodePath: table.nodePath, columns, namespaces: { ...table.namespaces, ...namespaces }, pivot: undefined };
});

/** From the file itself, since a start that is cut off gives no rows while types are still being sampled. */
async function firstOfTable(file: InputFile, start: Start, current: Job, signal: AbortSignal): Promise<Preview> {
  const columns = inspectedColumns.value;
  const asCsv: Job = { ...current, target: "table", settings: settingsFor("table", current.settings) };
  const enough = new AbortController();
  signal.addEventListener("abort", () => enough.abort());
  const onProgress = ({ bytesRead }: Progress): unknown => bytesRead > MOST_BYTES_SEARCHED && enough.abort();
  const conversion = convert(asCsv, [columns || current.recipe ? file : start.file], {
    ...columns,
    onProgress,
    signal: enough.signal,
  });
  const preview = await beginningOf(start, conversion, start.isWhole ? MOST_BYTES_MADE : MOST_BYTES_KEPT);
  const { delimiter = ",", escapeFormulas } = current.settings;
  const written = { ...start, file: new File([preview.text], "table.csv") };
  const { rows } = await firstRows(written, { delimiter, unescapeFormulas: escapeFormulas !== false }, signal);
  return { ...preview, rows };
}

const canPreview = computed(() => {
  if (missingStep.value || target.value === "check" || target.value === "tables") return false;
  if (format.value === "xml") return xmlTree.value.value !== undefined && !fullTable.value.isBusy;
  return target.value !== "schema" || linkState.value.value?.ready === true;
});

export const outputPreview = resource((signal) => {
  if (!shown.value || !canPreview.value) return undefined;
  const { file, start } = shown.value;
  const current = { ...job.value, settings: patched(job.value.settings, { encoding: shownEncoding.value }) };
  if (writesManyDocuments(current)) return firstDocument(start, current, signal);
  if (isTable(target.value)) return firstOfTable(file, start, current, signal);
  return beginningOf(start, convert(current, [start.file], { signal }));
});

/** While items are open, a fault of the mapping as a whole may go by itself. */
const mappingProblem = computed(() => {
  const { problems = [], open = [] } = linkState.value.value ?? {};
  return problems.filter(({ path }) => open.length === 0 || path !== undefined).map(problemOfEntry)[0];
});

/** The first thing that the conversion would fail on, as far as the previews can tell. */
export const previewProblem = computed(
  () =>
    verdict.value.problem ??
    schemaTop.value.problem ??
    linkState.value.problem ??
    mappingProblem.value ??
    xmlTree.value.problem ??
    fullTable.value.problem ??
    outputPreview.value.problem ??
    outputPreview.value.value?.problem ??
    (target.value === "recipe" ? csvInspection.value.problem : undefined),
);

export const detected = computed<Detected>(() => ({
  ...outputPreview.value.value?.detected,
  ...inputGrid.value.value?.detected,
}));
