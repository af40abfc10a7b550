// Invoices by EN 16931, in UBL 2.1. BR-… are the standard's business rules.
// The XSD lets many elements repeat. [1] in one of its links keeps such an element from becoming a group of rows.
import { COUNTRIES, isIn, listed } from "./codes.js";
import { CURRENCY_SYNONYMS } from "./currency.js";
import { after, codeOf, filled, formula, isoDate, money, optional, param, required, toXml } from "./parts.js";
import { under, unless, unlessBlank } from "./parts.js";
import { endpointLinks, registrationLinks } from "./peppol-ids.js";
import { UBL, UBL_PREFIXES } from "./ubl-names.js";
import { impliedRegistrations, isPeppol, markLinks, paramChecks, paymentLinks, profileLinks } from "./ubl-profiles.js";
import { isRegistered, taxNumber, taxNumberScheme, tradingName } from "./ubl-profiles.js";
import { amount, currency, sumColumns, sumConditions, sumKeys, sumLinks } from "./ubl-sums.js";
import { hasVatId, isOutsideVat, taxCategory, vatColumns, vatScheme } from "./ubl-vat.js";
import { unitCode } from "./units.js";

/** XI is Northern Ireland, and 1A Kosovo. */
const PLACES = `${COUNTRIES} XI 1A`;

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
    written(listed(PLACES, "[Country]", "Country", "NL")),
    written("TRIM([Street])"),
    written("TRIM([City])"),
    written("TRIM([Postcode])"),
  );

const vatIdLinks = (value: string) => ({
  "cac:PartyTaxScheme/cbc:CompanyID": formula(`IF(${isOutsideVat}, "", ${value})`),
  ...under("cac:PartyTaxScheme[1]", vatScheme),
});

const seller = {
  ...endpointLinks(param("endpoint"), "the param endpoint", `NOT(${isPeppol})`),
  // BR-CO-26
  "cac:PartyIdentification[1]/cbc:ID": formula(
    `IF(OR(${isRegistered}, NOT(ISBLANK(${impliedRegistrations.seller})), AND(${hasVatId}, NOT(${isOutsideVat}))), "", ` +
      `COALESCE(${taxNumber}, ERROR("the VAT category O needs the param registration or taxNumber")))`,
  ),
  ...tradingName(param("name")),
  ...under(
    "cac:PostalAddress",
    address(
      listed(PLACES, param("country"), "the param country", "NL"),
      param("street"),
      param("city"),
      param("postcode"),
    ),
  ),
  ...vatIdLinks(codeOf(param("vatId"))),
  ...under("cac:PartyTaxScheme[2]", {
    "cbc:CompanyID": formula(taxNumber),
    "cac:TaxScheme/cbc:ID": formula(unlessBlank(taxNumber, taxNumberScheme)),
  }),
  "cac:PartyLegalEntity/cbc:RegistrationName": formula(filled(param("name"), "the param name")),
  ...registrationLinks(param("registration"), "the param registration", impliedRegistrations.seller),
  "cac:Contact/cbc:Name": formula(param("contact")),
  "cac:Contact/cbc:Telephone": formula(param("phone")),
  "cac:Contact/cbc:ElectronicMail": formula(param("email")),
};

const customer = {
  ...endpointLinks("[Customer endpoint]", "Customer endpoint", `NOT(${isPeppol})`),
  ...tradingName("[Customer]"),
  ...under("cac:PostalAddress", customerAddress()),
  ...vatIdLinks(vatId("[Customer VAT ID]", "Customer VAT ID")),
  "cac:PartyLegalEntity/cbc:RegistrationName": formula(filled("TRIM([Customer])", "Customer")),
  ...registrationLinks("[Customer registration]", "Customer registration", impliedRegistrations.buyer),
};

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
    when: { ...sumConditions, [line]: formula("[Is line]") },
    links: {
      ...profileLinks,
      "cbc:ID": formula(after(documentChecks, filled("TRIM([Invoice])", "Invoice"))),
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
      ...markLinks,
      ...under("cac:AccountingSupplierParty/cac:Party", seller),
      ...under("cac:AccountingCustomerParty/cac:Party", customer),
      "cac:Delivery/cbc:ActualDeliveryDate": formula(isoDate("[Delivered]")),
      ...under(
        "cac:Delivery[1]/cac:DeliveryLocation/cac:Address",
        customerAddress((value) => unlessBlank("[Delivered]", value)),
      ),
      ...paymentLinks,
      // A credit note has no element for the day.
      ...(!isInvoice && { "cac:PaymentTerms[1]/cbc:Note[1]": formula(`"Due " & ${due}`) }),
      ...sumLinks,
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
        ...under("cac:Item/cac:ClassifiedTaxCategory", taxCategory),
        ...amount("cac:Price/cbc:PriceAmount", "Checked price"),
      }),
    },
  };
}

