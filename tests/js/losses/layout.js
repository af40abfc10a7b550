// Doubts about where a table lies, and how it is written.
import { readCsv } from "rowtree";

const ITEMS = "item,qty\nLamp,3\nDesk,1\n";

export default [
  ["CSV_DELIMITER_UNCLEAR", "code;name,town\nA1;Ida,Ayr\nB2;Tom,Ely\n"],
  ["CSV_LINE_ENDING_UNCLEAR", "a,b\u0085c\n1,2\n", { raggedRight: true }],
  ["CSV_HEADINGS_LOOK_LIKE_DATA", "debit;Mill\ndebit;Forge\ndebit;Co-op\n"],
  ["CSV_SECOND_HEADER_ROW", "Who,Sales,Costs\nName,Net,Gross\nIda,1,2\nTom,3,4\n"],
  ["CSV_HEADER_AS_RECORD", "Level;Text\nH;Ida\nL;Lamp\n", { hierarchy: { style: "ordered", recordTypeField: 1 } }],
  ["CSV_NO_HEADINGS", ITEMS, { headerRows: 5 }],
  ["CSV_TOTAL_ROW", `${ITEMS}Total,5\n`],
  ["CSV_NOTES_AT_END", `${ITEMS}Source: the stocktaking,\n`],
  ["CSV_SECOND_TABLE", `${ITEMS}\ncarrier,parcels\nFleet,2\n`],
  ["CSV_SECOND_TABLE", `Sold\n${ITEMS}\nReturned\n${ITEMS}`],
].map(([code, csv, options]) => ({ code, run: (more) => readCsv(csv, { ...options, ...more }) }));
