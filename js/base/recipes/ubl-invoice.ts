// Invoices by EN 16931, in UBL 2.1. BR-… are the standard's business rules.
import { COUNTRIES, CURRENCIES, isIn, listed, WITHOUT_CENTS } from "./codes.js";
import { ifColumnNames, inCurrency } from "./currency.js";
import {
  after,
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
import { checkedEndpoint, endpointLinks, profileChecks, profileLinks, isStrict } from "./ubl-profiles.js";
import { UBL, UBL_PREFIXES } from "./ubl-names.js";
import { unitCode } from "./units.js";

/** XI is Northern Ireland, and 1A Kosovo. */
const PLACES = `${COUNTRIES} XI 1A`;

const currency = formula(listed(CURRENCIES, param("currency"), "the param currency", "EUR"));
const ownCurrency = codeOf(param("currency"));
const rounded = (value: string): string => `ROUND(${value}, IF(${isIn(WITHOUT_CENTS, ownCurrency)}, 0, 2))`;
// BR-27
const price = `IF([Price] < 0, ERROR("Price is below 0; make Quantity negative instead"), ${filled("[Price] * 1", "Price")})`;
const amount = (path: string, link: ReturnType<typeof formula>) => ({
  [path]: link,
  [`${path}/@currencyID`]: currency,
});
const vat = { "cac:TaxScheme/cbc:ID": constant("VAT") };

// BR-CO-09. Greece's begin with EL.
const vatId = (value: string, label: string): string =>
  unlessBlank(
    value,
    unless(
      [[`NOT(${isIn(`${PLACES} EL`, `LEFT(${codeOf(value)}, 2)`)})`, `${label} must begin with its country's code`]],
      codeOf(value),
    ),
  );

const address = (country: string, street: string, city: string, postcode: string) => ({
  "cbc:StreetName": formula(street),
  "cbc:CityName": formula(city),
  "cbc:PostalZone": formula(postcode),
  "cac:Country/cbc:IdentificationCode": formula(country),
});
const customerAddress = (written = (value: string) => value) =>
  address(
    written("[Checked country]"),
    written("TRIM([Street])"),
    written("TRIM([City])"),
    written("TRIM([Postcode])"),
  );

const hasVatId = `NOT(ISBLANK(${param("vatId")}))`;
const taxNumber = `COALESCE(${param("taxNumber")}, ERROR("the param vatId is needed, or taxNumber for a seller without one"))`;

const seller = {
  ...endpointLinks(checkedEndpoint(param("endpoint"), "the param endpoint")),
  // BR-CO-26
  "cac:PartyIdentification/cbc:ID": formula(`IF(${hasVatId}, "", ${taxNumber})`),
  ...under(
    "cac:PostalAddress",
    address(
      listed(PLACES, param("country"), "the param country", "NL"),
      param("street"),
      param("city"),
      param("postcode"),
    ),
  ),
  "cac:PartyTaxScheme/cbc:CompanyID": formula(`COALESCE(${vatId(param("vatId"), "the param vatId")}, ${taxNumber})`),
  "cac:PartyTaxScheme/cac:TaxScheme/cbc:ID": formula(`IF(${hasVatId}, "VAT", "FC")`),
  "cac:PartyLegalEntity/cbc:RegistrationName": formula(filled(param("name"), "the param name")),
  "cac:Contact/cbc:Name": formula(param("contact")),
  "cac:Contact/cbc:Telephone": formula(param("phone")),
  "cac:Contact/cbc:ElectronicMail": formula(param("email")),
};

const customer = {
  ...endpointLinks("[Checked endpoint]"),
  ...under("cac:PostalAddress", customerAddress()),
  ...under("cac:PartyTaxScheme", { "cbc:CompanyID": formula(vatId("[Customer VAT ID]", "Customer VAT ID")), ...vat }),
  "cac:PartyLegalEntity/cbc:RegistrationName": formula(filled("TRIM([Customer])", "Customer")),
};

const category = { "cbc:ID": "Checked category", "cbc:Percent": "Checked rate" };
const net = formula("SUM([Line net])");
const gross = formula('SUM([Line net]) + TOTAL("cac:TaxTotal/cac:TaxSubtotal/cbc:TaxAmount")');

const due = filled(isoDate("[Due]"), "Due");
const ifDiscounted = (value: string) => formula(`IF([Line discount] = 0, "", ${value})`);

/** The options that depend on the root element. */
function documentOf(root: "Invoice" | "CreditNote") {
  const isInvoice = root === "Invoice";
  const [line, quantity] = [`cac:${root}Line`, isInvoice ? "cbc:InvoicedQuantity" : "cbc:CreditedQuantity"];
  return {
    root,
    namespaces: { "": `${UBL}${root}-2`, ...UBL_PREFIXES },
    rowElement: line,
    links: {
      ...profileLinks,
      "cbc:ID": "Checked invoice",
      "cbc:IssueDate": formula(filled(isoDate("[Date]"), "Date")),
      ...(isInvoice && { "cbc:DueDate": formula(due) }),
      [`cbc:${root}TypeCode`]: formula(
        `SWITCH(${param("type")}, ${isInvoice ? '"invoice", "380"' : '"credit-note", "381"'}, ERROR("the param type must be invoice or credit-note"))`,
      ),
      "cbc:Note": "Note",
      "cbc:DocumentCurrencyCode": currency,
      "cbc:BuyerReference": "Buyer reference",
      "cac:OrderReference/cbc:ID": "Order",
      "cac:BillingReference/cac:InvoiceDocumentReference/cbc:ID": "Corrects",
      ...under("cac:AccountingSupplierParty/cac:Party", seller),
      ...under("cac:AccountingCustomerParty/cac:Party", customer),
      "cac:Delivery/cbc:ActualDeliveryDate": formula(isoDate("[Delivered]")),
      ...under(
        "cac:Delivery/cac:DeliveryLocation/cac:Address",
        customerAddress((value) => unlessBlank("[Delivered]", value)),
      ),
      "cac:PaymentMeans/cbc:PaymentMeansCode": formula(`IF(ISBLANK(${param("iban")}), "", "30")`),
      "cac:PaymentMeans/cbc:PaymentID": formula(`IF(ISBLANK(${param("iban")}), "", [Checked invoice])`),
      "cac:PaymentMeans/cac:PayeeFinancialAccount/cbc:ID": formula(`IBAN(${param("iban")})`),
      // A credit note has no element for the day.
      ...(!isInvoice && { "cac:PaymentTerms/cbc:Note": formula(`"Due " & ${due}`) }),
      ...under("cac:TaxTotal", {
        ...amount("cbc:TaxAmount", formula('TOTAL("cac:TaxTotal/cac:TaxSubtotal/cbc:TaxAmount")')),
        ...under("cac:TaxSubtotal", {
          ...amount("cbc:TaxableAmount", net),
          // BR-CO-17: the VAT on each rate's total, not the total of each line's VAT.
          ...amount("cbc:TaxAmount", formula(rounded("SUM([Line net]) * [Checked rate] / 100"))),
          ...under("cac:TaxCategory", { ...category, "cbc:TaxExemptionReason": "Checked exemption", ...vat }),
        }),
      }),
      ...under("cac:LegalMonetaryTotal", {
        ...amount("cbc:LineExtensionAmount", net),
        ...amount("cbc:TaxExclusiveAmount", net),
        ...amount("cbc:TaxInclusiveAmount", gross),
        ...amount("cbc:PayableAmount", gross),
      }),
      ...under(line, {
        "cbc:ID": { index: true },
        [quantity]: "Checked quantity",
        [`${quantity}/@unitCode`]: formula(unitCode("Unit")),
        ...amount("cbc:LineExtensionAmount", "Line net"),
        ...under("cac:AllowanceCharge", {
          "cbc:ChargeIndicator": ifDiscounted('"false"'),
          "cbc:AllowanceChargeReasonCode": ifDiscounted('"95"'),
          "cbc:AllowanceChargeReason": ifDiscounted('"Discount"'),
          ...amount("cbc:Amount", ifDiscounted("[Line discount]")),
        }),
        "cac:Item/cbc:Name": formula(filled("TRIM([Item])", "Item")),
        ...under("cac:Item/cac:ClassifiedTaxCategory", { ...category, ...vat }),
        ...amount("cac:Price/cbc:PriceAmount", "Checked price"),
      }),
    },
  };
}

const PERCENT = 'SUBSTITUTE(COALESCE([Discount percent], [Discount]), "%", "") * 1';
const discount = unless(
  [
    [
      'AND(NOT(ISBLANK([Discount])), FIND("%", [Discount]) = 0, [Discount] <> 0)',
      "Discount has no % sign, so name its column Discount percent or Discount amount",
    ],
    [
      `OR(${PERCENT} < 0, ${PERCENT} > 100, AND([Discount percent] & "" <> "", ${PERCENT} > 0, ${PERCENT} < 1, FIND("%", [Discount percent]) = 0))`,
      "a discount must be in percent, as 10 is",
    ],
    [
      `OR([Discount amount] < 0, ${rounded("[Discount amount]")} <> [Discount amount] * 1)`,
      "Discount amount must be a sum of money, and not below 0",
    ],
  ],
  rounded(
    `[Line gross] * COALESCE(${PERCENT}, 0) / 100 + ${inCurrency(ownCurrency, "[Discount amount]", "Discount amount", "[Discount amount] * 1")}`,
  ),
);

const isCategory = (...codes: string[]): string => isIn(codes.join(" "), "[Checked category]");
const REVERSE_CHARGE = ["reverse", "13b", "steuerschuld", "verlegd", "autoliquidation"];
const impliedCategory =
  'IF([Checked rate] > 0, "S", IF(ISBLANK([VAT exemption]), "Z", ' +
  `IF(${REVERSE_CHARGE.map((word) => `FIND("${word}", LOWER([VAT exemption]))`).join(" + ")} > 0, "AE", ` +
  'ERROR("VAT category must say which exemption this is: E, AE, K or G"))))';

// BR-S-05 and its like for each category, BR-E-10 and its like, BR-AE-02, BR-G-02, BR-IC-02 and BR-IC-11.
const exemption = unless(
  [
    [
      '([Checked category] = "S") <> ([Checked rate] > 0)',
      "VAT rate must be above 0 for the category S, and 0 for any other",
    ],
    [
      `AND(${isCategory("S", "Z")}, NOT(ISBLANK([VAT exemption])))`,
      "VAT exemption must be blank for the categories S and Z",
    ],
    [`AND(${isCategory("AE", "K")}, ISBLANK([Customer VAT ID]))`, "Customer VAT ID is blank"],
    [`AND(${isCategory("K", "G")}, NOT(${hasVatId}))`, "the categories K and G need the param vatId"],
    [`AND(${isCategory("K")}, ISBLANK([Delivered]))`, "Delivered is blank"],
  ],
  `IF(${isCategory("S", "Z")}, "", ${filled("TRIM([VAT exemption])", "VAT exemption")})`,
);

const documentType = unless(
  [
    [
      `SWITCH(SUBSTITUTE(TRIM([Document type]), " ", "-"), "", FALSE, ${param("type")}, FALSE, IF(${param("type")} = "invoice", "380", "381"), FALSE, TRUE)`,
      "Document type is not that of the param type; write invoices and credit notes in a run each",
    ],
  ],
  '""',
);

const documentChecks = { "Checked type": documentType, ...profileChecks };

export const ublInvoice = toXml({
  name: "ubl-invoice",
  title: "Invoices or credit notes by EN 16931, Peppol or XRechnung (UBL 2.1), one document for each",
  function: "generateXml",
  namespaces: [`${UBL}Invoice-2`],
  columns: [
    required("Invoice", "Its number. Each row is a line of that invoice", "2027-014"),
    required("Date", "The day of issue", "2027-01-15"),
    required("Due", "The day by which it is to be paid", "2027-02-14"),
    required("Customer", "The buyer's name", "Fern BV"),
    required("Country", "The buyer's country, as two letters", "NL"),
    required("Item", "What is sold", "Desk lamp"),
    required("Quantity", "How many; below 0 for a deduction", "3"),
    money(required("Price", "Of one unit, without VAT", "24.95")),
    required("VAT rate", "In percent", "21"),
    optional("Currency", "Any other than the param's, here or beside the price, makes the row invalid", "EUR"),
    optional("Unit", "An everyday unit such as h, kg or pcs, or its code such as HUR. By default C62, one", "C62"),
    optional("Street", "The buyer's street and number", "Kade 1"),
    optional("Postcode", "The buyer's postcode", "1011 AB"),
    optional("City", "The buyer's city", "Amsterdam"),
    optional("Customer VAT ID", "The buyer's VAT identifier; needed for the categories AE and K", "NL000099997B21"),
    optional("Buyer reference", "What the buyer routes the invoice by", "Purchasing"),
    optional("Order", "The buyer's order number", "PO-77"),
    optional("Delivered", "The day of delivery; needed for the category K", "2027-01-14"),
    optional("Note", "Free text for the invoice", "Thank you"),
    optional("VAT category", "S, Z, E, AE, K or G. By default S or, for the rate 0, Z or AE for a reverse charge", "S"),
    optional(
      "VAT exemption",
      "Why there is no VAT, such as Reverse charge; needed for the categories E, AE, K and G",
      "",
    ),
    optional("Discount", "Off the line, with its sign, as in 10%", ""),
    optional("Discount percent", "The same, with or without the sign", ""),
    money(optional("Discount amount", "Off the line's total, without VAT", "")),
    optional("Corrects", "The number of the invoice that a credit note refers to", ""),
    optional("Document type", "Any other than the param type makes the row invalid", "invoice"),
    optional("Customer endpoint", "The buyer's Peppol id or, for XRechnung, its e-mail address", "0106:87654321"),
  ],
  params: [
    required("name", "The seller's name", "Example Trading BV"),
    required("country", "The seller's country, as two letters", "NL"),
    optional("vatId", "The seller's VAT identifier. Without one, give taxNumber", "NL000099998B57"),
    optional("currency", "As three letters", "EUR", "EUR"),
    optional("iban", "The account to pay into", "NL91 ABNA 0417 1643 00"),
    optional("street", "The seller's street and number", "Markt 2"),
    optional("postcode", "The seller's postcode", "3511 AA"),
    optional("city", "The seller's city", "Utrecht"),
    optional("taxNumber", "The tax number of a seller without a VAT identifier", "201/113/40209"),
    optional("type", "invoice, or credit-note, whose quantities are above 0 too", "invoice", "invoice"),
    optional("profile", "en16931, peppol or xrechnung", "en16931", "en16931"),
    optional("endpoint", "The seller's Peppol id or, for XRechnung, its e-mail address", "0106:12345678"),
    optional("contact", "Whom to ask at the seller's; needed in Germany", "Accounts"),
    optional("phone", "Their phone number", "+31 30 1234567"),
    optional("email", "Their e-mail address", "accounts@example.com"),
    optional("units", "Further codes of UN/ECE Recommendation 20 that Unit may have", "FOT,GLL"),
  ],
  options: {
    computed: {
      "Checked invoice": filled("TRIM([Invoice])", "Invoice"),
      "Checked quantity": filled("[Quantity] * 1", "Quantity"),
      "Checked price": ifColumnNames(ownCurrency, "Currency", inCurrency(ownCurrency, "[Price]", "Price", price)),
      "Line gross": "[Checked quantity] * [Checked price]",
      "Line discount": discount,
      // PEPPOL-EN16931-R120
      "Line net": unless(
        [
          [
            `AND(${isStrict}, ABS(${rounded("[Line gross]")} - [Line gross]) > 0.02)`,
            "Quantity times Price must be whole in this currency",
          ],
        ],
        `${rounded("[Line gross]")} - [Line discount]`,
      ),
      // Divided, so that 21 and 21.0 are one rate.
      "Checked rate": filled('SUBSTITUTE([VAT rate], "%", "") / 1', "VAT rate"),
      "Checked category": unless(
        [
          [
            "OR([Checked rate] < 0, [Checked rate] > 100, AND([Checked rate] > 0, [Checked rate] < 0.5))",
            "VAT rate must be in percent, as 21 is",
          ],
        ],
        oneOf(["S", "Z", "E", "AE", "K", "G"], `COALESCE([VAT category], ${impliedCategory})`, "VAT category"),
      ),
      "Checked country": listed(PLACES, "[Country]", "Country", "NL"),
      "Checked endpoint": checkedEndpoint("[Customer endpoint]", "Customer endpoint"),
      ...documentChecks,
      "Checked exemption": after(documentChecks, exemption),
    },
    documents: { by: "Checked invoice" },
    rejectWhole: true,
    keys: { "cac:TaxTotal/cac:TaxSubtotal": ["Checked category", "Checked rate"] },
    ...documentOf("Invoice"),
  },
  variants: [{ param: "type", value: "credit-note", options: documentOf("CreditNote") }],
});
