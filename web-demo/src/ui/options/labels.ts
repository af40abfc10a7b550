// The options that have a control of their own, in the page's words and order. A target shows those that it takes.
import type { Format } from "../../job/settings.js";
import type { Choice } from "../parts/inputs.js";

/** All else about a control follows from its option's declaration. */
export interface Wording {
  label: string;
  /** In place of the declared help, where that names options or values as a program writes them. */
  hint?: string;
  /** Names for the declared choices. For an option that declares none, the values to offer. */
  choices?: Choice<unknown>[];
  /** What happens while an option with no declared default is not set. A choice of that name is not listed again. */
  unset?: string;
}

export interface Group {
  title: string;
  from?: Format;
  options: Record<string, Wording>;
}

export const AUTOMATIC = "Automatic";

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

const encoding: Wording = { label: "Encoding", unset: AUTOMATIC, choices: ENCODINGS };
const types: Wording = {
  label: "Value types",
  hint: "As text, a value such as 007 stays as it is.",
  unset: "Keep all as text",
  choices: [
    ["text", "Keep all as text"],
    ["detect", "Detect numbers and dates"],
  ],
};
const onInvalidRow: Wording = {
  label: "Invalid rows",
  hint: "Rows that are listed can be downloaded afterwards.",
  choices: [
    ["error", "Stop at the first"],
    ["warn", "Skip and list them"],
    ["drop", "Skip and count them"],
  ],
};
const timeZone: Wording = {
  label: "Time zone",
  hint: "Of NOW(), and of times without one: Europe/Berlin, or +01:00.",
  unset: AUTOMATIC,
};
const includeInputFile: Wording = { label: "Add the file name as a column" };
const LINE_ENDINGS: Choice<string>[] = [
  ["auto", "Any"],
  ["crlf", "Windows (CRLF)"],
  ["lf", "Unix (LF)"],
  ["cr", "Old Mac (CR)"],
  ["first", "The first one met"],
];

