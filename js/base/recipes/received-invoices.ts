// Invoices by EN 16931 as two tables, with the same headings for both of its syntaxes.
import { optional, required } from "./parts.js";
import type { Recipe, RecipeField } from "./types.js";
import { UBL, UBL_PREFIXES } from "./ubl-invoice.js";

type Paths = string | string[];

/** A column, its paths in UBL and in CII, and what it holds if that is not text. */
type Column = [field: RecipeField, ubl: Paths, cii: Paths, kind?: "date" | "number"];

const CII = "urn:un:unece:uncefact:data:standard:";
const AGREEMENT = "rsm:SupplyChainTradeTransaction/ram:ApplicableHeaderTradeAgreement";
const SETTLEMENT = "rsm:SupplyChainTradeTransaction/ram:ApplicableHeaderTradeSettlement";
const SUMS = `${SETTLEMENT}/ram:SpecifiedTradeSettlementHeaderMonetarySummation`;
const LINE_SETTLEMENT = "ram:SpecifiedLineTradeSettlement";
const PRICE = "ram:SpecifiedLineTradeAgreement/ram:NetPriceProductTradePrice";

function party(name: string, ubl: string, cii: string, [example, vatId]: [string, string]): Column[] {
  const [own, trade] = [`cac:${ubl}/cac:Party`, `${AGREEMENT}/ram:${cii}`];
  return [
    [
      required(name, `The ${name.toLowerCase()}'s name`, example),
      [`${own}/cac:PartyLegalEntity/cbc:RegistrationName`, `${own}/cac:PartyName/cbc:Name`],
      `${trade}/ram:Name`,
    ],
    [
      optional(`${name} VAT ID`, "Its VAT identifier", vatId),
      `${own}/cac:PartyTaxScheme[cac:TaxScheme/cbc:ID="VAT"]/cbc:CompanyID`,
      `${trade}/ram:SpecifiedTaxRegistration[ram:ID/@schemeID="VA"]/ram:ID`,
    ],
    [
      optional(`${name} country`, "Its country's code", "NL"),
      `${own}/cac:PostalAddress/cac:Country/cbc:IdentificationCode`,
      `${trade}/ram:PostalTradeAddress/ram:CountryID`,
    ],
  ];
}

const total = (field: RecipeField, ubl: string, cii: string): Column => [
  field,
  `cac:LegalMonetaryTotal/cbc:${ubl}`,
  `${SUMS}/ram:${cii}`,
  "number",
];

const invoices: Column[] = [
  [required("Invoice", "Its number", "2027-014"), "cbc:ID", "rsm:ExchangedDocument/ram:ID"],
  [
    optional("Type", "380 for an invoice, and 381 for a credit note, whose amounts are not negated", "380"),
    ["cbc:InvoiceTypeCode", "cbc:CreditNoteTypeCode"],
    "rsm:ExchangedDocument/ram:TypeCode",
  ],
  [
    required("Date", "The day of issue", "2027-01-15"),
    "cbc:IssueDate",
    "rsm:ExchangedDocument/ram:IssueDateTime/udt:DateTimeString",
    "date",
  ],
  [
    optional("Due", "The day by which it is to be paid", "2027-02-14"),
    ["cbc:DueDate", "cac:PaymentMeans[1]/cbc:PaymentDueDate"],
    `${SETTLEMENT}/ram:SpecifiedTradePaymentTerms[1]/ram:DueDateDateTime/udt:DateTimeString`,
    "date",
  ],
  ...party("Seller", "AccountingSupplierParty", "SellerTradeParty", ["Example Trading BV", "NL000099998B57"]),
  ...party("Buyer", "AccountingCustomerParty", "BuyerTradeParty", ["Fern BV", "NL000099997B21"]),
  [
    optional("Buyer reference", "What the buyer routes it by", "Purchasing"),
    "cbc:BuyerReference",
    `${AGREEMENT}/ram:BuyerReference`,
  ],
  [
    optional("Order", "The buyer's order number", "PO-77"),
    "cac:OrderReference/cbc:ID",
    `${AGREEMENT}/ram:BuyerOrderReferencedDocument/ram:IssuerAssignedID`,
  ],
  [
    required("Currency", "Of all its amounts", "EUR"),
    "cbc:DocumentCurrencyCode",
    `${SETTLEMENT}/ram:InvoiceCurrencyCode`,
  ],
  total(required("Net", "The total without VAT", "74.85"), "TaxExclusiveAmount", "TaxBasisTotalAmount"),
  // A document may state its VAT in a second currency too. In UBL that one has no breakdown; in CII the VAT is computed.
  [
    required("VAT", "In the invoice's currency", "15.72"),
    ["cac:TaxTotal[cac:TaxSubtotal]/cbc:TaxAmount", "cac:TaxTotal[1]/cbc:TaxAmount"],
    `${SUMS}/ram:GrandTotalAmount`,
    "number",
  ],
  total(required("Gross", "The total with VAT", "90.57"), "TaxInclusiveAmount", "GrandTotalAmount"),
  total(required("Payable", "What is left to pay", "90.57"), "PayableAmount", "DuePayableAmount"),
  [
    optional("IBAN", "The account to pay into", "NL91ABNA0417164300"),
    "cac:PaymentMeans[cac:PayeeFinancialAccount]/cac:PayeeFinancialAccount/cbc:ID",
    `${SETTLEMENT}/ram:SpecifiedTradeSettlementPaymentMeans[ram:PayeePartyCreditorFinancialAccount/ram:IBANID]/ram:PayeePartyCreditorFinancialAccount/ram:IBANID`,
  ],
  [
    optional("Payment reference", "What the payment is to say", "2027-014"),
    "cac:PaymentMeans[1]/cbc:PaymentID",
    `${SETTLEMENT}/ram:PaymentReference`,
  ],
];

