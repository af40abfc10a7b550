// What Peppol BIS Billing 3 and XRechnung 3 ask of an invoice beyond EN 16931.
import { consistsOf, DIGITS, hasGs1Digit, isIn } from "./codes.js";
import { codeOf, formula, param, unless, unlessBlank } from "./parts.js";

const PROFILE = param("profile");
const CORE = "urn:cen.eu:en16931:2017";
/** The schemes of electronic addresses that both Peppol and EN 16931 take. */
const SCHEMES =
  "0002 0007 0009 0037 0060 0088 0096 0097 0106 0130 0135 0142 0151 0183 0184 0188 0190 0191 0192 0193 0195 0196 " +
  "0198 0199 0200 0201 0204 0208 0209 0210 0211 0216 0218 0221 0230 0235 9910 9913 9914 9915 9918 9919 9920 9922 " +
  "9923 9924 9925 9926 9927 9928 9929 9930 9931 9932 9933 9934 9935 9936 9937 9938 9939 9940 9941 9942 9943 9944 " +
  "9945 9946 9947 9948 9949 9950 9951 9952 9953 9957 9959";
/** Peppol has national rules for sellers there, which ask for more than this recipe writes. */
const WITH_OWN_RULES = "DK GR IS NO SE";

export const isStrict = `${PROFILE} <> "en16931"`;
const isPeppol = `${PROFILE} = "peppol"`;
const sellerCountry = codeOf(param("country"));
const vatCountry = `LEFT(${codeOf(param("vatId"))}, 2)`;
const isGerman = `OR(${PROFILE} = "xrechnung", AND(${isPeppol}, ${sellerCountry} = "DE", [Checked country] = "DE"))`;

export const profileLinks = {
  "cbc:CustomizationID": formula(
    `SWITCH(${PROFILE}, "en16931", "${CORE}", "peppol", "${CORE}#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0", ` +
      `"xrechnung", "${CORE}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0", ` +
      'ERROR("the param profile must be one of en16931, peppol, xrechnung"))',
  ),
  "cbc:ProfileID": formula(`IF(${isStrict}, "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0", "")`),
};

/** Gives a scheme of four characters, a colon and the id. */
export function checkedEndpoint(value: string, label: string): string {
  const text = `TRIM(${value})`;
  const [scheme, id] = [`LEFT(${text}, 4)`, `MID(${text}, 6, 200)`];
  const isBelgianNumber = `AND(LEN(${id}) = 10, ${consistsOf(DIGITS, id)}, 97 - MOD97(LEFT(${id}, 8)) = RIGHT(${id}, 2) * 1)`;
  const isMistyped = `IF(EXACT(${scheme}, "0088"), NOT(AND(LEN(${id}) = 13, ${hasGs1Digit(id)})), AND(EXACT(${scheme}, "0208"), NOT(${isBelgianNumber})))`;
  const peppolId = unless(
    [
      [
        `NOT(AND(${isIn(SCHEMES, scheme)}, MID(${text}, 5, 1) = ":", LEN(${text}) > 5))`,
        `${label} must be a Peppol id with its scheme, such as 0106:12345678`,
      ],
      [isMistyped, `${label} is mistyped: its check digits do not fit`],
    ],
    text,
  );
  return unlessBlank(value, `IF(AND(FIND("@", ${text}) > 1, NOT(${isPeppol})), "EM  :" & ${text}, ${peppolId})`);
}

export const endpointLinks = (checked: string) => ({
  "cbc:EndpointID": formula(`MID(${checked}, 6, 200)`),
  "cbc:EndpointID/@schemeID": formula(`TRIM(LEFT(${checked}, 4))`),
});

const needsParams = (condition: string, names: string[]): [string, string][] =>
  names.map((name) => [`AND(${condition}, ISBLANK(${param(name)}))`, `this profile needs the param ${name}`]);
const needsColumns = (condition: string, names: string[]): [string, string][] =>
  names.map((name) => [`AND(${condition}, ISBLANK([${name}]))`, `${name} is blank, and this profile needs it`]);

export const profileChecks = {
  "Profile params": unless(
    [
      ...needsParams(isStrict, ["endpoint", "street", "postcode", "city", "iban"]),
      [
        `AND(${isPeppol}, OR(${isIn(WITH_OWN_RULES, sellerCountry)}, ${isIn(`${WITH_OWN_RULES} EL`, vatCountry)}))`,
        `Peppol has national rules for sellers in ${WITH_OWN_RULES.replaceAll(" ", ", ")}, which this recipe does not meet`,
      ],
    ],
    '""',
  ),
  "Profile columns": unless(
    [
      ...needsParams(isGerman, ["contact", "phone", "email"]),
      ...needsColumns(isStrict, ["Customer endpoint", "Street", "Postcode", "City"]),
      ...needsColumns(`OR(${isGerman}, AND(${isPeppol}, ISBLANK([Order])))`, ["Buyer reference"]),
      ...needsColumns(`AND(${isPeppol}, ${sellerCountry} = "NL", ${param("type")} = "credit-note")`, ["Corrects"]),
    ],
    '""',
  ),
};
