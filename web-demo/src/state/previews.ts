// The two previews. Both come from the file's beginning, through the same calls as the whole conversion.
import { computed } from "@preact/signals";
import type { Conversion, CsvRecord, Detected, Progress, Report } from "rowtree";
import { convert as convertRows, generateXml, readCsv } from "rowtree/worker";
import type { InputFile } from "../files/input-file.js";
import { sheetsOf } from "../files/related-tables.js";
import { isCausedByCut, type Start } from "../files/start.js";
import { OF_TEXT, OF_WORKBOOKS, withFacts } from "../job/facts.js";
import { convert, fileOptions, type Job, ownFacts, unchecked, writesManyDocuments } from "../job/job.js";
import { type Problem, problemOf, problemOfEntry } from "../job/problem.js";
import { asColumn, isMapping, pick, type Settings, writesTable } from "../job/settings.js";
import { verdict } from "./check.js";
import { csvInspection, fullTable, PREVIEW_ROWS, xmlTree } from "./inspections.js";
import { job, missingStep } from "./job.js";
import { linkState, mappedStart, schemaTop } from "./mapping.js";
import { shownOptions } from "./options.js";
import { resource } from "./resource.js";
import { files, format, shown, stable, target } from "./session.js";

/** A start can expand without bound, through entities for one. */
const MOST_BYTES_MADE = 4 * 2 ** 20;
const MOST_BYTES_KEPT = 2 ** 16;
/** A filter may leave out every record. */
const MOST_BYTES_SEARCHED = 16 * 2 ** 20;
/** A document of this size is previewed whole: most outputs of a tree need a first pass over all of it. */
const SMALL_TREE_BYTES = 4 * 2 ** 20;
/** These would describe the rows at which a start was cut off. */
const ABOUT_THE_END = new Set(["CSV_FOOTER_SKIPPED", "CSV_NOTES_SKIPPED", "CSV_NOTES_AT_END", "CSV_TOTAL_ROW"]);

export interface Preview {
  text: string;
  /** Of a table. */
  rows?: string[][];
  isWhole: boolean;
  detected: Detected;
  warnings: Problem[];
  problem?: Problem;
}

