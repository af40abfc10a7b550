// Losses in workbooks.
import { readCsv } from "rowtree";
import { rowsOf, workbookOf } from "../workbook/support.js";

const TABLE = rowsOf(["Item", "Qty"], ["Lamp", 3], ["Desk", 4]);
const styled = (style, value) => `<c s="${style}"><v>${value}</v></c>`;
const reading = (book) => async (more) => readCsv(await workbookOf(book), more).toArray();

export default [
  { code: "XLSX_OTHER_SHEETS", run: reading({ sheets: { March: TABLE, April: TABLE } }) },
  {
    code: "XLSX_HIDDEN_DATA",
    run: reading({ sheets: { S: TABLE + rowsOf(["Chair", 9]).replace("<row", '<row hidden="1"') } }),
  },
  {
    code: "XLSX_MIXED_CURRENCIES",
    run: reading({
      sheets: { S: rowsOf(["Item", "Price"], ["Hotel", styled(1, 120)], ["Taxi", styled(2, 35)]) },
      formats: ['0.00 "€"', "[$£-809]0.00"],
    }),
  },
  {
    code: "XLSX_NOT_CALCULATED",
    run: reading({
      sheets: { S: rowsOf(["Qty", "Net"], [2, "<c><f>A2*3</f><v>0</v></c>"]) },
      tail: '<calcPr fullCalcOnLoad="1"/>',
    }),
  },
  {
    code: "HTML_UNCLOSED_TABLE",
    run: (more) => readCsv("<html><table><tr><th>Item<th>Qty<tr><td>Lamp<td>3<tr><td>Desk<td>4", more),
  },
];
