// What Peppol BIS Billing 3 and XRechnung 3 ask of an invoice beyond EN 16931, with Peppol's national rules.
import { CAPITALS, consistsOf, DIGITS, isIn } from "./codes.js";
import { codeOf, formula, param, type Refusal, under, unless, unlessBlank } from "./parts.js";
import { hasDigits, isGreekNumber, isNorwegianNumber, schemeOf } from "./peppol-ids.js";

const PROFILE = param("profile");
const CORE = "urn:cen.eu:en16931:2017";

export const isStrict = `${PROFILE} <> "en16931"`;
export const isPeppol = `${PROFILE} = "peppol"`;
const isCreditNote = `${param("type")} = "credit-note"`;

const [sellerCountry, buyerCountry] = [codeOf(param("country")), codeOf("[Country]")];
const [sellerVatId, buyerVatId] = [codeOf(param("vatId")), codeOf("[Customer VAT ID]")];
const sellsFrom = (country: string): string => `AND(${isPeppol}, ${sellerCountry} = "${country}")`;
const isWithin = (country: string): string => `AND(${sellsFrom(country)}, ${buyerCountry} = "${country}")`;
/** Some national rules go by the VAT identifier, and only without one by the address. */
const isTaxedIn = (countries: string, vatId = sellerVatId, country = sellerCountry): string =>
  `AND(${isPeppol}, ${isIn(countries, `COALESCE(LEFT(${vatId}, 2), ${country})`)})`;

const isGerman = `OR(${PROFILE} = "xrechnung", ${isWithin("DE")})`;
const isGreek = isTaxedIn("EL GR");
const isSwedish = `AND(${sellsFrom("SE")}, LEFT(${sellerVatId}, 2) = "SE")`;

/** Danish and Icelandic parties must state their registration, which is usually their Peppol id too. */
const endpointIfRegistered = (endpoint: string, country: string): string =>
  `IF(AND(${isPeppol}, ${isIn("DK0184 IS0196", `${country} & ${schemeOf(endpoint)}`)}), ${endpoint}, "")`;
export const impliedRegistrations = {
  seller: endpointIfRegistered(param("endpoint"), sellerCountry),
  buyer: endpointIfRegistered("[Customer endpoint]", buyerCountry),
};
const sellerRegister = schemeOf(`COALESCE(${param("registration")}, ${impliedRegistrations.seller})`);
const buyerRegister = schemeOf(`COALESCE([Customer registration], ${impliedRegistrations.buyer})`);

const needsRegister = (condition: string, register: string, schemes: string, label: string): Refusal => [
  `AND(${condition}, NOT(${isIn(schemes, register)}))`,
  `Peppol needs ${label} with the scheme ${schemes.replace(" ", " or ")} in this country`,
];
const needsParams = (condition: string, names: string[]): Refusal[] =>
  names.map((name) => [`AND(${condition}, ISBLANK(${param(name)}))`, `this profile needs the param ${name}`]);
const needsColumns = (condition: string, names: string[]): Refusal[] =>
  names.map((name) => [`AND(${condition}, ISBLANK([${name}]))`, `${name} is blank, and this profile needs it`]);

const isGiven = (value: string): string => `NOT(ISBLANK(${value}))`;
export const isRegistered = isGiven(param("registration"));
export const taxNumber = `TRIM(${param("taxNumber")})`;
const isGreekVatId = (id: string): string => `AND(LEFT(${id}, 2) = "EL", ${isGreekNumber(`MID(${id}, 3, 99)`)})`;
const isGreekEndpoint = (id: string): string => `AND(EXACT(${schemeOf(id)}, "9933"), LEN(TRIM(${id})) = 14)`;