const lines: Column[] = [
  [required("Invoice", "Its invoice's number", "2027-014"), "../cbc:ID", "../../rsm:ExchangedDocument/ram:ID"],
  [required("Line", "The line's id", "1"), "cbc:ID", "ram:AssociatedDocumentLineDocument/ram:LineID"],
  [required("Item", "What is sold", "Desk lamp"), "cac:Item/cbc:Name", "ram:SpecifiedTradeProduct/ram:Name"],
  [
    optional("Item ID", "The seller's code for it", "L-007"),
    "cac:Item/cac:SellersItemIdentification/cbc:ID",
    "ram:SpecifiedTradeProduct/ram:SellerAssignedID",
  ],
  [
    required("Quantity", "How many", "3"),
    ["cbc:InvoicedQuantity", "cbc:CreditedQuantity"],
    "ram:SpecifiedLineTradeDelivery/ram:BilledQuantity",
    "number",
  ],
  [
    required("Unit", "The quantity's code", "C62"),
    ["cbc:InvoicedQuantity/@unitCode", "cbc:CreditedQuantity/@unitCode"],
    "ram:SpecifiedLineTradeDelivery/ram:BilledQuantity/@unitCode",
  ],
  [required("Price", "Without VAT", "24.95"), "cac:Price/cbc:PriceAmount", `${PRICE}/ram:ChargeAmount`, "number"],
  [
    optional("Price per", "How many units the price is for, if not one", "1"),
    "cac:Price/cbc:BaseQuantity",
    `${PRICE}/ram:BasisQuantity`,
    "number",
  ],
  [
    required("Net", "The line's total without VAT", "74.85"),
    "cbc:LineExtensionAmount",
    `${LINE_SETTLEMENT}/ram:SpecifiedTradeSettlementLineMonetarySummation/ram:LineTotalAmount`,
    "number",
  ],
  [
    required("VAT category", "Such as S, Z, E or AE", "S"),
    "cac:Item/cac:ClassifiedTaxCategory/cbc:ID",
    `${LINE_SETTLEMENT}/ram:ApplicableTradeTax/ram:CategoryCode`,
  ],
  [
    optional("VAT rate", "In percent", "21"),
    "cac:Item/cac:ClassifiedTaxCategory/cbc:Percent",
    `${LINE_SETTLEMENT}/ram:ApplicableTradeTax/ram:RateApplicablePercent`,
    "number",
  ],
];

function table(columns: Column[], syntax: "ubl" | "cii", nodePath: string[]) {
  // UBL writes 2027-01-15, and CII 20270115.
  const [month, day] = syntax === "ubl" ? [6, 9] : [5, 7];
  const typed = columns.flatMap(([{ name }, , , kind]) => {
    const date = `DATE(LEFT(TRIM([${name}]), 4), MID(TRIM([${name}]), ${month}, 2), MID(TRIM([${name}]), ${day}, 2))`;
    const number = name === "VAT" && syntax === "cii" ? "[Gross] - [Net]" : `[${name}] * 1`;
    return kind ? [[name, kind === "date" ? date : number] as const] : [];
  });
  return {
    nodePath,
    columns: Object.fromEntries(columns.map(([{ name }, ubl, cii]) => [name, syntax === "ubl" ? ubl : cii])),
    optionalColumns: columns.flatMap(([field]) => (field.required ? [] : [field.name])),
    computed: Object.fromEntries(typed),
  };
}

const shared = {
  direction: "fromXml",
  function: "xmlToTables",
  columns: Object.entries({ Invoices: invoices, Lines: lines }).flatMap(([name, columns]) =>
    columns.map(([field]) => ({ ...field, table: name })),
  ),
  params: [],
} satisfies Partial<Recipe>;

export const ublInvoices: Recipe = {
  ...shared,
  name: "ubl-invoices",
  title: "Invoices and credit notes in UBL 2 (Peppol, XRechnung), as the tables Invoices and Lines",
  namespaces: [`${UBL}Invoice-2`, `${UBL}CreditNote-2`],
  options: {
    namespaces: UBL_PREFIXES,
    tables: {
      Invoices: table(invoices, "ubl", ["/Invoice", "/CreditNote"]),
      Lines: table(lines, "ubl", ["/Invoice/InvoiceLine", "/CreditNote/CreditNoteLine"]),
    },
  },
};

export const ciiInvoices: Recipe = {
  ...shared,
  name: "cii-invoices",
  title: "Invoices in UN/CEFACT CII (the XML of ZUGFeRD 2, Factur-X and XRechnung), as the tables Invoices and Lines",
  namespaces: [`${CII}CrossIndustryInvoice:100`],
  options: {
    namespaces: {
      rsm: `${CII}CrossIndustryInvoice:100`,
      ram: `${CII}ReusableAggregateBusinessInformationEntity:100`,
      udt: `${CII}UnqualifiedDataType:100`,
    },
    tables: {
      Invoices: table(invoices, "cii", ["/CrossIndustryInvoice"]),
      Lines: table(lines, "cii", [
        "/CrossIndustryInvoice/SupplyChainTradeTransaction/IncludedSupplyChainTradeLineItem",
      ]),
    },
  },
};
