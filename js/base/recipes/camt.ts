// Bank statements, reports and notifications of ISO 20022.
import { optional, required } from "./parts.js";
import type { Recipe } from "./types.js";

const DETAILS = "NtryDtls/TxDtls";
/** No statement holds it, so a text's lines can be told apart. */
const JOIN = "␟";

const detail = (...paths: string[]): string[] => paths.map((path) => `${DETAILS}/${path}`);
const joined = (column: string): string => `TRIM(SUBSTITUTE([${column}], "${JOIN}", " "))`;
const AMOUNTS = ["Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/InstdAmt/Amt"];

/** From version 7 on, a party lies one step deeper. */
const party = (name: string, element: string) => ({
  [name]: detail(`RltdPties/${element}/Nm`, `RltdPties/${element}/Pty/Nm`, `RltdPties/${element}/Agt/FinInstnId/Nm`),
  [`${name} account`]: detail(`RltdPties/${element}Acct/Id/IBAN`, `RltdPties/${element}Acct/Id/Othr/Id`),
  [`${name} BIC`]: detail(`RltdAgts/${element}Agt/FinInstnId/BIC`, `RltdAgts/${element}Agt/FinInstnId/BICFI`),
});
const counterparty = (suffix: string): string => `IF([Other is creditor], [Creditor${suffix}], [Debtor${suffix}])`;

const shown = {
  Account: ["../Acct/Id/IBAN", "../Acct/Id/Othr/Id"],
  Date: ["BookgDt/Dt", "BookgDt/DtTm"],
  "Value date": ["ValDt/Dt", "ValDt/DtTm"],
  Amount: "Amt",
  Currency: "Amt/@Ccy",
  Counterparty: detail("RltdPties/Dbtr/Nm"),
  "Counterparty IBAN": detail("RltdPties/DbtrAcct/Id/IBAN"),
  "Counterparty BIC": detail("RltdAgts/DbtrAgt/FinInstnId/BIC"),
  Purpose: [...detail("RmtInf/Ustrd", "RmtInf/Strd/CdtrRefInf/Ref", "AddtlTxInf"), "AddtlNtryInf"],
  Reference: detail("Refs/EndToEndId"),
  "Creditor reference": detail("RmtInf/Strd/CdtrRefInf/Ref"),
  Mandate: detail("Refs/MndtId"),
  "Bank reference": [...detail("Refs/AcctSvcrRef"), "AcctSvcrRef"],
  Status: ["Sts/Cd", "Sts/Prtry", "Sts"],
  Reversal: "RvslInd",
  "Return reason": detail("RtrInf/Rsn/Cd", "RtrInf/Rsn/Prtry"),
  Statement: "../Id",
};

const hidden = {
  Direction: "CdtDbtInd",
  "Detail direction": detail("CdtDbtInd"),
  "Detail amount": detail(...AMOUNTS),
  "Detail currency": detail(...AMOUNTS.map((path) => `${path}/@Ccy`)),
  "Second amount": [`${DETAILS}[2]`, "NtryDtls[2]/TxDtls"].flatMap((second) =>
    [...AMOUNTS, "Refs/*", "RmtInf/Ustrd"].map((path) => `${second}/${path}`),
  ),
  ...party("Debtor", "Dbtr"),
  ...party("Creditor", "Cdtr"),
};

const day = (column: string): string => `DATE(LEFT([${column}], 4), MID([${column}], 6, 2), MID([${column}], 9, 2))`;

const computed = {
  Date: day("Date"),
  "Value date": day("Value date"),
  Reversal: "OR([Reversal])",
  // Only a batch is split. A single transaction's own amount may lack charges, or be in another currency.
  "Is batch": "NOT(ISBLANK([Second amount]))",
  // The indicator of a reversal is already that of the money's way.
  "Is debit": 'IF([Is batch], COALESCE([Detail direction], [Direction]), [Direction]) = "DBIT"',
  Amount:
    'IF([Is debit], -1, 1) * IF([Is batch], COALESCE([Detail amount], ERROR("a transaction of a batch has no amount")), [Amount])',
  Currency: "IF([Is batch], [Detail currency], [Currency])",
  // The account's own side tells best. Otherwise a reversal or a return keeps the roles of the first payment.
  "Other is creditor":
    "IF(([Debtor account] = [Account]) <> ([Creditor account] = [Account]), [Debtor account] = [Account], " +
    'IF(AND([Debtor] & [Debtor account] = "", [Creditor account] <> ""), TRUE, ' +
    'IF(AND([Creditor] & [Creditor account] = "", [Debtor account] <> ""), FALSE, ' +
    '[Is debit] <> OR([Reversal], [Return reason] <> ""))))',
  Counterparty: counterparty(""),
  "Counterparty IBAN": counterparty(" account"),
  "Counterparty BIC": counterparty(" BIC"),
  Purpose: joined("Purpose"),
  Reference: 'IF([Reference] = "NOTPROVIDED", "", [Reference])',
  "Creditor reference": joined("Creditor reference"),
};

const columns = { ...shown, ...hidden };
const helpers = Object.keys({ ...hidden, ...computed }).filter((heading) => !(heading in shown));

export const camtStatement: Recipe = {
  name: "camt-statement",
  title: "Bank statements (camt.052, 053 and 054, versions 2 to 8), a row for each transaction",
  direction: "fromXml",
  function: "xmlToCsv",
  namespaces: ["052", "053", "054"].flatMap((message) =>
    [2, 3, 4, 5, 6, 7, 8].map((version) => `urn:iso:std:iso:20022:tech:xsd:camt.${message}.001.0${version}`),
  ),
  columns: [
    required("Account", "The statement's IBAN, or its other account number", "DE02100100100006820101"),
    optional("Date", "The day of booking", "2027-01-15"),
    optional("Value date", "The day from which the money counts", "2027-01-15"),
    required("Amount", "Below 0 for a debit. A batch gives each transaction's own", "-125.50"),
    required("Currency", "The amount's", "EUR"),
    optional("Counterparty", "The other side's name", "Ada Example"),
    optional("Counterparty IBAN", "Its IBAN, or its other account number", "NL91ABNA0417164300"),
    optional("Counterparty BIC", "Its bank", "ABNANL2A"),
    optional("Purpose", "The payment's text, else its creditor reference, else the bank's text", "Invoice 2027-014"),
    optional("Reference", "The end-to-end id", "2027-014"),
    optional("Creditor reference", "The structured reference", "RF18539007547034"),
    optional("Mandate", "A direct debit's mandate", "M-0014"),
    optional("Bank reference", "The bank's own id", "2027011500017"),
    required("Status", "BOOK, or PDNG or INFO for what is not booked", "BOOK"),
    required("Reversal", "Whether it takes back an earlier entry", "false"),
    optional("Return reason", "The code of a returned payment", "AC04"),
    required("Statement", "The statement's id", "2027-001"),
  ],
  params: [],
  options: {
    nodePath: "//Ntry",
    explode: DETAILS,
    joinWith: JOIN,
    columns,
    optionalColumns: Object.keys(columns).filter((heading) => heading !== "Amount"),
    computed,
    overrides: Object.fromEntries(helpers.map((heading) => [heading, { import: false }])),
  },
};