export const GROUPS: Group[] = [
  {
    title: "Reading the file",
    from: "csv",
    options: {
      delimiter: { label: "Separator", hint: "What separates cells.", unset: AUTOMATIC, choices: DELIMITERS },
      encoding,
      headingLine: { label: "Header line", hint: "Or click its number in the preview.", unset: AUTOMATIC },
      dataStartLine: { label: "First line of data", unset: "Below the header" },
      dataEndLine: { label: "Last line of data", unset: "The last" },
      headerRows: { label: "Header rows", hint: "0 for a file without a header.", unset: AUTOMATIC },
      footerRows: { label: "Footer rows" },
      keepTotals: {
        label: "Totals",
        hint: "Rows that sum up the rows above them.",
        unset: "Leave out proven ones",
        choices: [
          [true, "Keep them as rows"],
          [false, "Leave them all out"],
        ],
      },
      appendTables: {
        label: "Further tables",
        hint: "Tables below the first one.",
        unset: "Ask",
        choices: [[true, "Append them all"]],
      },
      findTable: {
        label: "Titles and notes",
        hint: "What lies above and below the table.",
        unset: "Look for the table",
        choices: [[false, "Read every row"]],
      },
      range: { label: "Cells of the sheet", unset: AUTOMATIC },
      hidden: {
        label: "Hidden rows and columns",
        hint: "In a sheet.",
        unset: "Ask",
        choices: [
          ["include", "Read them"],
          ["skip", "Leave them out"],
        ],
      },
      keepCurrencies: { label: "Keep currencies" },
      unnamedColumns: {
        label: "Columns without a name",
        unset: "Ask",
        choices: [
          ["first", "Come first"],
          ["last", "Come last"],
        ],
      },
      quote: {
        label: "Quote character",
        hint: "What encloses a cell.",
        unset: AUTOMATIC,
        choices: [
          ['"', 'Double quote (")'],
          ["'", "Single quote (')"],
          [null, "None"],
        ],
      },
      escape: { label: "Escape character", unset: "A doubled quote", choices: [["\\", "Backslash (\\)"]] },
      lineEnding: { label: "Line ending", hint: "What ends a row.", choices: LINE_ENDINGS },
      comment: { label: "Comment mark" },
      trim: {
        label: "Trim spaces",
        unset: AUTOMATIC,
        choices: [
          [true, "Yes"],
          [false, "No"],
        ],
      },
      multilineCells: { label: "Allow line breaks in cells" },
    },
  },
  { title: "Reading the file", from: "xml", options: { encoding, repair: { label: "Repair common faults" } } },
  {
    title: "Rows and values",
    from: "csv",
    options: {
      onInvalidRow,
      sumOnce: { label: "Sum once for each group" },
      rejectWhole: { label: "Skip a whole document" },
      raggedRight: { label: "Accept short rows" },
      keepEmptyRows: { label: "Keep empty rows", hint: "Rows whose cells are all empty." },
      types,
      sampleRows: {
        label: "Rows to detect on",
        hint: "For types, decimal marks and date formats.",
        unset: "The first 10,000",
        choices: [["all", "All"]],
      },
      decimalMark: {
        label: "Decimal mark",
        unset: AUTOMATIC,
        choices: [
          [".", "Point (1,234.5)"],
          [",", "Comma (1.234,5)"],
        ],
      },
      dateFormat: { label: "Date format", unset: AUTOMATIC },
      locale: { label: "Language of month names", unset: "English" },
      timeZone,
      nullValues: { label: "Cells that mean blank", hint: "Such as NULL, N/A" },
      fillDown: { label: "Columns to fill down" },
      unescapeFormulas: { label: "Unwrap guarded cells" },
      matchBy: {
        label: "Find columns by",
        unset: "Name",
        choices: [
          ["heading", "Name"],
          ["position", "Position"],
          ["headingAtDesign", "Saved position, with a header"],
        ],
      },
      includeInputFile,
      includeLine: { label: "Add the line number as a column" },
    },
  },
  {
    title: "Writing XML",
    options: {
      rootName: { label: "Root name", hint: "The element around all records." },
      recordName: { label: "Record name", unset: "row" },
      indent: {
        label: "Indentation",
        hint: "Gives each element a line.",
        choices: [
          [false, "None"],
          [true, "Two spaces"],
          [4, "Four spaces"],
          ["tab", "Tabs"],
        ],
      },
      namespaces: { label: "Namespaces", hint: "One on each line: a URI, or prefix=URI." },
      allowEmpty: { label: "Write empty cells too" },
      escapeQuotes: { label: "Escape quotes in text" },
      escapeAttributeWhitespace: { label: "Escape line breaks in attributes" },
      minDecimals: { label: "Fewest decimals", unset: "As in the file" },
      timeZoneMode: {
        label: "Write time zones",
        choices: [
          ["asGiven", "As in the file"],
          ["never", "Never"],
          ["notForDate", "Except on dates"],
          ["always", "Always"],
        ],
      },
    },
  },
  {
    title: "Rows and values",
    from: "xml",
    options: {
      types,
      onInvalidRow,
      includeInputFile,
      includeRecordName: { label: "Add the record's name as a column" },
      nested: {
        label: "Records inside records",
        unset: "Ask",
        choices: [
          ["rows", "Give each a row"],
          ["skip", "Leave them out"],
        ],
      },
      mixedContent: {
        label: "Text with elements in it",
        unset: AUTOMATIC,
        choices: [
          ["text", "Only the text"],
          ["xml", "Its XML"],
        ],
      },
      timeZone,
      joinWith: { label: "Join repeated values with" },
    },
  },
  {
    title: "Writing tables",
    options: {
      container: {
        label: "Tables as",
        hint: "Where the tables go.",
        unset: "Sheets of a workbook",
        choices: [["zip", "CSV files in a zip"]],
      },
      includeMapping: { label: "Keep the mapping, to get the XML again" },
      sheetName: { label: "Name of the sheet" },
    },
  },
  {
    title: "Writing CSV",
    options: {
      outputDelimiter: {
        label: "Separator to write",
        hint: "What separates cells.",
        unset: "Comma",
        choices: DELIMITERS,
      },
      outputLineEnding: { label: "Line ending to write", choices: LINE_ENDINGS },
      outputEncoding: { label: "Encoding to write", unset: "UTF-8", choices: ENCODINGS.slice(0, 8) },
      outputDecimalMark: {
        label: "Decimal mark to write",
        unset: "Point",
        choices: [
          [".", "Point"],
          [",", "Comma"],
        ],
      },
      outputDateFormat: { label: "Date format to write", unset: "yyyy-MM-dd" },
      bom: { label: "Mark as UTF-8 for Excel" },
      escapeFormulas: { label: "Guard formulas" },
    },
  },
  {
    title: "Writing the pieces",
    options: {
      elementIdentifier: { label: "Identifier", hint: "A path in the record, such as @id." },
      ignoreNestedChildNodes: { label: "Leave out deeper elements" },
      keepWhitespace: { label: "Keep indentation" },
    },
  },
  {
    title: "Limits",
    options: {
      maxRecordBytes: { label: "Largest record, in bytes" },
      maxErrors: { label: "Most faults for a file" },
      maxColumns: { label: "Most columns" },
      maxDepth: { label: "Deepest nesting" },
      maxAttributes: { label: "Most attributes" },
      maxBufferedBytes: { label: "Most bytes held in memory" },
    },
  },
];
