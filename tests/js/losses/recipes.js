import { generateXml, xmlToCsv, xmlToTables } from "rowtree";
import { camt, entry, invoice } from "../recipes/documents.js";

const statements =
  (...files) =>
  (more) =>
    xmlToCsv(files, { recipe: "camt-statement", ...more });
const january = camt({ from: [0, 1], to: [10, 15] }, entry(10));

export default [
  { code: "STATEMENT_UNBALANCED", run: statements(camt({ from: [0, 1], to: [99, 15] }, entry(10))) },
  { code: "STATEMENT_MISSING", run: statements(january, camt({ id: "T", from: [50, 20], to: [50, 21] })) },
  { code: "STATEMENT_OVERLAP", run: statements(january, camt({ kind: 54 }, entry(4), entry(6))) },
  {
    code: "INVOICE_CONFLICT",
    run: (more) => xmlToTables([invoice(), invoice({ gross: "5.00" })], { recipe: "invoices", ...more }),
  },
  {
    code: "CHECK_COLUMN_MISSPELLED",
    run: (more) => generateXml("loc,Priorty\nhttps://example.com/,1\n", { recipe: "sitemap", ...more }),
  },
];
