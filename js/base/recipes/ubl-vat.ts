// The VAT of an invoice's rows. BR-… are EN 16931's rules, of which each category has its own.
import { isIn } from "./codes.js";
import { constant, countIf, filled, formula, oneOf, param, type Refusal, unless } from "./parts.js";
import { rateRefusals } from "./ubl-profiles.js";

export const VAT_KEY = ["Checked category", "Checked rate"];
export const hasVatId = `NOT(ISBLANK(${param("vatId")}))`;
/** Of a whole invoice, which then names nobody's VAT identifier (BR-O-02). */
export const isOutsideVat = "SUM([Rows outside VAT]) > 0";

const isCategory = (codes: string): string => isIn(codes, "[Checked category]");

const REVERSE_CHARGE = ["reverse", "13b", "steuerschuld", "verlegd", "autoliquidation"];
const impliedCategory =
  'IF([Checked rate] > 0, "S", IF(ISBLANK([VAT exemption]), "Z", ' +
  `IF(${REVERSE_CHARGE.map((word) => `FIND("${word}", LOWER([VAT exemption]))`).join(" + ")} > 0, "AE", ` +
  'ERROR("VAT category must say which exemption this is: E, AE, K, G or O"))))';

export const vatColumns = {
  // Divided, so that 21 and 21.0 are one rate.
  "Checked rate": `COALESCE(SUBSTITUTE([VAT rate], "%", "") / 1, IF([VAT category] = "O", 0, ERROR("VAT rate is blank")))`,
  "Checked category": unless(
    [
      [
        "OR([Checked rate] < 0, [Checked rate] > 100, AND([Checked rate] > 0, [Checked rate] < 0.5))",
        "VAT rate must be in percent, as 21 is",
      ],
    ],
    oneOf("S Z E AE K G O L M".split(" "), `COALESCE([VAT category], ${impliedCategory})`, "VAT category"),
  ),
  // BR-S-05, BR-E-10, BR-S-02 and BR-G-02.
  "Checked exemption": unless(
    [
      [
        `AND(NOT(${isCategory("L M")}), ([Checked category] = "S") <> ([Checked rate] > 0))`,
        "VAT rate must be above 0 for the category S, and 0 for any other but L and M",
      ],
      [
        `AND(${isCategory("S Z L M")}, NOT(ISBLANK([VAT exemption])))`,
        "VAT exemption must be blank for the categories S, Z, L and M",
      ],
      [`AND(${isCategory("K G")}, NOT(${hasVatId}))`, "the categories K and G need the param vatId"],
      [
        `AND(NOT(${isCategory("O")}), NOT(${hasVatId}), ISBLANK(${param("taxNumber")}))`,
        "any VAT category but O needs the param vatId or taxNumber",
      ],
      ...rateRefusals,
    ],
    `IF(${isCategory("S Z L M")}, "", ${filled("TRIM([VAT exemption])", "VAT exemption")})`,
  ),
  "Rows outside VAT": countIf(isCategory("O")),
  "Rows within VAT": countIf(`NOT(${isCategory("O")})`),
  "Rows taxed at the buyer": countIf(isCategory("AE K")),
  "Rows delivered abroad": countIf(isCategory("K")),
};

/** Of a whole invoice: BR-O-11, BR-AE-02, BR-IC-02 and BR-IC-11. */
export const vatRefusals: Refusal[] = [
  [`AND(${isOutsideVat}, SUM([Rows within VAT]) > 0)`, "an invoice with the VAT category O can have no other"],
  ["AND(SUM([Rows taxed at the buyer]) > 0, ISBLANK([Customer VAT ID]))", "Customer VAT ID is blank"],
  ["AND(SUM([Rows delivered abroad]) > 0, ISBLANK([Delivered]))", "Delivered is blank"],
];

export const vatScheme = { "cac:TaxScheme/cbc:ID": constant("VAT") };

/** Of a line, an allowance or a charge. */
export const taxCategory = {
  "cbc:ID": "Checked category",
  "cbc:Percent": formula('IF([Checked category] = "O", "", [Checked rate])'),
  ...vatScheme,
};
