// SEPA payment files, by the European Payments Council's rules for customers' messages to their banks.
import { CAPITALS, consistsOf, COUNTRIES, DIGITS, isIn, listed } from "./codes.js";
import { CURRENCY_SYNONYMS, ifColumnNames, inCurrency } from "./currency.js";
import { BASIC, inLatin, notLatin, transliterated } from "./latin.js";
import {
  after,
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
  unless,
  unlessBlank,
} from "./parts.js";

const NAMESPACE = "urn:iso:std:iso:20022:tech:xsd:";

/** By the first letters of an IBAN. */
const EEA = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK";
const BEYOND_EEA = "AD AL CH GB GI MC MD ME MK RS SM VA";

function bic(value: string, label: string): string {
  const code = codeOf(value);
  const hasForm = `AND(${consistsOf(CAPITALS + DIGITS, code)}, ${consistsOf(CAPITALS, `MID(${code}, 5, 2)`)})`;
  const checked = unless(
    [
      [`AND(LEN(${code}) <> 8, LEN(${code}) <> 11)`, `${label} must have 8 or 11 characters`],
      [`NOT(${hasForm})`, `${label} must be a code such as ABNANL2A, and not a national bank code`],
    ],
    code,
  );
  return unlessBlank(value, checked);
}

function account(value: string, label: string): string {
  const iban = filled(`IBAN(${value})`, label);
  // A mistyped one gets the better message.
  const refusal = `ERROR("${label} " & ${iban} & " is of a country outside SEPA")`;
  return `IF(${isIn(`${EEA} ${BEYOND_EEA}`, `LEFT(${codeOf(value)}, 2)`)}, ${iban}, ${refusal})`;
}

/** An id comes back in statements and returns, so it is never altered. */
function identifier(length: number, value: string, label: string): string {
  const text = `TRIM(${value})`;
  return unless(
    [
      [
        `NOT(${consistsOf(BASIC, text)})`,
        `${label} may have only the letters A to Z, digits, spaces and / - ? : ( ) . , ' +`,
      ],
      [
        `AND(LEN(${text}) > 0, FIND("//", "/" & ${text} & "/") > 0)`,
        `${label} may not begin or end with /, or have //`,
      ],
    ],
    atMost(length, text, label),
  );
}

/** Adds the column `Checked name` for text that a bank shows. `value` is a column or a param. */
function shownText(name: string, length: number, value: string, label: string) {
  const latin = `[Latin ${name}]`;
  const checked = unless(
    [[`LEN(${latin}) > ${length}`, `${label} has more than ${length} characters`]],
    inLatin(latin, value, label),
  );
  return {
    [`Latin ${name}`]: unlessBlank(value, transliterated(value)),
    [`Checked ${name}`]: unlessBlank(latin, checked),
  };
}

/** The checks of a param's text, which stop the run whatever becomes of bad rows. */
function ownText(name: string, length: number): Record<string, string> {
  const [text, label] = [transliterated(param(name)), `the param ${name}`];
  return {
    [`Length of ${name}`]: unless([[`LEN(${text}) > ${length}`, `${label} has more than ${length} characters`]], '""'),
    [`Letters of ${name}`]: unless(
      [[`LEN(${notLatin(text)}) > 0`, `${label} has characters that banks do not take`]],
      '""',
    ),
  };
}

const ownTexts = {
  ...ownText("name", 70),
  ...ownText("street", 70),
  ...ownText("postcode", 16),
  ...ownText("city", 35),
};

const dayOf = (value: string): string => `DATE(YEAR(${value}), MONTH(${value}), DAY(${value}))`;
const notPast = (value: string, label: string): string =>
  unless([[`${dayOf(value)} < TODAY()`, `${label} lies in the past`]], isoDate(value));

const ownName = formula(filled(transliterated(param("name")), "the param name"));
const ownIban = formula(account(param("iban"), "the param iban"));
/** A bank refuses an id that it has seen before. A batch's id is this and five more characters. */
const messageId = `COALESCE(${identifier(30, param("id"), "the param id")}, "M" & TEXT(NOW(), "yyyyMMddHHmmssSSS"))`;
const batchId = (suffix: string): string =>
  `IF([Checked date] = [Usual date], ${messageId} & "-" & ${suffix}, ` +
  `RIGHT(${messageId}, 24) & "-" & TEXT([Checked date], "yyMMdd") & ${suffix})`;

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

