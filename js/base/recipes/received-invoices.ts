// Invoices by EN 16931 as three tables, with the same columns for both of its syntaxes.
import { optional, required } from "./parts.js";
import type { Recipe, RecipeField } from "./types.js";
import { UBL, UBL_PREFIXES } from "./ubl-names.js";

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
    optional("Type", "380 for an invoice, and 381 for a credit note, whose amounts change their sign", "380"),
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
    [],
    "number",
  ],
  total(required("Gross", "The total with VAT", "90.57"), "TaxInclusiveAmount", "GrandTotalAmount"),
  total(required("Payable", "What is left to pay", "90.57"), "PayableAmount", "DuePayableAmount"),
  [
    optional("IBAN", "The first account to pay into", "NL91ABNA0417164300"),
    "cac:PaymentMeans[cac:PayeeFinancialAccount]/cac:PayeeFinancialAccount/cbc:ID",
    `${SETTLEMENT}/ram:SpecifiedTradeSettlementPaymentMeans[ram:PayeePartyCreditorFinancialAccount/ram:IBANID]/ram:PayeePartyCreditorFinancialAccount/ram:IBANID`,
  ],
  [
    optional("Payment reference", "What the payment is to say", "2027-014"),
    "cac:PaymentMeans[1]/cbc:PaymentID",
    `${SETTLEMENT}/ram:PaymentReference`,
  ],
  [
    optional("Payee", "Who is to be paid, if not the seller", "Factor AG"),
    "cac:PayeeParty/cac:PartyName/cbc:Name",
    `${SETTLEMENT}/ram:PayeeTradeParty/ram:Name`,
  ],
  [
    optional("Payment means", "30 or 58 for a transfer, 49 or 59 for a direct debit, 48 for a card", "30"),
    "cac:PaymentMeans/cbc:PaymentMeansCode",
    `${SETTLEMENT}/ram:SpecifiedTradeSettlementPaymentMeans/ram:TypeCode`,
  ],
  total(optional("Allowances", "Taken off the lines' total", "5.00"), "AllowanceTotalAmount", "AllowanceTotalAmount"),
  total(optional("Charges", "Added to the lines' total", "4.90"), "ChargeTotalAmount", "ChargeTotalAmount"),
  total(optional("Prepaid", "What has been paid already", "20.00"), "PrepaidAmount", "TotalPrepaidAmount"),
  [
    optional("Corrects", "The number of an earlier invoice", "2027-009"),
    "cac:BillingReference/cac:InvoiceDocumentReference/cbc:ID",
    `${SETTLEMENT}/ram:InvoiceReferencedDocument/ram:IssuerAssignedID`,
  ],
];

const lines: Column[] = [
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

const taxes: Column[] = [
  [required("VAT category", "Such as S, Z, E or AE", "S"), "cac:TaxCategory/cbc:ID", "ram:CategoryCode"],
  [optional("VAT rate", "In percent", "21"), "cac:TaxCategory/cbc:Percent", "ram:RateApplicablePercent", "number"],
  [required("Net", "What this rate applies to", "74.85"), "cbc:TaxableAmount", "ram:BasisAmount", "number"],
  [required("VAT", "The tax at this rate", "15.72"), "cbc:TaxAmount", "ram:CalculatedAmount", "number"],
  [
    optional("VAT exemption", "Why there is none", "Reverse charge"),
    ["cac:TaxCategory/cbc:TaxExemptionReason", "cac:TaxCategory/cbc:TaxExemptionReasonCode"],
    ["ram:ExemptionReason", "ram:ExemptionReasonCode"],
  ],
];

function typed({ name }: RecipeField, cii: Paths, kind: "date" | "number"): string {
  if (kind === "number") return cii.length === 0 ? `COALESCE([${name}] * 1, [Gross] - [Net])` : `[${name}] * 1`;
  // UBL writes 2027-01-15, and CII 20270115.
  const digits = `SUBSTITUTE(TRIM([${name}]), "-", "")`;
  return `DATE(LEFT(${digits}, 4), MID(${digits}, 5, 2), MID(${digits}, 7, 2))`;
}

/** `paths` start at the invoice, which may lie in a Peppol envelope. */
function table(columns: Column[], paths: string[]) {
  return {
    nodePath: paths.flatMap((path) => [`/${path}`, `/StandardBusinessDocument/${path}`]),
    columns: Object.fromEntries(columns.map(([{ name }, ubl, cii]) => [name, [ubl, cii].flat()])),
    optionalColumns: columns.map(([{ name }]) => name),
    computed: Object.fromEntries(
      columns.flatMap(([field, , cii, kind]) => (kind ? [[field.name, typed(field, cii, kind)]] : [])),
    ) as Record<string, string>,
  };
}

const TRADE = "CrossIndustryInvoice/SupplyChainTradeTransaction";
const UBL_NAMESPACES = [`${UBL}Invoice-2`, `${UBL}CreditNote-2`];
const CII_NAMESPACE = `${CII}CrossIndustryInvoice:100`;

// These come from `reconcile`, and have no path.
const number = required("Invoice", "Its invoice's number", "2027-014");
const otherAccounts = optional("Other IBANs", "Further accounts that it offers", "DE89370400440532013000");
const key = required("Key", "Joins the tables, and is unique across sellers", "NL000099998B57/2027-014");

const fieldsOf = (columns: Column[]): RecipeField[] => columns.map(([field]) => field);

export const receivedInvoices: Recipe = {
  name: "invoices",
  title:
    "Received invoices and credit notes (UBL, CII, ZUGFeRD and Factur-X PDFs), as the tables Invoices, Lines and VAT",
  aliases: ["ubl-invoices", "cii-invoices"],
  direction: "fromXml",
  function: "xmlToTables",
  namespaces: [
    ...UBL_NAMESPACES,
    CII_NAMESPACE,
    "http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader",
  ],
  columns: Object.entries({
    Invoices: [...fieldsOf(invoices), otherAccounts, key],
    Lines: [number, ...fieldsOf(lines), key],
    VAT: [number, ...fieldsOf(taxes), key],
  }).flatMap(([name, fields]) => fields.map((field) => ({ ...field, table: name }))),
  params: [],
  options: {
    reconcile: "invoices",
    namespaces: {
      ...UBL_PREFIXES,
      rsm: CII_NAMESPACE,
      ram: `${CII}ReusableAggregateBusinessInformationEntity:100`,
      udt: `${CII}UnqualifiedDataType:100`,
    },
    tables: {
      Invoices: table(invoices, ["Invoice", "CreditNote", "CrossIndustryInvoice"]),
      Lines: table(lines, [
        "Invoice/InvoiceLine",
        "CreditNote/CreditNoteLine",
        `${TRADE}/IncludedSupplyChainTradeLineItem`,
      ]),
      VAT: table(taxes, [
        "Invoice/TaxTotal/TaxSubtotal",
        "CreditNote/TaxTotal/TaxSubtotal",
        `${TRADE}/ApplicableHeaderTradeSettlement/ApplicableTradeTax`,
      ]),
    },
  },
};