/** These read only params, and so stop the run whatever becomes of bad rows. */
export const paramChecks = {
  "Profile params": unless(needsParams(isStrict, ["endpoint", "street", "postcode", "city", "iban"]), '""'),
  "National registration": unless(
    [
      needsRegister(sellsFrom("DK"), sellerRegister, "0184", "the param registration"),
      needsRegister(sellsFrom("IS"), sellerRegister, "0196", "the param registration"),
      needsRegister(`AND(${sellsFrom("NL")}, ${isRegistered})`, sellerRegister, "0106 0190", "the param registration"),
      needsRegister(`AND(${sellsFrom("SE")}, ${isRegistered})`, sellerRegister, "0007", "the param registration"),
    ],
    '""',
  ),
  "National tax ids": unless(
    [
      [
        `AND(${isPeppol}, LEFT(${sellerVatId}, 2) = "NO", NOT(AND(EXACT(MID(${sellerVatId}, 12, 99), "MVA"), ${isNorwegianNumber(`MID(${sellerVatId}, 3, 9)`)})))`,
        "the param vatId must be NO, an organisation number with its check digit, and MVA",
      ],
      [
        `AND(${isSwedish}, NOT(${hasDigits(12, `MID(${sellerVatId}, 3, 99)`)}))`,
        "the param vatId must be SE and 12 digits",
      ],
      [
        `AND(${sellsFrom("SE")}, ${isRegistered}, ${isGiven(taxNumber)}, ${taxNumber} <> "Godkänd för F-skatt")`,
        "beside a Swedish registration, the param taxNumber can only be Godkänd för F-skatt",
      ],
      [
        `AND(OR(${isTaxedIn("IT")}, ${sellsFrom("IT")}), ${isGiven(taxNumber)}, OR(LEN(${taxNumber}) < 11, LEN(${taxNumber}) > 16, NOT(${consistsOf(CAPITALS + DIGITS, taxNumber)})))`,
        "the param taxNumber must have 11 to 16 capitals and digits in Italy",
      ],
      [
        `AND(${isGreek}, NOT(${isGreekVatId(sellerVatId)}))`,
        "the param vatId must be EL and 9 digits, of which the last checks the others",
      ],
      [`AND(${isGreek}, NOT(${isGreekEndpoint(param("endpoint"))}))`, "the param endpoint must be 9933: and 9 digits"],
    ],
    '""',
  ),
};

/** Such as 094259216|15/01/2027|0|1.1|A|14. */
function hasGreekForm(id: string): string {
  const start = `MID(${sellerVatId}, 3, 9) & "|" & TEXT([Date], "dd/MM/yyyy") & "|"`;
  const rest = `MID(${id}, 22, 200)`;
  const bar = `FIND("|", ${rest})`;
  return `AND(${[
    `EXACT(LEFT(${id}, 21), ${start})`,
    `LEN(${id}) - LEN(SUBSTITUTE(${id}, "|", "")) = 5`,
    `FIND("||", ${id} & "|") = 0`,
    consistsOf(DIGITS, `LEFT(${rest}, ${bar} - 1)`),
    isIn("1.1| 1.6| 2.1| 2.4| 5.1| 5.2|", `MID(${rest}, ${bar} + 1, 4)`),
  ].join(", ")})`;
}

const hasGreekBuyer = `AND(${isGreek}, ${isTaxedIn("EL GR", buyerVatId, buyerCountry)})`;
const greekRefusals: Refusal[] = [
  [
    `AND(${isGreek}, NOT(${hasGreekForm("TRIM([Invoice])")}))`,
    "in Greece, Invoice must be your tax number, its Date, branch, type, series and number, as in 094259216|15/01/2027|0|1.1|A|14",
  ],
  ...needsColumns(`AND(${isGreek}, ${sellsFrom("GR")})`, ["MARK"]),
  [
    `AND(${hasGreekBuyer}, NOT(${isGreekVatId(buyerVatId)}))`,
    "Customer VAT ID must be EL and 9 digits, of which the last checks the others",
  ],
  [
    `AND(${hasGreekBuyer}, NOT(${isGreekEndpoint("[Customer endpoint]")}))`,
    "Customer endpoint must be 9933: and 9 digits",
  ],
];

