// Ids with their scheme, such as 0106:12345678, and the check digits that Peppol tests.
import { consistsOf, DIGITS, hasGs1Digit, isIn, weightedSum } from "./codes.js";
import { formula, unless, unlessBlank } from "./parts.js";

/** The registers of ISO 6523 that both Peppol and EN 16931 take. */
const REGISTERS =
  "0002 0007 0009 0037 0060 0088 0096 0097 0106 0130 0135 0142 0151 0183 0184 0188 0190 0191 0192 0193 0195 0196 " +
  "0198 0199 0200 0201 0204 0208 0209 0210 0211 0216 0218 0221 0230 0235";
/** An electronic address may also be one of these, which are mostly VAT identifiers. */
const FURTHER_SCHEMES =
  "9910 9913 9914 9915 9918 9919 9920 9922 9923 9924 9925 9926 9927 9928 9929 9930 9931 9932 9933 9934 9935 9936 " +
  "9937 9938 9939 9940 9941 9942 9943 9944 9945 9946 9947 9948 9949 9950 9951 9952 9953 9957 9959";

export const schemeOf = (text: string): string => `LEFT(TRIM(${text}), 4)`;
const idOf = (text: string): string => `MID(TRIM(${text}), 6, 200)`;

export const hasDigits = (length: number, id: string, ...tests: string[]): string =>
  `AND(${[`LEN(${id}) = ${length}`, consistsOf(DIGITS, id), ...tests].join(", ")})`;

export const isNorwegianNumber = (id: string): string =>
  hasDigits(9, id, `MOD(${weightedSum(id, [3, 2, 7, 6, 5, 4, 3, 2, 1])}, 11) = 0`, `${id} * 1 > 0`);

export const isGreekNumber = (id: string): string =>
  hasDigits(9, id, `MOD(MOD(${weightedSum(id, [256, 128, 64, 32, 16, 8, 4, 2])}, 11), 10) = RIGHT(${id}, 1) * 1`);

/** Luhn's sum takes every other digit doubled, with the digits of that added. */
function isSwedishNumber(id: string): string {
  const doubled = weightedSum(`TRANSLATE(${id}, "123456789", "246813579")`, [1, 0, 1, 0, 1, 0, 1, 0, 1]);
  return hasDigits(10, id, `MOD(${doubled} + ${weightedSum(id, [0, 1, 0, 1, 0, 1, 0, 1, 0, 1])}, 10) = 0`);
}

const TESTS: Record<string, (id: string) => string> = {
  "0007": isSwedishNumber,
  "0088": (id) => `AND(LEN(${id}) = 13, ${hasGs1Digit(id)})`,
  "0151": (id) => hasDigits(11, id, `MOD(${weightedSum(id, [10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19])}, 89) = 10`),
  "0184": (id) => hasDigits(8, `IF(EXACT(LEFT(${id}, 2), "DK"), MID(${id}, 3, 200), ${id})`),
  "0192": isNorwegianNumber,
  "0208": (id) => hasDigits(10, id, `97 - MOD97(LEFT(${id}, 8)) = RIGHT(${id}, 2) * 1`),
  "9933": (id) => isGreekNumber(`SUBSTITUTE(${id}, "EL", "")`),
};

function checkedId(schemes: string, value: string, label: string): string {
  const tests = Object.entries(TESTS).map(([scheme, fits]) => `"${scheme}:", ${fits(idOf(value))}`);
  return unless(
    [
      [
        `NOT(AND(${isIn(schemes, schemeOf(value))}, MID(TRIM(${value}), 5, 1) = ":", LEN(${idOf(value)}) > 0))`,
        `${label} must be a Peppol id with its scheme, such as 0106:12345678`,
      ],
      [
        `NOT(SWITCH(LEFT(TRIM(${value}), 5), ${tests.join(", ")}, TRUE))`,
        `${label} is mistyped: its length or check digits do not fit`,
      ],
    ],
    idOf(value),
  );
}

/** Where the condition `takesMail` holds, it may be an e-mail address. */
export function endpointLinks(value: string, label: string, takesMail: string) {
  const isMail = `AND(FIND("@", ${value}) > 1, ${takesMail})`;
  const id = checkedId(`${REGISTERS} ${FURTHER_SCHEMES}`, value, label);
  return {
    "cbc:EndpointID": formula(unlessBlank(value, `IF(${isMail}, TRIM(${value}), ${id})`)),
    "cbc:EndpointID/@schemeID": formula(`IF(${isMail}, "EM", ${schemeOf(value)})`),
  };
}

/** `fallback` stands in for a blank, and has been checked elsewhere. */
export const registrationLinks = (value: string, label: string, fallback: string) => ({
  "cac:PartyLegalEntity[1]/cbc:CompanyID": formula(
    `IF(ISBLANK(${value}), ${idOf(fallback)}, ${checkedId(REGISTERS, value, label)})`,
  ),
  "cac:PartyLegalEntity[1]/cbc:CompanyID/@schemeID": formula(schemeOf(`COALESCE(${value}, ${fallback})`)),
});