const documentType = unless(
  [
    [
      `SWITCH(SUBSTITUTE(TRIM([Document type]), " ", "-"), "", FALSE, ${param("type")}, FALSE, IF(${param("type")} = "invoice", "380", "381"), FALSE, TRUE)`,
      "Document type is not that of the param type; write invoices and credit notes in a run each",
    ],
  ],
  '""',
);

const documentChecks = {
  "Checked type": documentType,
  "Seller's id": unless(
    [
      [
        `ISBLANK(${vatId(param("vatId"), "the param vatId")} & ${taxNumber} & ${param("registration")})`,
        "the param vatId is needed, or taxNumber for a seller without one",
      ],
    ],
    '""',
  ),
  ...paramChecks,
};

/** An invoice without one of these would ask for the wrong sum. */
const synonyms = {
  ...CURRENCY_SYNONYMS,
  "Discount percent": ["Discount %", "Disc %", "Discount rate", "Rabatt %"],
  Discount: ["Disc", "Discounts", "Line discount", "Rebate", "Rabatt", "Remise", "Korting"],
  "Invoice discount": ["Order discount", "Document discount", "Total discount", "Global discount"],
  "Invoice discount amount": ["Allowance", "Allowance amount", "Invoice allowance", "Document allowance", "Nachlass"],
  "Invoice charge": ["Charge", "Charge amount", "Document charge", "Surcharge", "Fee", "Fees", "Handling", "Zuschlag"],
  Shipping: [
    ...["Shipping", "Delivery", "Freight"].flatMap((word) =>
      ["cost", "fee", "charge", "amount"].map((kind) => `${word} ${kind}`),
    ),
    ..."Freight,Postage,Carriage,Versand,Versandkosten,Porto,Frais de port,Verzendkosten".split(","),
  ],
  Prepaid: (
    "Prepaid amount,Prepayment,Paid,Paid amount,Amount paid,Already paid,Deposit,Advance,Advance payment," +
    "Down payment,Anzahlung,Acompte,Aanbetaling"
  ).split(","),
};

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
    optional("VAT category", "S, Z, E, AE, K, G, O, L or M. By default S or, for the rate 0, Z or AE", "S"),
    optional(
      "VAT exemption",
      "Why there is no VAT, such as Reverse charge; needed for the categories E, AE, K, G and O",
      "",
    ),
    optional("Discount", "Off the line, with its sign, as in 10%", ""),
    optional("Discount percent", "The same, with or without the sign", ""),
    money(optional("Discount amount", "Off the line's total, without VAT", "")),
    optional("Invoice discount", "Off the whole invoice, with its sign, as in 5%, in each of its lines", ""),
    optional("Invoice discount percent", "The same, with or without the sign", ""),
    money(optional("Invoice discount amount", "Off the whole invoice, without VAT. It counts once", "")),
    money(optional("Invoice charge", "On top of the whole invoice, without VAT. It counts once", "")),
    money(optional("Shipping", "Such a charge for freight", "")),
    money(optional("Prepaid", "What has been paid already, with VAT. It counts once", "")),
    optional("Customer registration", "The buyer's number in a register, written as a Peppol id", ""),
    optional("MARK", "The number that the Greek tax office gave the invoice", ""),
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
    optional("taxNumber", "The seller's tax number, or Foretaksregisteret, or Godkänd för F-skatt", "201/113/40209"),
    optional("registration", "The seller's number in a register, written as a Peppol id", "0106:12345678"),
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
      ...documentChecks,
      ...vatColumns,
      ...sumColumns,
    },
    checks: { synonyms },
    documents: { by: "Invoice" },
    rejectWhole: true,
    keys: sumKeys,
    ...documentOf("Invoice"),
  },
  variants: [{ param: "type", value: "credit-note", options: documentOf("CreditNote") }],
});
