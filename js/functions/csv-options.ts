// The options of the CSV scanner (cpp/csv), which every job that reads CSV shares.
import * as v from "valibot";
import { oneOf, option, wholeNumber } from "../base/declare.js";

/** A delimiter or a comment's mark. `\t` may be typed as two characters. */
export const csvMark = v.pipe(
  v.string(),
  v.transform((text) => text.replaceAll("\\t", "\t")),
  v.regex(/^[^\r\n\p{Surrogate}]{1,100}$/u, "must be 1 to 100 characters, with no line break"),
);

const character = v.pipe(v.string(), v.regex(/^[^\r\n\p{Surrogate}]$/u, "must be one character, and no line break"));

export const csvOptions = {
  sheet: option(
    v.union([v.string(), wholeNumber(1)]),
    `A workbook's sheet, by name or by position from 1, or "all". By default the only visible one with a table.`,
  ),
  range: option(v.string(), "The table's cells in a sheet, such as B3:F40, or the name of an Excel table."),
  hidden: option(
    oneOf(["skip", "include"]),
    "What becomes of a sheet's hidden rows and columns. By default, data in them is an error.",
  ),
  keepCurrencies: option(
    v.boolean(),
    "Read a sheet's amounts as text, with the currency or unit that their format shows.",
    false,
  ),
  delimiter: option(csvMark, "What separates cells, of any length. Detected among , ; tab and |, or from a sep= line."),
  quote: option(
    v.nullable(character),
    `What encloses a cell: ", or ' in a file that has it throughout. null turns quoting off.`,
  ),
  escape: option(character, "What comes before a quote inside a quoted cell. By default the quote itself."),
  lineEnding: option(
    oneOf(["auto", "first", "lf", "crlf", "cr"]),
    'What ends a row. "auto" lets CRLF, CR and LF mix; "first" accepts only the ending met first.',
    "auto",
  ),
  comment: option(csvMark, "Lines that begin with this are skipped."),
  trim: option(
    v.boolean(),
    "Trim spaces around cells, outside their quotes. By default only where a space follows each delimiter.",
  ),
  multilineCells: option(
    v.boolean(),
    "Whether a quoted cell may hold line breaks. If not, a stray quote spoils its own line only.",
    true,
  ),
  unescapeFormulas: option(
    v.boolean(),
    `Take off the ' that guards a formula. false also keeps ="007", which a table otherwise reads as 007.`,
  ),
  headingLine: option(
    wholeNumber(1),
    "The line that holds the headings, as an editor shows it. It overrules headerRows.",
  ),
  dataStartLine: option(wholeNumber(1), "The first line of data. Rows between the headings and it are skipped."),
  dataEndLine: option(wholeNumber(1), "The last line of data. The rest of the file is not read."),
  headerRows: option(
    wholeNumber(0),
    "Rows above the data; the last is the header. By default the header is looked for, but the cells layout has none.",
  ),
  footerRows: option(wholeNumber(0), "Rows at the end that are not data, such as totals.", 0),
  onInvalidRow: option(
    oneOf(["error", "warn", "drop"]),
    'An invalid row ends the run, or is skipped and reported ("warn"), or is skipped and counted ("drop").',
    "error",
  ),
};

/** For jobs that write CSV (cpp/formats/csv/as_output.cpp). */
export const csvOutputOptions = {
  delimiter: option(v.pipe(csvMark, v.excludes('"', "may not hold a double quote")), "What separates cells.", ","),
  lineEnding: option(oneOf(["crlf", "lf"]), "What ends a row.", "crlf"),
  bom: option(v.boolean(), "Start with a byte order mark, by which Excel knows UTF-8.", false),
  escapeFormulas: option(v.boolean(), "Put ' before a cell that a spreadsheet would run as a formula.", true),
};
