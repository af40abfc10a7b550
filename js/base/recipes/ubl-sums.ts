// An invoice's amounts: those of a line, those for the whole invoice, and the totals. BR-… are EN 16931's rules.
import { CURRENCIES, isIn, listed, WITHOUT_CENTS } from "./codes.js";
import { ifColumnNames, inCurrency } from "./currency.js";
import {
  codeOf,
  constant,
  countIf,
  filled,
  formula,
  param,
  type Refusal,
  under,
  unless,
  unlessBlank,
} from "./parts.js";
import { isStrict, payableRefusals } from "./ubl-profiles.js";
import { taxCategory, VAT_KEY, vatRefusals, vatScheme } from "./ubl-vat.js";

export const currency = formula(listed(CURRENCIES, param("currency"), "the param currency", "EUR"));
const ownCurrency = codeOf(param("currency"));
const rounded = (value: string): string => `ROUND(${value}, IF(${isIn(WITHOUT_CENTS, ownCurrency)}, 0, 2))`;

export const amount = (path: string, link: ReturnType<typeof formula>) => ({
  [path]: link,
  [`${path}/@currencyID`]: currency,
});

/** Blank for 0. */
function sumIn(name: string): string {
  const cell = `[${name}]`;
  const refusal: Refusal = [
    `OR(${cell} * 1 < 0, ${rounded(cell)} <> ${cell} * 1)`,
    `${name} must be a sum of money, and not below 0`,
  ];
  return inCurrency(ownCurrency, cell, name, unless([refusal], `IF(${cell} * 1 = 0, "", ${rounded(cell)})`));
}

/** A bare number in the column `name` may be a sum, a percentage or a spreadsheet's fraction. */
function percentIn(name: string): string {
  const [signed, bare] = [`[${name}]`, `[${name} percent]`];
  const percent = `SUBSTITUTE(COALESCE(${bare}, ${signed}), "%", "") * 1`;
  return unless(
    [
      [
        `AND(NOT(ISBLANK(${signed})), FIND("%", ${signed}) = 0, ${signed} <> 0)`,
        `${name} has no % sign, so name its column ${name} percent or ${name} amount`,
      ],
      [
        `AND(NOT(ISBLANK(${signed})), SUBSTITUTE(${signed}, "%", "") * 1 <> ${percent})`,
        `${name} and ${name} percent differ`,
      ],
      [
        `OR(${percent} < 0, ${percent} > 100, AND(NOT(ISBLANK(${bare})), ${percent} > 0, ${percent} < 1, FIND("%", ${bare}) = 0))`,
        `${name} percent must be from 0 to 100, as 10 is for a tenth`,
      ],
    ],
    percent,
  );
}

/**
 * The sums for a whole invoice. Each stands in a row of its own, which gives its VAT, or else beside the lines. There
 * it counts once however often it is repeated, and has the VAT that the lines share.
 */
const EXTRAS = [
  { name: "Invoice discount amount", isCharge: false, code: "95", reason: "Discount" },
  { name: "Invoice charge", isCharge: true, code: "", reason: "Charge" },
  { name: "Shipping", isCharge: true, code: "FC", reason: "Shipping" },
];
const [DISCOUNT, CHARGE, SHIPPING] = EXTRAS.map(({ name }) => name) as [string, string, string];

const ofLine = (value: string): string => `IF([Is line], ${value}, "")`;
const has = (name: string): string => `NOT(ISBLANK([Checked ${name}]))`;
// BR-27
const price = `IF([Price] < 0, ERROR("Price is below 0; make Quantity negative instead"), ${filled("[Price] * 1", "Price")})`;

export const sumColumns = {
  ...Object.fromEntries(
    [DISCOUNT, CHARGE, SHIPPING, "Prepaid", "Discount amount"].map((name) => [`Checked ${name}`, sumIn(name)]),
  ),
  "Checked currency": ifColumnNames(ownCurrency, "Currency", '""'),
  "Is line": `NOT(AND(ISBLANK([Checked currency] & [Quantity] & [Price] & [Checked Discount amount]), OR(${EXTRAS.map(({ name }) => has(name)).join(", ")})))`,
  "Checked quantity": ofLine(filled("[Quantity] * 1", "Quantity")),
  "Checked price": ofLine(inCurrency(ownCurrency, "[Price]", "Price", price)),
  "Line gross": "[Checked quantity] * [Checked price]",
  "Line percent": percentIn("Discount"),
  "Line discount": unless(
    [["AND(NOT([Is line]), [Line percent] > 0)", "a Discount needs a Quantity and a Price"]],
    rounded("[Line gross] * COALESCE([Line percent], 0) / 100 + [Checked Discount amount]"),
  ),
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
  "Invoice percent": percentIn("Invoice discount"),
  "Share of discount": "[Line net] * [Invoice percent] / 100",
  "Row of its own": 'IF([Is line], "", ROW())',
  "Count of lines": countIf("[Is line]"),
  "Lines without percent": countIf("AND([Is line], ISBLANK([Invoice percent]))"),
  "Rows with percent": countIf("[Invoice percent] > 0"),
  "Rows with discount": countIf(`OR(AND([Is line], [Invoice percent] > 0), ${has(DISCOUNT)})`),
  ...Object.fromEntries(
    EXTRAS.flatMap(({ name }) => [
      [`Own ${name}`, `IF([Is line], "", [Checked ${name}])`],
      [`Repeated ${name}`, ofLine(`[Checked ${name}]`)],
      [`Lines with ${name}`, countIf(`AND([Is line], ${has(name)})`)],
    ]),
  ),
  // The lines share one VAT if these numbers have no variance.
  "VAT number": ofLine('[Checked rate] * 1000000 + FIND(" " & [Checked category] & " ", " S Z E AE K G O L M ")'),
  "VAT number squared": "[VAT number] * [VAT number]",
};