const NOTE = "letters and signs that not every bank takes were replaced, as é by e; the param keep lists those to keep";
const STRUCTURED = codeOf("[Creditor reference]");
const isBeyondEea = (iban: string): string => isIn(BEYOND_EEA, `LEFT(${codeOf(iban)}, 2)`);
/** An address is written only where a bank outside the EEA is involved. */
const ofAddress = (value: string): string => `IF([Has address], ${value}, "")`;

const checkedColumns = (dateColumn: string, addressRule: string) => ({
  Reference: 'IF([Reference] = "NOTPROVIDED", "", [Reference])',
  ...ownTexts,
  "Usual date": filled(notPast(param("date"), "the param date"), "the param date"),
  "Checked date": `IF(ISBLANK([${dateColumn}]), [Usual date], ${notPast(`[${dateColumn}]`, dateColumn)})`,
  ...shownText("name", 70, filled("[Name]", "Name"), "Name"),
  "Checked IBAN": account("[IBAN]", "IBAN"),
  "Checked BIC": after(ownTexts, bic("[BIC]", "BIC")),
  "Checked amount": ifColumnNames('"EUR"', "Currency", inCurrency('"EUR"', "[Amount]", "Amount", wholeCents)),
  ...shownText("purpose", 140, "[Purpose]", "Purpose"),
  "Checked reference": `COALESCE(${identifier(35, "[Reference]", "Reference")}, "NOTPROVIDED")`,
  "Checked creditor reference": unlessBlank(
    "[Creditor reference]",
    unless(
      [
        ["NOT(ISBLANK([Purpose]))", "a payment has a Purpose or a Creditor reference, but not both"],
        [
          `AND(LEFT(${STRUCTURED}, 2) = "RF", NOT(MOD97(MID(${STRUCTURED}, 5, 35) & LEFT(${STRUCTURED}, 4)) = 1))`,
          "Creditor reference is mistyped: its check digits do not fit",
        ],
      ],
      identifier(35, STRUCTURED, "Creditor reference"),
    ),
  ),
  "Has address": `IF(OR(${isBeyondEea("LEFT([Checked IBAN], 2)")}, ${isBeyondEea(param("iban"))}), ${addressRule}, FALSE)`,
  ...shownText("street", 70, ofAddress("[Street]"), "Street"),
  ...shownText("postcode", 16, ofAddress("[Postcode]"), "Postcode"),
  ...shownText("city", 35, ofAddress("[City]"), "City"),
  "Checked country": ofAddress(listed(COUNTRIES, "[Country]", "Country", "CH")),
  "Is transliterated":
    "NOT(AND(EXACT([Checked name], TRIM([Name])), EXACT([Checked purpose], TRIM([Purpose])), " +
    `EXACT([Checked street] & [Checked city], ${ofAddress("TRIM([Street]) & TRIM([City])")}), ` +
    `LEN(${notLatin(["name", "street", "city"].map(param).join(" & "))}) = 0))`,
});

const checks = { unique: ["Reference"], notes: { "Is transliterated": NOTE }, synonyms: CURRENCY_SYNONYMS };

const otherParty = {
  Nm: "Checked name",
  "PstlAdr/StrtNm": "Checked street",
  "PstlAdr/PstCd": "Checked postcode",
  "PstlAdr/TwnNm": "Checked city",
  "PstlAdr/Ctry": "Checked country",
};

const withOwnAddress = (value: string) => formula(unlessBlank(param("city"), value));
const ownParty = {
  Nm: ownName,
  "PstlAdr/StrtNm": withOwnAddress(transliterated(param("street"))),
  "PstlAdr/PstCd": withOwnAddress(transliterated(param("postcode"))),
  "PstlAdr/TwnNm": withOwnAddress(transliterated(param("city"))),
  "PstlAdr/Ctry": withOwnAddress(listed(COUNTRIES, param("country"), "the param country", "DE")),
};

