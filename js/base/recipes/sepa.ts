// SEPA payment files, by the European Payments Council's rules for customers' messages to their banks.
import { ifColumnNames, inCurrency } from "./currency.js";
import {
  atMost,
  codeOf,
  constant,
  filled,
  formula,
  isoDate,
  oneOf,
  money,
  optional,
  param,
  required,
  toXml,
  under,
} from "./parts.js";

const NAMESPACE = "urn:iso:std:iso:20022:tech:xsd:";

const bic = (value: string, label: string): string =>
  `IF(ISBLANK(${value}), "", SWITCH(LEN(${codeOf(value)}), 8, ${codeOf(value)}, 11, ${codeOf(value)}, ERROR("${label} must have 8 or 11 characters")))`;

const ownName = formula(filled(atMost(70, `TRIM(${param("name")})`, "the param name"), "the param name"));
const ownIban = formula(filled(`IBAN(${param("iban")})`, "the param iban"));
const ownDate = filled(isoDate(param("date")), "the param date");
/** A bank refuses an id that it has seen before. A batch's id is this and five more characters. */
const messageId = `COALESCE(${atMost(30, param("id"), "the param id")}, "M" & TEXT(NOW(), "yyyyMMddHHmmssSSS"))`;

const agent = (code: string) => ({
  "FinInstnId/BICFI": formula(code),
  "FinInstnId/Othr/Id": formula(`IF(ISBLANK(${code}), "NOTPROVIDED", "")`),
});
const ownAgent = agent(bic(param("bic"), "the param bic"));

const totals = (payments: string) => ({ NbOfTxs: { count: payments }, CtrlSum: { sum: "Checked amount" } });

const header = (payments: string) => ({
  MsgId: formula(messageId),
  CreDtTm: formula(`TEXT(NOW(), "yyyy-MM-ddTHH:mm:ssX")`),
  ...totals(payments),
  "InitgPty/Nm": ownName,
});

const wholeCents =
  "IF(AND([Amount] > 0, [Amount] < 1000000000, ROUND([Amount], 2) = [Amount]), ROUND([Amount], 2), " +
  'ERROR("Amount must be whole cents from 0.01 to 999999999.99, not """ & [Amount] & """"))';

const checkedColumns = {
  "Checked name": filled(atMost(70, "TRIM([Name])", "Name"), "Name"),
  "Checked IBAN": filled("IBAN([IBAN])", "IBAN"),
  "Checked BIC": bic("[BIC]", "BIC"),
  "Checked amount": ifColumnNames('"EUR"', "Currency", inCurrency('"EUR"', "[Amount]", "Amount", wholeCents)),
  "Checked purpose": atMost(140, "TRIM([Purpose])", "Purpose"),
  "Checked reference": `COALESCE(${atMost(35, "TRIM([Reference])", "Reference")}, "NOTPROVIDED")`,
};

const paymentColumns = (who: string) => [
  required("Name", `The ${who}'s name, of up to 70 characters`, "Ada Example"),
  required("IBAN", `The ${who}'s account. Its length and check digits are checked`, "NL91 ABNA 0417 1643 00"),
  money(required("Amount", "In euros, above 0, with at most two decimals", "125.50")),
];

const optionalPaymentColumns = (who: string) => [
  optional("Currency", "Any other than EUR, here or beside the amount, makes the row invalid", "EUR"),
  optional("BIC", `The ${who}'s bank`, "ABNANL2A"),
  optional("Purpose", `Up to 140 characters for the ${who}'s statement`, "Invoice 2027-014"),
  optional("Reference", "The end-to-end id, of up to 35 characters. By default NOTPROVIDED", "2027-014"),
];

const ownParams = (date: string) => [
  required("name", "Your name, of up to 70 characters", "Example Sports Club"),
  required("iban", "Your account", "DE02 1001 0010 0006 8201 01"),
  required("date", date, "2027-01-15"),
];

const optionalParams = [
  optional("bic", "Your bank. By default NOTPROVIDED", "PBNKDEFFXXX"),
  optional("id", "The message's id, of up to 30 characters. By default made of the time of the run", "RUN-2027-01"),
];

const TRANSFERS = "CstmrCdtTrfInitn/PmtInf/CdtTrfTxInf";

