// Bank statements, reports and notifications of ISO 20022.
import { optional, required } from "./parts.js";
import type { Recipe } from "./types.js";

const VERSIONS = "02 03 04 05 06 07 08 09 10 11 12 13".split(" ");
const DETAILS = "NtryDtls/TxDtls";
/** No statement holds it, so a text's lines can be told apart. */
const JOIN = "␟";

const detail = (...paths: string[]): string[] => paths.map((path) => `${DETAILS}/${path}`);
const joined = (column: string): string => `TRIM(SUBSTITUTE([${column}], "${JOIN}", " "))`;
const CHARGES = ["Chrgs/TtlChrgsAndTaxAmt", "Chrgs/Rcrd/Amt", "Chrgs/Amt"];
const EXCHANGE_RATES = ["TxAmt", "CntrValAmt", "InstdAmt"].map((amount) => `AmtDtls/${amount}/CcyXchg/XchgRate`);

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
  Charges: [...detail(...CHARGES), ...CHARGES],
  "Foreign amount": detail("AmtDtls/InstdAmt/Amt"),
  "Foreign currency": detail("AmtDtls/InstdAmt/Amt/@Ccy"),
  "Exchange rate": [...detail(...EXCHANGE_RATES), ...EXCHANGE_RATES],
  Documents: detail("RmtInf/Strd/RfrdDocInf/Nb"),
  "Remittance note": detail("RmtInf/Strd/AddtlRmtInf"),
};

const hidden = {
  Direction: [...detail("CdtDbtInd"), "CdtDbtInd"],
  ...party("Debtor", "Dbtr"),
  ...party("Creditor", "Cdtr"),
};

const day = (column: string): string => `DATE(LEFT([${column}], 4), MID([${column}], 6, 2), MID([${column}], 9, 2))`;

const computed = {
  Date: day("Date"),
  "Value date": day("Value date"),
  Reversal: "OR([Reversal])",
  // The indicator of a reversal is already that of the money's way.
  "Is debit": 'IF(ISBLANK([Amount]), [Direction] = "DBIT", [Amount] < 0)',
  Amount: "[Amount] * 1",
  Charges: "[Charges] * 1",
  "Foreign amount": "[Foreign amount] * 1",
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
  Documents: joined("Documents"),
  "Remittance note": joined("Remittance note"),
};

const columns = { ...shown, ...hidden };
const helpers = Object.keys({ ...hidden, ...computed }).filter((heading) => !(heading in shown));

export const camtStatement: Recipe = {
  name: "camt-statement",
  title: "Bank statements (camt.052, 053 and 054, versions 2 to 13), a row for each transaction",
  direction: "fromXml",
  function: "xmlToCsv",
  namespaces: ["052", "053", "054"].flatMap((message) =>
    VERSIONS.map((version) => `urn:iso:std:iso:20022:tech:xsd:camt.${message}.001.${version}`),
  ),
  columns: [
    required("Account", "The statement's IBAN, or its other account number", "DE02100100100006820101"),
    optional("Date", "The day of booking", "2027-01-15"),
    optional("Value date", "The day from which the money counts", "2027-01-15"),
    optional(
      "Amount",
      "Below 0 for a debit. In a batch each transaction's own, and a last row has the rest",
      "-125.50",
    ),
    required("Currency", "The account's", "EUR"),
    optional("Counterparty", "The other side's name", "Ada Example"),
    optional("Counterparty IBAN", "Its IBAN, or its other account number", "NL91ABNA0417164300"),
    optional("Counterparty BIC", "Its bank", "ABNANL2A"),
    optional("Purpose", "The payment's text, else its creditor reference, else the bank's text", "Invoice 2027-014"),
    optional("Reference", "The end-to-end id", "2027-014"),
    optional("Creditor reference", "The structured reference", "RF18539007547034"),
    optional("Mandate", "A direct debit's mandate", "M-0014"),
    optional("Bank reference", "The bank's own id", "2027011500017"),
    required("Status", "BOOK, or PDNG or INFO if pending entries are kept", "BOOK"),
    required("Reversal", "Whether it takes back an earlier entry", "false"),
    optional("Return reason", "The code of a returned payment", "AC04"),
    required("Statement", "The statement's id", "2027-001"),
    optional("Charges", "The fees that the bank states for it", "3.00"),
    optional("Foreign amount", "The amount in the payment's own currency, if that is another", "-135.00"),
    optional("Foreign currency", "That currency", "USD"),
    optional("Exchange rate", "As the bank states it", "1.0757"),
    optional("Documents", "The numbers of the invoices that it pays", "2027-014"),
    optional("Remittance note", "The free text of a structured remittance", "First instalment"),
  ],
  params: [optional("pending", "skip, or keep for entries that are not booked", "keep", "skip")],
  options: {
    reconcile: "statements",
    nodePath: "//Ntry",
    explode: DETAILS,
    joinWith: JOIN,
    columns,
    optionalColumns: Object.keys(columns).filter((heading) => heading !== "Amount"),
    computed,
    overrides: Object.fromEntries(helpers.map((heading) => [heading, { import: false }])),
  },
};