const remittance = {
  "RmtInf/Ustrd": "Checked purpose",
  "RmtInf/Strd/CdtrRefInf/Tp/CdOrPrtry/Cd": formula(unlessBlank("[Checked creditor reference]", '"SCOR"')),
  "RmtInf/Strd/CdtrRefInf/Ref": "Checked creditor reference",
};

const paymentColumns = (who: string) => [
  required("Name", `The ${who}'s name, of up to 70 characters`, "Ada Example"),
  required("IBAN", `The ${who}'s account. Its length and check digits are checked`, "NL91 ABNA 0417 1643 00"),
  money(required("Amount", "In euros, above 0, with at most two decimals", "125.50")),
];

const optionalPaymentColumns = (who: string, dateColumn: string) => [
  optional("Currency", "Any other than EUR, here or beside the amount, makes the row invalid", "EUR"),
  optional("BIC", `The ${who}'s bank`, "ABNANL2A"),
  optional("Purpose", `Up to 140 characters for the ${who}'s statement`, "Invoice 2027-014"),
  optional(
    "Reference",
    "The end-to-end id, of up to 35 characters, and each only once. By default NOTPROVIDED",
    "2027-014",
  ),
  optional("Creditor reference", "In place of Purpose, a structured reference such as RF18539007547034", ""),
  optional(dateColumn, "In place of the param date. Each day gets a batch", ""),
  optional("Street", `The ${who}'s street and number. An address is written if a bank is outside the EEA`, "Kade 1"),
  optional("Postcode", `The ${who}'s postcode`, "1011 AB"),
  optional("City", `The ${who}'s city`, "Amsterdam"),
  optional("Country", `The ${who}'s country, as two letters`, "NL"),
];

const ownParams = (date: string) => [
  required("name", "Your name, of up to 70 characters", "Example Sports Club"),
  required("iban", "Your account", "DE02 1001 0010 0006 8201 01"),
  required("date", date, "2027-01-15"),
];

const optionalParams = [
  optional("bic", "Your bank. By default NOTPROVIDED", "PBNKDEFFXXX"),
  optional("id", "The message's id, of up to 30 characters. By default made of the time of the run", "RUN-2027-01"),
  optional("keep", "The characters beyond the basic Latin set that your bank takes", "ÄÖÜäöüß&"),
  optional("street", "Your street and number. A transfer needs your address if a bank is outside the EEA", "Markt 2"),
  optional("postcode", "Your postcode", "10115"),
  optional("city", "Your city", "Berlin"),
  optional("country", "Your country, as two letters", "DE"),
];

const TRANSFERS = "CstmrCdtTrfInitn/PmtInf/CdtTrfTxInf";

export const sepaTransfer = toXml({
  name: "sepa-transfer",
  title: "SEPA credit transfers (pain.001.001.09)",
  function: "csvToXml",
  namespaces: [`${NAMESPACE}pain.001.001.09`],
  columns: [...paymentColumns("payee"), ...optionalPaymentColumns("payee", "Execution date")],
  params: [...ownParams("The day on which the bank is to pay"), ...optionalParams],
  options: {
    computed: checkedColumns(
      "Execution date",
      unless(
        [
          [
            `OR(ISBLANK(${param("street")}), ISBLANK(${param("city")}))`,
            "a bank outside the EEA needs your address, in the params street, postcode, city and country",
          ],
        ],
        "NOT(ISBLANK([City]))",
      ),
    ),
    checks,
    root: "Document",
    namespaces: { "": `${NAMESPACE}pain.001.001.09` },
    rowElement: TRANSFERS,
    keys: { "CstmrCdtTrfInitn/PmtInf": ["Checked date"] },
    links: {
      ...under("CstmrCdtTrfInitn/GrpHdr", header(TRANSFERS)),
      ...under("CstmrCdtTrfInitn/PmtInf", {
        PmtInfId: formula(batchId('"1"')),
        PmtMtd: constant("TRF"),
        ...totals(TRANSFERS),
        "PmtTpInf/SvcLvl/Cd": constant("SEPA"),
        "ReqdExctnDt/Dt": "Checked date",
        ...under("Dbtr", ownParty),
        "DbtrAcct/Id/IBAN": ownIban,
        ...under("DbtrAgt", ownAgent),
        ChrgBr: constant("SLEV"),
      }),
      ...under(TRANSFERS, {
        "PmtId/EndToEndId": "Checked reference",
        "Amt/InstdAmt": "Checked amount",
        "Amt/InstdAmt/@Ccy": constant("EUR"),
        "CdtrAgt/FinInstnId/BICFI": "Checked BIC",
        ...under("Cdtr", otherParty),
        "CdtrAcct/Id/IBAN": "Checked IBAN",
        ...remittance,
      }),
    },
  },
});

