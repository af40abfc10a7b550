// The options that have a control of their own, in the page's words. A target shows those that it takes.
import type { Format } from "../../job/settings.js";
import type { Choice } from "../parts/inputs.js";

export type Control = { label: string; hint?: string } & (
  | { kind: "check"; isOnByDefault?: boolean }
  | { kind: "text" | "number" | "list"; placeholder: string }
  /** The first choice is the default. With `takesOther`, any other text can be typed. */
  | { kind: "choice"; choices: Choice<unknown>[]; takesOther?: boolean }
  | { kind: "namespace" }
);

export interface Group {
  title: string;
  from?: Format;
  controls: Record<string, Control>;
}

const check = (label: string, hint?: string): Control => ({ kind: "check", label, hint });
const text = (label: string, placeholder: string, hint?: string): Control => ({
  kind: "text",
  label,
  placeholder,
  hint,
});
const list = (label: string, hint: string): Control => ({ kind: "list", label, placeholder: "None", hint });
const number = (label: string, placeholder: string): Control => ({ kind: "number", label, placeholder });

function choice(label: string, byDefault: string, others: Choice<unknown>[], takesOther = false): Control {
  return { kind: "choice", label, choices: [[undefined, byDefault], ...others], takesOther };
}

export const DELIMITERS: Choice<string>[] = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Vertical bar"],
];

export const ENCODINGS: Choice<string>[] = [
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western (Windows-1252)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["iso-8859-15", "Western (ISO-8859-15)"],
  ["macintosh", "Western (Mac Roman)"],
  ["utf-16le", "UTF-16, little-endian"],
  ["utf-16be", "UTF-16, big-endian"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["gb18030", "Simplified Chinese (GB 18030)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
];

const encoding = choice("Encoding", "Automatic", ENCODINGS, true);
const types = choice("Value types", "Keep all as text", [["detect", "Detect numbers and dates"]]);
const onInvalidRow = choice("Invalid rows", "Stop at the first", [
  ["warn", "Skip and list them"],
  ["drop", "Skip and count them"],
]);
const includeInputFile = check("Add the file name as a column");
const CRLF: Choice<string> = ["crlf", "Windows (CRLF)"];
const LF: Choice<string> = ["lf", "Unix (LF)"];

export const GROUPS: Group[] = [
  {
    title: "Reading the file",
    from: "csv",
    controls: {
      delimiter: choice("Separator", "Automatic", DELIMITERS, true),
      encoding,
      headingLine: number("Line of the headings", "Automatic"),
      dataStartLine: number("First line of data", "Below the headings"),
      dataEndLine: number("Last line of data", "The last"),
      headerRows: { ...number("Header rows", "Automatic"), hint: "0 for a file without headings." },
      footerRows: number("Footer rows", "0"),
      unnamedColumns: choice("Columns without a heading", "None", [
        ["first", "Come first"],
        ["last", "Come last"],
      ]),
      quote: choice(
        "Quote character",
        'Double quote (")',
        [
          ["'", "Single quote (')"],
          [null, "None"],
        ],
        true,
      ),
      escape: choice("Escape character", "A doubled quote", [["\\", "Backslash (\\)"]], true),
      lineEnding: choice("Line ending", "Any", [CRLF, LF, ["cr", "Old Mac (CR)"], ["first", "The first one met"]]),
      comment: text("Comment mark", "None", "Lines that begin with it are skipped."),
      trim: check("Trim spaces"),
      multilineCells: { kind: "check", label: "Allow line breaks in cells", isOnByDefault: true },
    },
  },
  {
    title: "Reading the file",
    from: "xml",
    controls: {
      encoding,
      repair: check("Repair common faults", "Such as a bare & or several roots. Each is reported."),
    },
  },
  {
    title: "Rows and values",
    from: "csv",
    controls: {
      onInvalidRow,
      raggedRight: check("Accept short rows", "Missing cells at the end are read as empty."),
      keepEmptyRows: check("Keep empty rows"),
      types,
      sampleRows: choice("Rows to detect on", "The first 10,000", [["all", "All"]]),
      decimalMark: choice("Decimal mark", "Automatic", [
        [".", "Point (1,234.5)"],
        [",", "Comma (1.234,5)"],
      ]),
      dateFormat: text("Date format", "Automatic", "Such as dd/MM/yyyy or MM/dd/yyyy."),
      locale: text("Language of month names", "English", "Such as fr or de."),
      nullValues: list("Cells that mean blank", "Such as NULL, N/A"),
      fillDown: list("Columns to fill down", "A blank in these repeats the value above."),
      unescapeFormulas: check("Unwrap guarded cells", 'Reads ="007" as 007.'),
      matchBy: choice("Find columns by", "Heading", [
        ["position", "Position"],
        ["headingAtDesign", "Saved position, with headings"],
      ]),
      includeInputFile,
      includeLine: check("Add the line number as a column"),
    },
  },
  {
    title: "Writing XML",
    from: "csv",
    controls: {
      rootName: text("Root name", "rows"),
      recordName: text("Record name", "row"),
      indent: choice("Indentation", "None", [
        [true, "Two spaces"],
        [4, "Four spaces"],
        ["tab", "Tabs"],
      ]),
      namespaces: { kind: "namespace", label: "Namespaces", hint: "One on each line: a URI, or prefix=URI." },
      allowEmpty: check("Write empty cells too"),
      escapeQuotes: check("Escape quotes in text"),
      escapeAttributeWhitespace: { kind: "check", label: "Escape line breaks in attributes", isOnByDefault: true },
      minDecimals: number("Fewest decimals", "As in the file"),
      timeZoneMode: choice("Write time zones", "As in the file", [
        ["never", "Never"],
        ["notForDate", "Except on dates"],
        ["always", "Always"],
      ]),
      timeZone: text("Time zone", "UTC", "Of values without one: Europe/Berlin, or +01:00."),
    },
  },
  {
    title: "Rows and values",
    from: "xml",
    controls: { types, onInvalidRow, includeInputFile, joinWith: text("Join repeated values with", "|") },
  },
  {
    title: "Writing Excel",
    controls: {
      format: choice("Tables as", "Sheets of a workbook", [["zip", "CSV files in a zip"]]),
      sheetName: text("Name of the sheet", "Sheet1"),
    },
  },
  {
    title: "Writing CSV",
    from: "xml",
    controls: {
      delimiter: choice("Separator", "Comma", DELIMITERS.slice(1), true),
      lineEnding: choice("Line ending", CRLF[1], [LF]),
      bom: check("Mark as UTF-8 for Excel", "Starts the file with a byte order mark."),
      escapeFormulas: {
        kind: "check",
        label: "Guard formulas",
        hint: "Puts ' before a cell that a spreadsheet would run.",
        isOnByDefault: true,
      },
    },
  },
  {
    title: "Writing JSON Lines",
    controls: {
      elementIdentifier: text("Identifier", "None", "A path in the record, such as @id."),
      ignoreNestedChildNodes: check("Leave out deeper elements", "Keeps only the record's own children."),
      keepWhitespace: check("Keep indentation"),
    },
  },
  {
    title: "Limits",
    controls: {
      maxRecordBytes: number("Largest record, in bytes", "67108864"),
      maxErrors: number("Most faults for a file", "1000"),
      maxColumns: number("Most columns", "65536"),
      maxDepth: number("Deepest nesting", "1000"),
      maxAttributes: number("Most attributes", "10000"),
      maxBufferedBytes: number("Most bytes held in memory", "1073741824"),
    },
  },
];
