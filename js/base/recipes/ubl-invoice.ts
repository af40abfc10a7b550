// Invoices by EN 16931, in UBL 2.1. BR-… are the standard's business rules.
import { ifColumnNames, inCurrency } from "./currency.js";
import {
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

export const UBL = "urn:oasis:names:specification:ubl:schema:xsd:";
export const UBL_PREFIXES = { cac: `${UBL}CommonAggregateComponents-2`, cbc: `${UBL}CommonBasicComponents-2` };

const code = (length: number, value: string, label: string, example: string): string =>
  `IF(LEN(${codeOf(value)}) = ${length}, ${codeOf(value)}, ERROR("${label} must be a code such as ${example}"))`;

const currency = formula(code(3, param("currency"), "the param currency", "EUR"));
const ownCurrency = codeOf(param("currency"));
// BR-27
const price = `IF([Price] < 0, ERROR("Price is below 0; make Quantity negative instead"), ${filled("[Price] * 1", "Price")})`;
const amount = (path: string, link: ReturnType<typeof formula>) => ({
  [path]: link,
  [`${path}/@currencyID`]: currency,
});
const customerCountry = code(2, "[Country]", "Country", "NL");
const vat = { "cac:TaxScheme/cbc:ID": constant("VAT") };

const party = (name: string, country: string, [street, city, postcode, vatId]: [string, string, string, string]) => ({
  "cac:PostalAddress/cbc:StreetName": formula(street),
  "cac:PostalAddress/cbc:CityName": formula(city),
  "cac:PostalAddress/cbc:PostalZone": formula(postcode),
  "cac:PostalAddress/cac:Country/cbc:IdentificationCode": formula(country),
  ...under("cac:PartyTaxScheme", { "cbc:CompanyID": formula(codeOf(vatId)), ...vat }),
  "cac:PartyLegalEntity/cbc:RegistrationName": formula(name),
});

const category = { "cbc:ID": "Checked category", "cbc:Percent": "Checked rate" };
const net = formula("SUM([Line net])");
const gross = formula('SUM([Line net]) + TOTAL("cac:TaxTotal/cac:TaxSubtotal/cbc:TaxAmount")');

export const ublInvoice = toXml({
  name: "ubl-invoice",
  title: "Invoices by EN 16931 (UBL 2.1), one document for each",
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
    optional("Unit", "A code of UN/ECE Recommendation 20, such as HUR or KGM. By default C62, one piece", "C62"),
    optional("Street", "The buyer's street and number", "Kade 1"),
    optional("Postcode", "The buyer's postcode", "1011 AB"),
    optional("City", "The buyer's city", "Amsterdam"),
    optional("Customer VAT ID", "The buyer's VAT identifier; needed for the categories AE and K", "NL000099997B21"),
    optional("Buyer reference", "What the buyer routes the invoice by", "Purchasing"),
    optional("Order", "The buyer's order number", "PO-77"),
    optional("Delivered", "The day of delivery; needed for the category K", "2027-01-14"),
    optional("Note", "Free text for the invoice", "Thank you"),
    optional("VAT category", "S, Z, E, AE, K or G. By default S, or Z for the rate 0", "S"),
    optional("VAT exemption", "Why there is no VAT; needed for the categories E, AE, K and G", "Reverse charge"),
  ],
  params: [
    required("name", "The seller's name", "Example Trading BV"),
    required("country", "The seller's country, as two letters", "NL"),
    required("vatId", "The seller's VAT identifier", "NL000099998B57"),
    optional("currency", "As three letters", "EUR", "EUR"),
    optional("iban", "The account to pay into", "NL91 ABNA 0417 1643 00"),
    optional("street", "The seller's street and number", "Markt 2"),
    optional("postcode", "The seller's postcode", "3511 AA"),
    optional("city", "The seller's city", "Utrecht"),
  ],
  options: {
    computed: {
      "Checked invoice": filled("TRIM([Invoice])", "Invoice"),
      "Checked quantity": filled("[Quantity] * 1", "Quantity"),
      "Checked price": ifColumnNames(ownCurrency, "Currency", inCurrency(ownCurrency, "[Price]", "Price", price)),
      "Line net": "ROUND([Checked quantity] * [Checked price], 2)",
      // Divided, so that 21 and 21.0 are one rate.
      "Checked rate": filled('SUBSTITUTE([VAT rate], "%", "") / 1', "VAT rate"),
      "Checked category":
        'IF(OR([Checked rate] < 0, [Checked rate] > 100, AND([Checked rate] > 0, [Checked rate] < 0.5)), ERROR("VAT rate must be in percent, as 21 is"), ' +
        `${oneOf(["S", "Z", "E", "AE", "K", "G"], 'COALESCE([VAT category], IF([Checked rate] > 0, "S", "Z"))', "VAT category")})`,
      // BR-S-05 and its like for each category, BR-E-10 and its like, BR-AE-02, BR-IC-02 and BR-IC-11.
      "Checked exemption":
        'IF(([Checked category] = "S") <> ([Checked rate] > 0), ERROR("VAT rate must be above 0 for the category S, and 0 for any other"), ' +
        'IF(OR([Checked category] = "S", [Checked category] = "Z"), "", ' +
        'IF(AND(OR([Checked category] = "AE", [Checked category] = "K"), ISBLANK([Customer VAT ID])), ERROR("Customer VAT ID is blank"), ' +
        'IF(AND([Checked category] = "K", ISBLANK([Delivered])), ERROR("Delivered is blank"), ' +
        `${filled("TRIM([VAT exemption])", "VAT exemption")}))))`,
    },
    root: "Invoice",
    namespaces: { "": `${UBL}Invoice-2`, ...UBL_PREFIXES },
    documents: { by: "Checked invoice" },
    rejectWhole: true,
    rowElement: "cac:InvoiceLine",
    keys: { "cac:TaxTotal/cac:TaxSubtotal": ["Checked category", "Checked rate"] },
    links: {
      "cbc:CustomizationID": constant("urn:cen.eu:en16931:2017"),
      "cbc:ID": "Checked invoice",
      "cbc:IssueDate": formula(filled(isoDate("[Date]"), "Date")),
      "cbc:DueDate": formula(filled(isoDate("[Due]"), "Due")),
      "cbc:InvoiceTypeCode": constant("380"),
      "cbc:Note": "Note",
      "cbc:DocumentCurrencyCode": currency,
      "cbc:BuyerReference": "Buyer reference",
      "cac:OrderReference/cbc:ID": "Order",
      ...under(
        "cac:AccountingSupplierParty/cac:Party",
        party(filled(param("name"), "the param name"), code(2, param("country"), "the param country", "NL"), [
          param("street"),
          param("city"),
          param("postcode"),
          filled(param("vatId"), "the param vatId"),
        ]),
      ),
      ...under(
        "cac:AccountingCustomerParty/cac:Party",
        party(filled("TRIM([Customer])", "Customer"), customerCountry, [
          "[Street]",
          "[City]",
          "[Postcode]",
          "[Customer VAT ID]",
        ]),
      ),
      "cac:Delivery/cbc:ActualDeliveryDate": formula(isoDate("[Delivered]")),
      "cac:Delivery/cac:DeliveryLocation/cac:Address/cac:Country/cbc:IdentificationCode": formula(
        `IF(ISBLANK([Delivered]), "", ${customerCountry})`,
      ),
      "cac:PaymentMeans/cbc:PaymentMeansCode": formula(`IF(ISBLANK(${param("iban")}), "", "30")`),
      "cac:PaymentMeans/cbc:PaymentID": formula(`IF(ISBLANK(${param("iban")}), "", [Checked invoice])`),
      "cac:PaymentMeans/cac:PayeeFinancialAccount/cbc:ID": formula(`IBAN(${param("iban")})`),
      ...under("cac:TaxTotal", {
        ...amount("cbc:TaxAmount", formula('TOTAL("cac:TaxTotal/cac:TaxSubtotal/cbc:TaxAmount")')),
        ...under("cac:TaxSubtotal", {
          ...amount("cbc:TaxableAmount", net),
          // BR-CO-17: the VAT on each rate's total, not the total of each line's VAT.
          ...amount("cbc:TaxAmount", formula("ROUND(SUM([Line net]) * [Checked rate] / 100, 2)")),
          ...under("cac:TaxCategory", { ...category, "cbc:TaxExemptionReason": "Checked exemption", ...vat }),
        }),
      }),
      ...under("cac:LegalMonetaryTotal", {
        ...amount("cbc:LineExtensionAmount", net),
        ...amount("cbc:TaxExclusiveAmount", net),
        ...amount("cbc:TaxInclusiveAmount", gross),
        ...amount("cbc:PayableAmount", gross),
      }),
      ...under("cac:InvoiceLine", {
        "cbc:ID": { index: true },
        "cbc:InvoicedQuantity": "Checked quantity",
        "cbc:InvoicedQuantity/@unitCode": formula(`COALESCE(${codeOf("[Unit]")}, "C62")`),
        ...amount("cbc:LineExtensionAmount", "Line net"),
        "cac:Item/cbc:Name": formula(filled("TRIM([Item])", "Item")),
        ...under("cac:Item/cac:ClassifiedTaxCategory", { ...category, ...vat }),
        ...amount("cac:Price/cbc:PriceAmount", "Checked price"),
      }),
    },
  },
});