const CREDITOR = codeOf(param("creditorId"));
/** Its check digits skip the business code, which is the fifth to seventh character, and all signs. */
const creditorId = unless(
  [
    [
      `NOT(MOD97(TRANSLATE(MID(${CREDITOR}, 8, 35), "/-?:().,'+", "") & LEFT(${CREDITOR}, 4)) = 1)`,
      "the param creditorId is no SEPA creditor identifier such as DE98ZZZ09999999999: its check digits do not fit",
    ],
  ],
  identifier(35, CREDITOR, "the param creditorId"),
);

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
    ...optionalPaymentColumns("payer", "Collection date"),
  ],
  params: [
    ...ownParams("The day on which the bank is to collect"),
    required("creditorId", "Your SEPA creditor identifier", "DE98ZZZ09999999999"),
    optional("scheme", "CORE, or B2B for mandates between businesses", "CORE", "CORE"),
    ...optionalParams,
  ],
  options: {
    computed: {
      ...checkedColumns(
        "Collection date",
        unless(
          [
            [
              "OR(ISBLANK([Street]), ISBLANK([City]), ISBLANK([Country]))",
              "a bank outside the EEA needs the payer's address, in the columns Street, Postcode, City and Country",
            ],
          ],
          "TRUE",
        ),
      ),
      "Checked mandate": filled(identifier(35, "[Mandate]", "Mandate"), "Mandate"),
      "Checked mandate date": `IF(${filled("[Mandate date]", "Mandate date")} > ${dayOf("[Checked date]")}, ERROR("Mandate date lies after the collection"), ${isoDate("[Mandate date]")})`,
      "Checked sequence": oneOf(["RCUR", "FRST", "FNAL", "OOFF"], 'COALESCE([Sequence], "RCUR")', "Sequence"),
    },
    checks,
    root: "Document",
    namespaces: { "": `${NAMESPACE}pain.008.001.08` },
    rowElement: DEBITS,
    keys: { "CstmrDrctDbtInitn/PmtInf": ["Checked date", "Checked sequence"] },
    links: {
      ...under("CstmrDrctDbtInitn/GrpHdr", header(DEBITS)),
      ...under("CstmrDrctDbtInitn/PmtInf", {
        PmtInfId: formula(batchId("[Checked sequence]")),
        PmtMtd: constant("DD"),
        ...totals(DEBITS),
        "PmtTpInf/SvcLvl/Cd": constant("SEPA"),
        "PmtTpInf/LclInstrm/Cd": formula(oneOf(["CORE", "B2B"], param("scheme"), "the param scheme")),
        "PmtTpInf/SeqTp": "Checked sequence",
        ReqdColltnDt: "Checked date",
        ...under("Cdtr", ownParty),
        "CdtrAcct/Id/IBAN": ownIban,
        ...under("CdtrAgt", ownAgent),
        ChrgBr: constant("SLEV"),
        "CdtrSchmeId/Id/PrvtId/Othr/Id": formula(creditorId),
        "CdtrSchmeId/Id/PrvtId/Othr/SchmeNm/Prtry": constant("SEPA"),
      }),
      ...under(DEBITS, {
        "PmtId/EndToEndId": "Checked reference",
        InstdAmt: "Checked amount",
        "InstdAmt/@Ccy": constant("EUR"),
        "DrctDbtTx/MndtRltdInf/MndtId": "Checked mandate",
        "DrctDbtTx/MndtRltdInf/DtOfSgntr": "Checked mandate date",
        ...under("DbtrAgt", agent("[Checked BIC]")),
        ...under("Dbtr", otherParty),
        "DbtrAcct/Id/IBAN": "Checked IBAN",
        ...remittance,
      }),
    },
  },
});