function previewOf(start: Start, text: string, report: Report): Preview {
  const problem = report.status === "failed" ? problemOf(report.error) : undefined;
  return {
    text,
    isWhole: start.isWhole && report.status === "done" && report.bytesWritten <= MOST_BYTES_KEPT,
    detected: report.detected,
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
const dialect = stable(() => {
  const { tables = {} } = shownOptions.value;
  // Where a workbook holds a mapping's further tables, its first sheet is the main one.
  const holdsAll = target.value === "roundTrip" || Object.values(tables).some(({ source }) => source === undefined);
  const hasTables = shown.value?.start.isPacked && holdsAll;
  const reading = pick(shownOptions.value, [...OF_TEXT, ...OF_WORKBOOKS, "encoding", "inputFormat"]);
  return { ...(hasTables && { sheet: 1 }), ...reading };
});

/** The conversion asks about these. Its user needs to see the rows to answer. */
const SHOWN_DESPITE = [
  "CSV_DELIMITER_UNCLEAR",
  "CSV_LINE_ENDING_UNCLEAR",
  "HTML_UNCLOSED_TABLE",
  "XLSX_HIDDEN_DATA",
  "XLSX_MIXED_CURRENCIES",
  "XLSX_NOT_CALCULATED",
];

/** Every row as it stands, whatever its width, and the line on which it begins. */
async function firstRows(start: Start, reading: Settings, signal: AbortSignal) {
  const asTheyStand = { headerRows: 0, findTable: false, raggedRight: true, keepEmptyRows: true, includeLine: true };
  const records = readCsv<CsvRecord>(
    start.file,
    unchecked({ ...reading, ...asTheyStand, allow: SHOWN_DESPITE, signal }),
  );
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

export const sheets = resource((signal) =>
  shown.value?.start.isPacked && format.value === "csv" ? sheetsOf(shown.value.file, signal) : undefined,
);

/** Set while no sheet is chosen that the workbook has. */
export const sheetProblem = computed(() => {
  const problem = inputGrid.value.value?.problem;
  return /^XLSX_(OTHER_SHEETS|NO_SHEET)$/.test(problem?.code ?? "") ? problem : undefined;
});

/** The sheet that is read. */
export const shownSheet = computed(() => {
  if (sheetProblem.value) return undefined;
  return shownOptions.value.sheet === "all" ? "all" : inputGrid.value.value?.detected.sheet;
});

/** Without them, a first pass would look for columns, and for values that come after the records, in all of a large file. */
const inspectedColumns = stable((): Settings | undefined => {
  const isLarge = shown.value && !shown.value.start.isWhole;
  const table = isLarge ? fullTable.value.value?.candidates[0] : undefined;
  if (!table?.columns.length) return undefined;
  const { columns = table.columns.map(asColumn), namespaces } = job.value.settings;
  return {
    nodePath: table.nodePath,
    columns,
    outsideValues: false,
    namespaces: { ...table.namespaces, ...namespaces },
  };
});

/** They come of reading in one pass, which the conversion itself does not do. */
const OF_ONE_PASS = ["XML_CONTEXT_LATE", "XML_VALUES_LEFT_OUT", "XML_JOIN_AMBIGUOUS", "XML_PATH_MISSPELLED"];

/** A tree is read from the file itself, since a start that is cut off gives no rows while types are still being sampled. */
async function firstOfTable(file: InputFile, start: Start, current: Job, signal: AbortSignal): Promise<Preview> {
  const columns = inspectedColumns.value;
  const enough = new AbortController();
  signal.addEventListener("abort", () => enough.abort());
  const onProgress = ({ bytesRead }: Progress): unknown => bytesRead > MOST_BYTES_SEARCHED && enough.abort();
  const conversion = convert(current, [columns || current.recipe ? file : start.file], {
    ...(columns && { ...columns, pivot: undefined, allow: [...(current.settings.allow ?? []), ...OF_ONE_PASS] }),
    to: "csv",
    sheetName: undefined,
    outputEncoding: undefined,
    ...(!start.isPacked && { onProgress }),
    signal: enough.signal,
  });
  const preview = await beginningOf(start, conversion, start.isWhole ? MOST_BYTES_MADE : MOST_BYTES_KEPT);
  const { outputDelimiter: delimiter = ",", escapeFormulas } = current.settings;
  const written = { ...start, file: new File([preview.text], "table.csv") };
  const reading = {
    inputFormat: "csv",
    delimiter,
    quote: '"',
    trim: false,
    unescapeFormulas: escapeFormulas !== false,
  };
  const { rows } = await firstRows(written, reading, signal);
  return {
    ...preview,
    rows,
    warnings: preview.warnings.filter(({ code = "" }) => !columns || !OF_ONE_PASS.includes(code)),
  };
}

const canPreview = computed(() => {
  if ((missingStep.value && !missingStep.value.isLast) || target.value === "check") return false;
  // Only a conversion tells whether a PDF holds an invoice.
  if (target.value === "tables") return shown.value?.start.isPdf === true;
  if (isMapping(target.value) && linkState.value.value?.ready !== true) return false;
  return format.value === "csv" || (xmlTree.value.value !== undefined && !fullTable.value.isBusy);
});

export const outputPreview = resource((signal) => {
  if (!shown.value || !canPreview.value) return undefined;
  const { file, start } = shown.value;
  if (target.value === "roundTrip") return beginningOf(start, convert(job.value, files.value, { signal }));
  // The start is another file than the one that the facts are about.
  const encoding = pick(shownOptions.value, ["encoding"]);
  const current = {
    ...job.value,
    settings: { ...withFacts(job.value.settings, ownFacts(job.value, file)), ...encoding },
  };
  if (writesManyDocuments(current)) return firstDocument(start, current, signal);
  if (writesTable(target.value)) return firstOfTable(file, start, current, signal);
  const isSmallTree = format.value === "xml" && file.size <= SMALL_TREE_BYTES;
  if (target.value === "treeSchema" && !isSmallTree) {
    const [rows, given] = mappedStart();
    return beginningOf(start, convertRows(rows, unchecked({ ...given, to: "xml", signal })));
  }
  return beginningOf(start, convert(current, [isSmallTree ? file : start.file], { signal }));
});

/** While items are open, a fault of the mapping as a whole may go by itself. */
const mappingProblem = computed(() => {
  const { problems = [], open = [] } = linkState.value.value ?? {};
  return problems.filter(({ path }) => open.length === 0 || path !== undefined).map(problemOfEntry)[0];
});

/** The first thing that the conversion would fail on, as far as the previews can tell. */
export const previewProblem = computed(
  () =>
    sheetProblem.value ??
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
  ...inputGrid.value.value?.detected,
  ...outputPreview.value.value?.detected,
}));