// The checks of an invoice's own cells lie in links, where a cell may be blank after the invoice's first row.
export const profileLinks = {
  "cbc:CustomizationID": formula(
    `SWITCH(${PROFILE}, "en16931", "${CORE}", "peppol", "${CORE}#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0", ` +
      `"xrechnung", "${CORE}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0", ` +
      'ERROR("the param profile must be one of en16931, peppol, xrechnung"))',
  ),
  "cbc:ProfileID": formula(
    unless(
      [
        ...needsParams(isGerman, ["contact", "phone", "email"]),
        ...needsColumns(isStrict, ["Customer endpoint", "Street", "Postcode", "City"]),
        ...needsColumns(`OR(${isGerman}, AND(${isPeppol}, ISBLANK([Order])))`, ["Buyer reference"]),
        ...needsColumns(`AND(${sellsFrom("NL")}, ${isCreditNote})`, ["Corrects"]),
        needsRegister(isWithin("IS"), buyerRegister, "0196", "Customer registration"),
        needsRegister(
          `AND(${isWithin("NL")}, ${isGiven("[Customer registration]")})`,
          buyerRegister,
          "0106 0190",
          "Customer registration",
        ),
      ],
      `IF(${isStrict}, "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0", "")`,
    ),
  ),
};

/** The number that the Greek tax office gave the invoice. */
export const markLinks = under("cac:AdditionalDocumentReference[1]", {
  "cbc:ID": formula(
    unless(
      [
        [`OR(NOT(${consistsOf(DIGITS, "TRIM([MARK])")}), LEFT(TRIM([MARK]), 1) = "0")`, "MARK must be a whole number"],
        ...greekRefusals,
      ],
      "TRIM([MARK])",
    ),
  ),
  "cbc:DocumentDescription[1]": formula(unlessBlank("[MARK]", '"##M.AR.K##"')),
});

export const tradingName = (name: string) => ({
  "cac:PartyName[1]/cbc:Name": formula(`IF(${isGreek}, TRIM(${name}), "")`),
});

export const taxNumberScheme = `IF(${isIn("NO SE", sellerCountry)}, "TAX", "FC")`;

const IBAN = `IBAN(${param("iban")})`;
/** Within Denmark a transfer names the bank's number and the account, which a Danish IBAN holds. */
const isDomestic = `AND(LEFT(${IBAN}, 2) = "DK", ${isWithin("DK")})`;

export const paymentLinks = {
  ...under("cac:PaymentMeans", {
    "cbc:PaymentMeansCode": formula(unlessBlank(IBAN, `IF(${isDomestic}, "42", IF(${isWithin("DK")}, "58", "30"))`)),
    "cbc:PaymentID": formula(unlessBlank(IBAN, "TRIM([Invoice])")),
    "cac:PayeeFinancialAccount/cbc:ID": formula(`IF(${isDomestic}, MID(${IBAN}, 9, 10), ${IBAN})`),
  }),
  "cac:PaymentMeans[1]/cac:PayeeFinancialAccount/cac:FinancialInstitutionBranch/cbc:ID": formula(
    `IF(${isDomestic}, MID(${IBAN}, 5, 4), "")`,
  ),
};

export const rateRefusals: Refusal[] = [
  [
    `AND(${isSwedish}, [Checked category] = "S", NOT(${isIn("6 12 25", "[Checked rate]")}))`,
    "VAT rate must be 6, 12 or 25 for a Swedish seller",
  ],
  [`AND(${isGreek}, [Checked category] = "O")`, "Peppol has no VAT category O for a Greek seller"],
];

export const payableRefusals = (payable: string): Refusal[] => [
  [
    `AND(${isWithin("DK")}, ${isCreditNote}, ${payable} < 0)`,
    "within Denmark, a credit note's total may not be below 0",
  ],
];