export const sepaTransfer = toXml({
  name: "sepa-transfer",
  title: "SEPA credit transfers (pain.001.001.09)",
  function: "csvToXml",
  namespaces: [`${NAMESPACE}pain.001.001.09`],
  columns: [...paymentColumns("payee"), ...optionalPaymentColumns("payee")],
  params: [...ownParams("The day on which the bank is to pay"), ...optionalParams],
  options: {
    computed: checkedColumns,
    root: "Document",
    namespaces: { "": `${NAMESPACE}pain.001.001.09` },
    rowElement: TRANSFERS,
    links: {
      ...under("CstmrCdtTrfInitn/GrpHdr", header(TRANSFERS)),
      ...under("CstmrCdtTrfInitn/PmtInf", {
        PmtInfId: formula(`${messageId} & "-1"`),
        PmtMtd: constant("TRF"),
        ...totals(TRANSFERS),
        "PmtTpInf/SvcLvl/Cd": constant("SEPA"),
        "ReqdExctnDt/Dt": formula(ownDate),
        "Dbtr/Nm": ownName,
        "DbtrAcct/Id/IBAN": ownIban,
        ...under("DbtrAgt", ownAgent),
        ChrgBr: constant("SLEV"),
      }),
      ...under(TRANSFERS, {
        "PmtId/EndToEndId": "Checked reference",
        "Amt/InstdAmt": "Checked amount",
        "Amt/InstdAmt/@Ccy": constant("EUR"),
        "CdtrAgt/FinInstnId/BICFI": "Checked BIC",
        "Cdtr/Nm": "Checked name",
        "CdtrAcct/Id/IBAN": "Checked IBAN",
        "RmtInf/Ustrd": "Checked purpose",
      }),
    },
  },
});

const DEBITS = "CstmrDrctDbtInitn/PmtInf/DrctDbtTxInf";

export const sepaDebit = toXml({
  name: "sepa-debit",
  title: "SEPA direct debits (pain.008.001.08)",
  function: "csvToXml",
  namespaces: [`${NAMESPACE}pain.008.001.08`],
  columns: [
    ...paymentColumns("payer"),
    required("Mandate", "The mandate's reference, of up to 35 characters", "M-0014"),
    required("Mandate date", "The day on which it was signed", "2021-02-13"),
    optional("Sequence", "FRST, RCUR, FNAL or OOFF; each gets a batch. By default RCUR", "RCUR"),
    ...optionalPaymentColumns("payer"),
  ],
  params: [
    ...ownParams("The day on which the bank is to collect"),
    required("creditorId", "Your SEPA creditor identifier", "DE98ZZZ09999999999"),
    optional("scheme", "CORE, or B2B for mandates between businesses", "CORE", "CORE"),
    ...optionalParams,
  ],
  options: {
    computed: {
      ...checkedColumns,
      "Checked mandate": filled(atMost(35, "TRIM([Mandate])", "Mandate"), "Mandate"),
      "Checked mandate date": `IF(${filled("[Mandate date]", "Mandate date")} > ${param("date")}, ERROR("Mandate date lies after the collection"), ${isoDate("[Mandate date]")})`,
      "Checked sequence": oneOf(["RCUR", "FRST", "FNAL", "OOFF"], 'COALESCE([Sequence], "RCUR")', "Sequence"),
    },
    root: "Document",
    namespaces: { "": `${NAMESPACE}pain.008.001.08` },
    rowElement: DEBITS,
    keys: { "CstmrDrctDbtInitn/PmtInf": ["Checked sequence"] },
    links: {
      ...under("CstmrDrctDbtInitn/GrpHdr", header(DEBITS)),
      ...under("CstmrDrctDbtInitn/PmtInf", {
        PmtInfId: formula(`${messageId} & "-" & [Checked sequence]`),
        PmtMtd: constant("DD"),
        ...totals(DEBITS),
        "PmtTpInf/SvcLvl/Cd": constant("SEPA"),
        "PmtTpInf/LclInstrm/Cd": formula(oneOf(["CORE", "B2B"], param("scheme"), "the param scheme")),
        "PmtTpInf/SeqTp": "Checked sequence",
        ReqdColltnDt: formula(ownDate),
        "Cdtr/Nm": ownName,
        "CdtrAcct/Id/IBAN": ownIban,
        ...under("CdtrAgt", ownAgent),
        ChrgBr: constant("SLEV"),
        "CdtrSchmeId/Id/PrvtId/Othr/Id": formula(
          filled(atMost(35, codeOf(param("creditorId")), "the param creditorId"), "the param creditorId"),
        ),
        "CdtrSchmeId/Id/PrvtId/Othr/SchmeNm/Prtry": constant("SEPA"),
      }),
      ...under(DEBITS, {
        "PmtId/EndToEndId": "Checked reference",
        InstdAmt: "Checked amount",
        "InstdAmt/@Ccy": constant("EUR"),
        "DrctDbtTx/MndtRltdInf/MndtId": "Checked mandate",
        "DrctDbtTx/MndtRltdInf/DtOfSgntr": "Checked mandate date",
        ...under("DbtrAgt", agent("[Checked BIC]")),
        "Dbtr/Nm": "Checked name",
        "DbtrAcct/Id/IBAN": "Checked IBAN",
        "RmtInf/Ustrd": "Checked purpose",
      }),
    },
  },
});
