// What the user is asked where a conversion stops for a doubt. The package's message then gives the details.
import type { Code } from "rowtree";

const QUESTIONS: Partial<Record<Code, string>> = {
  CHARACTERS_REMOVED: "May characters be removed that the output cannot hold?",
  CSV_DELIMITER_UNCLEAR: "What separates the cells?",
  CSV_HEADER_AS_RECORD: "Is the first row a header?",
  CSV_HEADINGS_LOOK_LIKE_DATA: "Is the first row a header?",
  CSV_LINE_ENDING_UNCLEAR: "What ends a row?",
  CSV_NOTES_AT_END: "Are the last rows data?",
  CSV_NO_COMMON_COLUMN: "Do these files belong in one table?",
  CSV_NO_HEADINGS: "Where is the header?",
  CSV_SECOND_HEADER_ROW: "Is the second row part of the header?",
  CSV_SECOND_TABLE: "Which of the tables do you want?",
  CSV_TOTAL_ROW: "Is this row a total?",
  GENERATE_BLANK_KEY: "Which group does this row belong to?",
  GENERATE_COLUMN_ADDED: "May this column be left out?",
  GENERATE_COLUMNS_DIFFER: "Are these different columns?",
  GENERATE_CONSTANT_ALTERED: "May this constant be changed?",
  GENERATE_GROUP_SPLIT: "Do these rows belong together?",
  GENERATE_IDENTITY_UNCHECKED: "Go on without checking one of the schema's rules?",
  GENERATE_LINK_UNPLACED: "Where does this item belong?",
  GENERATE_ROWS_MERGED: "May these rows become one?",
  GENERATE_SUM_REPEATS: "Does this value count once, or for each row?",
  HTML_UNCLOSED_TABLE: "Is this table complete?",
  JSON_DUPLICATE_KEY: "Which of the key's values do you want?",
  JSON_LONE_SURROGATE: "May a broken character be replaced?",
  JSON_NUMBER_ROUNDED: "May this number be rounded?",
  XLSX_HIDDEN_DATA: "Do you want the hidden rows and columns?",
  XLSX_MIXED_CURRENCIES: "Should the amounts keep their currencies?",
  XLSX_NOT_CALCULATED: "Go on with formulas that were never calculated?",
  XLSX_NO_SHEET: "Which sheet do you want?",
  XLSX_OTHER_SHEETS: "Which sheet do you want?",
  XML_CONTEXT_LATE: "Do you want the values that come after the records?",
  XML_JOIN_AMBIGUOUS: "What should separate joined values?",
  XML_NESTED_RECORDS: "What about the records inside other records?",
  XML_NO_WAY_BACK: "Go on with tables that cannot give the same XML again?",
  XML_OTHER_RECORDS: "Which element is the record?",
  XML_PATH_MISSPELLED: "Is another name meant?",
  XML_SEVERAL_TABLES: "Which of the document's tables do you want?",
  XML_VALUES_LEFT_OUT: "Do you want the values that have no column?",
  XSD_DEFINED_TWICE: "Go on with a schema that defines a name twice?",
};

export function questionFor(code: string | undefined): string | undefined {
  return QUESTIONS[code as Code];
}