const totalOf = (name: string): string =>
  `(SUM([Own ${name}]) + SUM([Repeated ${name}]) / MAX(SUM([Lines with ${name}]), 1))`;
const charges = `${totalOf(CHARGE)} + ${totalOf(SHIPPING)}`;
const percentOff = rounded("SUM([Share of discount])");

/** Names the user's own column first, which is the one that a message names. */
const written = (name: string) => formula(unlessBlank(`[${name}]`, `[Checked ${name}]`));

const allowanceCharge = (isCharge: boolean, code: string, reason: string, sum: ReturnType<typeof formula>) => ({
  "cbc:ChargeIndicator": constant(String(isCharge)),
  ...(code && { "cbc:AllowanceChargeReasonCode": constant(code) }),
  "cbc:AllowanceChargeReason": formula(reason),
  ...amount("cbc:Amount", sum),
  ...under("cac:TaxCategory", taxCategory),
});
const PERCENT_PATH = "cac:AllowanceCharge[1]";
const pathOfExtra = (at: number): string => `cac:AllowanceCharge[${at + 2}]`;

const SUBTOTAL = "cac:TaxTotal/cac:TaxSubtotal";
const PREPAID = "cac:LegalMonetaryTotal/cbc:PrepaidAmount";
const [net, tax] = ["TaxableAmount", "TaxAmount"].map((name) => `TOTAL("${SUBTOTAL}/cbc:${name}")`) as [string, string];
const payable = `${net} + ${tax} - TOTAL("${PREPAID}")`;

const hasSeveralRates = "SUM([Count of lines]) * SUM([VAT number squared]) <> SUM([VAT number]) * SUM([VAT number])";
const invoiceRefusals: Refusal[] = [
  // BR-16
  ["SUM([Count of lines]) = 0", "this invoice has no row with a Quantity and a Price"],
  [
    "AND(SUM([Rows with percent]) > 0, SUM([Lines without percent]) > 0)",
    "this invoice's discount in percent must stand in each of its lines, with 0% where it does not apply",
  ],
  ...EXTRAS.map(({ name }): Refusal => [
    `AND(SUM([Lines with ${name}]) > 0, ${hasSeveralRates})`,
    `this invoice has several VAT rates, so move its ${name} to a row of its own, with a VAT rate and no Quantity or Price`,
  ]),
  ...vatRefusals,
];

export const sumLinks = {
  ...under(PERCENT_PATH, allowanceCharge(false, "95", '"Discount"', formula(percentOff))),
  ...Object.fromEntries(
    EXTRAS.flatMap(({ name, isCharge, code, reason }, at) => {
      const said = `COALESCE(IF([Is line], "", TRIM([Item])), "${reason}")`;
      return Object.entries(under(pathOfExtra(at), allowanceCharge(isCharge, code, said, written(name))));
    }),
  ),
  ...amount("cac:TaxTotal/cbc:TaxAmount", formula(tax)),
  ...under(SUBTOTAL, {
    ...amount(
      "cbc:TaxableAmount",
      formula(rounded(`SUM([Line net]) - ${percentOff} - ${totalOf(DISCOUNT)} + ${charges}`)),
    ),
    // BR-CO-17: the VAT on each rate's total, not the total of each line's VAT.
    ...amount("cbc:TaxAmount", formula(rounded(`${net} * [Checked rate] / 100`))),
    ...under("cac:TaxCategory", {
      "cbc:ID": "Checked category",
      // XRechnung wants it for the category O too.
      "cbc:Percent": "Checked rate",
      "cbc:TaxExemptionReason": formula(unlessBlank("[VAT exemption]", "[Checked exemption]")),
      ...vatScheme,
    }),
  }),
  ...under("cac:LegalMonetaryTotal", {
    ...amount("cbc:LineExtensionAmount", formula(unless(invoiceRefusals, "SUM([Line net])"))),
    ...amount("cbc:TaxExclusiveAmount", formula(net)),
    ...amount("cbc:TaxInclusiveAmount", formula(`${net} + ${tax}`)),
    ...amount(
      "cbc:AllowanceTotalAmount",
      formula(`IF(SUM([Rows with discount]) = 0, "", ${rounded(`SUM([Line net]) + ${charges} - ${net}`)})`),
    ),
    ...amount("cbc:ChargeTotalAmount", formula(`IF(${charges} = 0, "", ${rounded(charges)})`)),
    ...amount("cbc:PrepaidAmount", written("Prepaid")),
    ...amount("cbc:PayableAmount", formula(unless(payableRefusals(payable), payable))),
  }),
};

export const sumKeys = {
  [PERCENT_PATH]: VAT_KEY,
  ...Object.fromEntries(EXTRAS.map((_, at) => [pathOfExtra(at), [...VAT_KEY, "Row of its own"]])),
  [SUBTOTAL]: VAT_KEY,
};

export const sumConditions = {
  [PERCENT_PATH]: formula("AND([Is line], [Invoice percent] > 0)"),
  ...Object.fromEntries(EXTRAS.map(({ name }, at) => [pathOfExtra(at), `Checked ${name}`])),
  [PREPAID]: "Checked Prepaid",
};
