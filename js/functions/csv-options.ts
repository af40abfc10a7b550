// The options of the CSV scanner (cpp/csv), which every job that reads CSV shares.
import * as v from "valibot";
import { oneOf, option, wholeNumber } from "../base/declare.js";

/** A delimiter or a comment's mark. `\t` may be typed as two characters. */
const csvMark = v.pipe(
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
    "Skip or include a sheet's hidden rows and columns. By default, data in them stops the run.",
  ),
  keepCurrencies: option(
    v.boolean(),
    "Read a sheet's amounts as text, with the currency or unit that their format shows.",
    false,
  ),
  delimiter: option(
    csvMark,
    "The delimiter, of any length. By default a sep= line gives it, or it is detected among comma, semicolon, tab, pipe and space.",
  ),
  quote: option(
    v.nullable(character),
    `The quote character: ", or ' in a file that uses it throughout. null turns quoting off.`,
  ),
  escape: option(character, "The character that escapes a quote, and itself, in a quoted cell. By default the quote."),
  lineEnding: option(
    oneOf(["auto", "first", "lf", "crlf", "cr"]),
    'The line ending. "auto" lets CRLF, CR and LF mix, and "first" accepts only the first that occurs.',
    "auto",
  ),
  comment: option(csvMark, "Lines that begin with this are skipped."),
  trim: option(
    v.boolean(),
    "Trim spaces around cells, outside their quotes. By default only where a space follows each delimiter.",
  ),
  multilineCells: option(
    v.boolean(),
    "Whether a quoted cell may hold line breaks. If not, a stray quote affects only its own line.",
    true,
  ),
  unescapeFormulas: option(
    v.boolean(),
    `Remove the ' that guards a formula. false also keeps ="007", which a table otherwise reads as 007.`,
  ),
  headingLine: option(wholeNumber(1), "The line on which the header starts, from 1. It overrides headerRows."),
  dataStartLine: option(wholeNumber(1), "The first line of data. If only titles come before it, there is no header."),
  dataEndLine: option(wholeNumber(1), "The last line of data. The rest of the file is not read."),
  headerRows: option(
    wholeNumber(0),
    "The number of non-empty rows above the data, of which the last is the header. 0 means no header. Detected by default.",
  ),
  footerRows: option(wholeNumber(0), "The number of non-empty rows at the end that are not data.", 0),
  onInvalidRow: option(
    oneOf(["error", "warn", "drop"]),
    'An invalid row ends the run, or is skipped and reported ("warn"), or is skipped and counted ("drop").',
    "error",
  ),
};

/** For jobs that write CSV (cpp/formats/csv/as_output.cpp). */
export const csvOutputOptions = {
  delimiter: option(v.pipe(csvMark, v.excludes('"', "may not hold a double quote")), "The output's delimiter.", ","),
  lineEnding: option(oneOf(["crlf", "lf"]), "The output's line ending.", "crlf"),
  bom: option(v.boolean(), "Start with a byte order mark, which Excel needs to recognise UTF-8.", false),
  escapeFormulas: option(v.boolean(), "Put ' before a cell that a spreadsheet would run as a formula.", true),
};
